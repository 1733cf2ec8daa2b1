import type { Flag, Settings, SettingValue } from "./types.js";

function valueText(name: string, value: SettingValue): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return typeof value === "object" ? value.join(name === "size" ? "x" : ",") : String(value);
}

function isList(settings: Settings): settings is readonly Flag[] {
  return Array.isArray(settings);
}

/** Several layers of settings as one list. A name in a later layer replaces all its entries in the earlier ones. */
export function mergeSettings(...layers: Settings[]): Flag[] {
  let merged: Flag[] = [];
  for (const layer of layers) {
    const entries = isList(layer) ? layer : Object.entries(layer);
    const flags = entries.map(([name, value]): Flag => [name, valueText(name, value)]);
    merged = [...merged.filter(([name]) => !flags.some(([later]) => later === name)), ...flags];
  }
  return merged;
}
