import { TesseraError } from "./error.js";
import type { Picture, Region, Size } from "./types.js";

const TILE_SIDE = 64;

/** Cuts a picture into at most `count` upright bands, along the edges of its tiles, so that no tile is drawn twice. */
export function splitRegions([width, height]: Size, count: number): Region[] {
  const tiles = Math.ceil(width / TILE_SIDE);
  const bands = Math.max(1, Math.min(count, tiles));
  const edge = (band: number): number => Math.min(width, Math.round((band * tiles) / bands) * TILE_SIDE);
  return Array.from({ length: bands }, (_, band) => [edge(band), 0, edge(band + 1) - edge(band), height]);
}

function paste<T extends Uint8ClampedArray | Float32Array>(whole: Picture, into: T, part: Picture, from: T): void {
  for (let row = 0; row < part.height; row++) {
    const start = (part.y - whole.y + row) * whole.width + part.x - whole.x;
    into.set(from.subarray(4 * row * part.width, 4 * (row + 1) * part.width), 4 * start);
  }
}

/** The picture that the parts were cut from, bit for bit. They must fill a rectangle. */
export function joinPictures(parts: readonly Picture[]): Picture {
  const x = Math.min(...parts.map((part) => part.x));
  const y = Math.min(...parts.map((part) => part.y));
  const width = Math.max(...parts.map((part) => part.x + part.width)) - x;
  const height = Math.max(...parts.map((part) => part.y + part.height)) - y;
  if (parts.reduce((area, part) => area + part.width * part.height, 0) !== width * height) {
    throw new TesseraError("usage", "the parts do not fill a rectangle");
  }
  const whole: Picture = {
    x,
    y,
    width,
    height,
    rgba: new Uint8ClampedArray(4 * width * height),
    linear: parts.every((part) => part.linear) ? new Float32Array(4 * width * height) : null,
    warnings: [...new Set(parts.flatMap((part) => part.warnings))],
    milliseconds: Math.max(...parts.map((part) => part.milliseconds)),
    trianglesDrawn: parts.reduce((sum, part) => sum + part.trianglesDrawn, 0),
  };
  for (const part of parts) {
    paste(whole, whole.rgba, part, part.rgba);
    if (whole.linear && part.linear) paste(whole, whole.linear, part, part.linear);
  }
  return whole;
}
