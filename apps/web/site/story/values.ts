import type { Candidate, Explanation, Values, Vector3 } from "../../module/index.js";

export function listOf(value: Values[string] | undefined): number[] {
  return value === undefined ? [] : [value].flat().map((number) => number ?? NaN);
}

/** The first value of this name in any stage. */
export function stageNumbers({ stages }: Explanation, name: string): number[] {
  return listOf(stages.find(({ values }) => name in values)?.values[name]);
}

export function stageVector(story: Explanation, name: string): Vector3 | null {
  const [x, y, z] = stageNumbers(story, name);
  return Math.hypot(x, y, z) > 0 ? [x, y, z] : null;
}

export const isShown = (fate: string): boolean => fate === "visible" || fate === "blended";
export const samplesShown = ({ fates }: Candidate): number => fates.filter(isShown).length;

/** A class for each candidate: a colour for one that shows, and null for the others. */
export function candidateInks({ candidates }: Explanation): (string | null)[] {
  const inks = ["orange", "blue", "green", "violet", "gold"];
  let used = 0;
  return candidates.map((candidate) => (samplesShown(candidate) > 0 ? inks[used++ % inks.length] : null));
}

export function spell(number: number): string {
  if (Number.isNaN(number)) return "not finite";
  return String(Number.isInteger(number) ? number + 0 : Number(number.toPrecision(4))).replace(/^-/, "−");
}
