// A learner's step in JavaScript: the code that they start from, and the way from their code to floats and back.
import type { Exercise, ValueType } from "../types.js";
import { HELPERS, kindOf, makeList, type Value } from "./vectors.js";

export const FLOATS_IN: Record<ValueType, number> = {
  boolean: 1,
  number: 1,
  vec2: 2,
  vec3: 3,
  vec4: 4,
  mat3: 9,
  mat4: 16,
};

const FILE_NAME = "your-code.js";

/** The function with an empty body, under a comment on each of its values. */
export function starterCode(exercise: Exercise): string {
  const values = [...exercise.parameters, { name: "returns", ...exercise.result }];
  const comments = values.map(({ name, type, help }) => `// ${name} (${type}): ${help}\n`);
  const { type } = exercise.result;
  const nothing = type === "boolean" ? "false" : type === "number" ? "0" : `${type}(0)`;
  const names = exercise.parameters.map(({ name }) => name).join(", ");
  return `${comments.join("")}function ${exercise.function}(${names}) {\n  // Your code goes here.\n  return ${nothing};\n}\n`;
}

/** A fault in the learner's code that is put into words already. */
class Fault extends Error {}

/** What went wrong, with its line if the stack tells it. */
export function describeFault(error: unknown): string {
  if (error instanceof Fault) return error.message;
  if (!(error instanceof Error)) return "The code throws something that is not an Error.";
  const line = error.stack?.match(new RegExp(`${FILE_NAME}:(\\d+)`))?.[1];
  const start = error instanceof SyntaxError ? "The code cannot be read" : `It stops${line ? ` in line ${line}` : ""}`;
  return `${start}: ${error.message.replace(/\.$/, "")}.`;
}

function readValue(type: ValueType, floats: ArrayLike<number>, at: number): Value | boolean {
  if (type === "boolean") return floats[at] !== 0;
  if (type === "number") return floats[at];
  const vector = (size: number, start: number): Value => makeList(size, (i) => floats[start + i]);
  if (type.startsWith("vec")) return vector(FLOATS_IN[type], at);
  const side = Math.sqrt(FLOATS_IN[type]);
  return makeList(side, (column) => vector(side, at + column * side));
}

function resultFloats(type: ValueType, value: unknown): number[] {
  if (kindOf(value) !== `a ${type}`) {
    const hint = value === undefined ? " Is a return missing?" : "";
    throw new Fault(`The function returns ${kindOf(value)}, but must return a ${type}.${hint}`);
  }
  if (!Array.isArray(value)) return [Number(value)];
  const floats: unknown[] = type.startsWith("mat") ? [...value].flat() : value;
  if (floats.length === FLOATS_IN[type] && floats.every((x) => typeof x === "number")) return floats;
  throw new Fault(`The function returns a ${type} that does not hold ${String(FLOATS_IN[type])} numbers.`);
}

/** Takes the parameters from `floats`, one after another from `at`. It throws what the learner's code throws. */
export type Step = (floats: ArrayLike<number>, at: number) => number[];

export function compileStep(exercise: Exercise, code: string, log: (...values: unknown[]) => void): Step {
  const scope = { ...HELPERS, console: { ...console, log } };
  // All that stands before the code is on its first line, so its lines keep their numbers. In a function of its own,
  // it may reuse a helper's name.
  const name = exercise.function;
  const source = `(${Object.keys(scope).join(",")}) => (() => { "use strict"; ${code}
    ;return typeof ${name} === "function" ? ${name} : null; })()\n//# sourceURL=${FILE_NAME}`;
  type Learned = ((...values: unknown[]) => unknown) | null;
  const learned = (globalThis.eval(source) as (...helpers: unknown[]) => Learned)(...Object.values(scope));
  if (typeof learned !== "function") throw new Fault(`The code must define a function called ${name}.`);

  return (floats, at) => {
    const values = [];
    for (const { type } of exercise.parameters) {
      values.push(readValue(type, floats, at));
      at += FLOATS_IN[type];
    }
    return resultFloats(exercise.result.type, learned(...values));
  };
}
