// The playground's state as the part of a link after the #. docs/web.md describes it.
import type { Flag } from "../../module/index.js";

export interface Address {
  scene: string;
  flags: Flag[];
}

/** The marks that settings are full of stay readable. */
function encode(text: string): string {
  return new URLSearchParams({ "": text })
    .toString()
    .slice(1)
    .replaceAll("+", "%20")
    .replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);
}

export function writeAddress({ scene, flags }: Address): string {
  return `#${[["scene", scene], ...flags].map((pair) => pair.map(encode).join("=")).join("&")}`;
}

/** The scene is empty if the link names none. */
export function readAddress(hash: string): Address {
  // A plus is not a space here, so that 1e+3 is a number.
  const pairs = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  return { scene: pairs.getAll("scene").at(-1) ?? "", flags: [...pairs].filter(([name]) => name !== "scene") };
}
