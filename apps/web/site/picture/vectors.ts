import type { Camera, Vector3 } from "../../module/index.js";

export type Point = readonly [x: number, y: number];

export const DEGREE = Math.PI / 180;

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
export const add = (a: Vector3, b: Vector3): Vector3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const times = (a: Vector3, factor: number): Vector3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const minus = (a: Vector3, b: Vector3): Vector3 => add(a, times(b, -1));
export const dot = (a: Vector3, b: Vector3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector3): number => Math.hypot(...a);
export const unit = (a: Vector3): Vector3 => times(a, 1 / length(a));

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The direction of the part of `v` that is at right angles to the unit vector `pole`, or any such if it has none. */
export function around(v: Vector3, pole: Vector3): Vector3 {
  const flat = minus(v, times(pole, dot(v, pole)));
  return unit(length(flat) > 1e-4 * length(v) ? flat : cross(Math.abs(pole[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0], pole));
}

/** In degrees above the plane at right angles to the unit vector `pole`. */
export function elevation(v: Vector3, pole: Vector3): number {
  return Math.asin(clamp(dot(unit(v), pole), -1, 1)) / DEGREE;
}

/** The pole is what the camera orbits about: the world's vertical, unless the camera is rolled. */
export function axesOf({ eye, target, up }: Camera): Record<"right" | "above" | "back" | "pole", Vector3> {
  const back = unit(minus(eye, target));
  const right = unit(cross(up, back));
  const isLevel = Math.abs(right[1]) < 1e-4 && up[1] > 1e-4;
  return { right, above: cross(back, right), back, pole: isLevel ? [0, 1, 0] : unit(up) };
}

/** Keeps the digits that matter at this scale, so that a link stays readable. */
export function tidied(v: Vector3, scale: number): number[] {
  const decimals = clamp(4 - Math.floor(Math.log10(scale)), 0, 100);
  return v.map((coordinate) => Number(coordinate.toFixed(decimals)));
}

/** Those of a setting's text, such as "320x240" or "1,0.5". */
export function numbersOf(text: string): number[] {
  return text.split(/[,x]/).map(Number);
}
