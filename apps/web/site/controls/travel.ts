import type { SettingInfo } from "../../module/index.js";
import { clamp } from "../picture/vectors.js";

/** Where a slider runs. Any other value that the setting takes can be typed. */
export type Travel = readonly [low: number, high: number, scale?: "logarithmic"];

/** For the settings that allow far more than is of use. */
const TRAVELS: Partial<Record<string, Travel>> = {
  ambient: [0, 1],
  "env-intensity": [0, 4],
  "env-rotation": [-180, 180],
  exposure: [0.05, 20, "logarithmic"],
  far: [0.1, 1000, "logarithmic"],
  "firefly-clamp": [0, 30],
  "bake-size": [4, 256, "logarithmic"],
  bounces: [0, 16],
  frame: [0, 60],
  "frame-orbit": [-10, 10],
  "frame-time": [0, 0.1],
  rays: [1, 1024, "logarithmic"],
  fov: [0.5, 120, "logarithmic"],
  "height-scale": [0, 0.2],
  ior: [1, 3],
  "line-width": [0.5, 8],
  near: [0.01, 100, "logarithmic"],
  "normal-strength": [-2, 4],
  "pixel-aspect": [0.25, 4, "logarithmic"],
  "scene-light-intensity": [0.0001, 10, "logarithmic"],
  "shadow-bias": [0, 15],
  "shadow-size": [16, 4096, "logarithmic"],
  shininess: [1, 2000, "logarithmic"],
  supersample: [1, 64, "logarithmic"],
  time: [0, 10],
};

/** Null for a setting that is not one number. */
export function travelOf({ name, kind, min, max }: SettingInfo): Travel | null {
  return TRAVELS[name] ?? (kind === "number" || kind === "integer" ? [min, max] : null);
}

/** To three digits, or for a linear slider to a few hundred steps. */
export function valueAt([low, high, scale]: Travel, share: number): number {
  if (scale) return Number((low * (high / low) ** share).toPrecision(3));
  const decimals = clamp(2 - Math.floor(Math.log10(high - low)), 0, 6);
  return Number((low + (high - low) * share).toFixed(decimals));
}

export function shareOf([low, high, scale]: Travel, value: number): number {
  const held = clamp(value, low, high);
  return scale ? Math.log(held / low) / Math.log(high / low) : (held - low) / (high - low);
}
