// What a grade looks like: the two pictures, and the first call that went wrong.
import type { Difference, Exercise, Grade, Pixels, ValueType } from "../../module/index.js";
import { element } from "./elements.js";

function numberText(number: number): string {
  return String(Number(number.toPrecision(7)));
}

/** A matrix is laid out as on paper, a row to a line. */
function valueText(type: ValueType, floats: number[]): string {
  if (type === "boolean") return String(floats[0] !== 0);
  if (type === "number") return numberText(floats[0]);
  if (type.startsWith("vec")) return `(${floats.map(numberText).join(", ")})`;
  const side = Math.sqrt(floats.length);
  const entries = floats.map((entry) => String(Number(entry.toPrecision(4))));
  const width = Math.max(...entries.map((entry) => entry.length));
  const row = (index: number): string[] => entries.filter((_, i) => i % side === index);
  const line = (index: number): string => row(index).reduce((text, entry) => `${text} ${entry.padStart(width)}`, "|");
  return Array.from({ length: side }, (_, index) => `${line(index)} |`).join("\n");
}

function callTable(exercise: Exercise, { pixel, inputs, yours, expected }: Difference): HTMLElement {
  const row = (kind: string, label: string, type: ValueType, floats: number[]): HTMLElement =>
    element("tr", kind, element("th", "", label), element("td", "", valueText(type, floats)));
  const where = pixel ? `, ${exercise.perPixel ? "at" : "which first shows at"} pixel ${pixel.join(",")}` : "";
  return element(
    "table",
    "exercise-call",
    element("caption", "", (yours ? "The first difference" : "It stopped at this call") + where),
    ...exercise.parameters.map(({ name, type }, i) => row("", name, type, inputs[i])),
    ...(yours ? [row("exercise-yours", "yours", exercise.result.type, yours)] : []),
    row("exercise-expected", "expected", exercise.result.type, expected),
  );
}

export function details(exercise: Exercise, { firstDifference, printed }: Grade): HTMLElement[] {
  if (!firstDifference) return [];
  const table = callTable(exercise, firstDifference);
  if (printed.length === 0) return [table];
  return [table, element("p", "exercise-note", "In that call, it printed:"), element("pre", "", printed.join("\n"))];
}

function picture(caption: string, pixels: Pixels | null, like: Pixels, marked?: [number, number] | null): HTMLElement {
  const canvas = element("canvas", "");
  canvas.width = like.width;
  canvas.height = like.height;
  canvas.role = "img";
  canvas.ariaLabel = caption;
  if (pixels) canvas.getContext("2d")?.putImageData(new ImageData(pixels.rgba, pixels.width), 0, 0);
  const frame = element("div", "exercise-frame", canvas);
  if (pixels && marked) {
    const ring = frame.appendChild(element("span", "exercise-ring"));
    ring.style.left = `${(100 * (marked[0] + 0.5)) / like.width}%`;
    ring.style.top = `${(100 * (marked[1] + 0.5)) / like.height}%`;
  }
  return element("div", "exercise-picture", frame, element("span", "exercise-note", caption));
}

export function pictures(expected: Pixels, grade?: Grade): HTMLElement[] {
  const pixel = grade?.firstDifference?.pixel;
  const caption = grade?.yours ? "With your function" : "With your function: no picture yet";
  return [picture(caption, grade?.yours ?? null, expected, pixel), picture("Expected", expected, expected, pixel)];
}
