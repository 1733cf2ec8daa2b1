// What a learner's code can use: vectors and matrices as in GLSL, with functions in place of its operators.

/** A vector, or a matrix as a list of its columns. A plain array serves as either. */
type List = readonly Value[];
export type Value = number | List;

/** An array that also answers to x, y, z and w. */
class Vector extends Array<Value> {
  static {
    ["x", "y", "z", "w"].forEach((name, index) => {
      Object.defineProperty(this.prototype, name, {
        get(this: Vector) {
          return this[index];
        },
        set(this: Vector, value: Value) {
          this[index] = value;
        },
      });
    });
  }

  /** Otherwise `a - b` would quietly be NaN, and `a + b` a text. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "string") return `(${this.join(", ")})`;
    throw new TypeError("a vector is used as a number. In JavaScript, vectors need add, sub, mul and div");
  }
}

export function makeList(count: number, item: (index: number) => Value): List {
  const list = new Vector();
  for (let index = 0; index < count; index++) list[index] = item(index);
  return list;
}

function isList(value: unknown): value is List {
  return Array.isArray(value);
}

function isMatrix(value: Value): value is readonly List[] {
  return isList(value) && isList(value[0]);
}

function areAlike(a: List, b: List): boolean {
  return a.length === b.length && isMatrix(a) === isMatrix(b);
}

/** "a number", "a vec3", "a mat4" or "undefined". */
export function kindOf(value: unknown): string {
  if (typeof value === "number" || typeof value === "boolean") return `a ${typeof value}`;
  if (isList(value)) return `a ${isMatrix(value) ? "mat" : "vec"}${String(value.length)}`;
  return value === undefined || value === null ? String(value) : `a value of type ${typeof value}`;
}

function refuse(name: string, values: unknown[]): never {
  throw new TypeError(`${name} cannot take ${values.map(kindOf).join(" and ") || "nothing"}`);
}

/** Applies an operation on two numbers component by component. A number stands for every component. */
function pairwise(name: string, operation: (a: number, b: number) => number): (a: Value, b: Value) => Value {
  const apply = (a: Value, b: Value): Value => {
    if (typeof a === "number" && typeof b === "number") return operation(a, b);
    if (isList(a) && typeof b === "number") return makeList(a.length, (i) => apply(a[i], b));
    if (typeof a === "number" && isList(b)) return makeList(b.length, (i) => apply(a, b[i]));
    if (isList(a) && isList(b) && areAlike(a, b)) return makeList(a.length, (i) => apply(a[i], b[i]));
    return refuse(name, [a, b]);
  };
  return apply;
}

function eachwise(name: string, operation: (x: number) => number): (value: Value) => Value {
  const apply = pairwise(name, operation);
  return (value) => apply(value, 0);
}

/** Takes any number of values, from left to right. */
function chained(operation: (a: Value, b: Value) => Value): (...values: Value[]) => Value {
  return (...values) => values.reduce((a, b) => operation(a, b));
}

const add = chained(pairwise("add", (a, b) => a + b));
const sub = chained(pairwise("sub", (a, b) => a - b));
const div = chained(pairwise("div", (a, b) => a / b));
const min = chained(pairwise("min", Math.min));
const max = chained(pairwise("max", Math.max));
const times = pairwise("mul", (a, b) => a * b);

function product(a: Value, b: Value): Value {
  if (!isMatrix(a) || !isList(b)) return times(a, b);
  if (a.length !== b.length) return refuse("mul", [a, b]);
  if (isMatrix(b)) return makeList(b.length, (column) => product(a, b[column]));
  return add(...a.map((column, i) => times(column, b[i])));
}

function numbers(name: string, ...vectors: Value[]): (readonly number[])[] {
  const fit = vectors.every((vector) => isList(vector) && !isMatrix(vector) && areAlike(vector, vectors[0] as List));
  return fit ? (vectors as number[][]) : refuse(name, vectors);
}

function dot(first: Value, second: Value): number {
  const [a, b] = numbers("dot", first, second);
  return a.reduce((sum, x, i) => sum + x * b[i], 0);
}

function cross(first: Value, second: Value): Value {
  const [a, b] = numbers("cross", first, second);
  if (a.length !== 3) refuse("cross", [a, b]);
  return makeList(3, (i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
}

function flatten(values: List): number[] {
  return (values as unknown[]).flat(2) as number[];
}

/** From numbers and vectors. One number fills it, and one longer vector is cut short. */
function vectorOf(size: number): (...parts: Value[]) => Value {
  return (...parts) => {
    const all = flatten(parts);
    if (all.length === 1) return makeList(size, () => all[0]);
    if (all.length < size || (all.length > size && parts.length > 1)) refuse(`vec${String(size)}`, parts);
    return makeList(size, (i) => all[i]);
  };
}

/** From its columns. One number fills the diagonal, and one matrix is cut short or goes on as the identity does. */
function matrixOf(size: number): (...parts: Value[]) => Value {
  const make = (entry: (column: number, row: number) => Value): Value =>
    makeList(size, (column) => makeList(size, (row) => entry(column, row)));
  return (...parts) => {
    const [first] = parts;
    if (parts.length === 1 && isMatrix(first)) return make((c, r) => first[c]?.[r] ?? Number(c === r));
    const all = flatten(parts);
    if (all.length === 1) return make((c, r) => (c === r ? all[0] : 0));
    return all.length === size * size ? make((c, r) => all[c * size + r]) : refuse(`mat${String(size)}`, parts);
  };
}

function transpose(m: Value): Value {
  return isMatrix(m) ? makeList(m.length, (c) => makeList(m.length, (r) => m[r][c])) : refuse("transpose", [m]);
}

function minor(m: number[][], column: number, row: number): number[][] {
  return m.filter((_, c) => c !== column).map((entries) => entries.filter((_, r) => r !== row));
}

function cofactor(m: number[][], column: number, row: number): number {
  return ((column + row) % 2 === 0 ? 1 : -1) * expand(minor(m, column, row));
}

function expand(m: number[][]): number {
  return m.length === 0 ? 1 : m.reduce((sum, column, c) => sum + column[0] * cofactor(m, c, 0), 0);
}

function determinant(m: Value): number {
  return isMatrix(m) ? expand(m as number[][]) : refuse("determinant", [m]);
}

function inverse(m: Value): Value {
  if (!isMatrix(m)) return refuse("inverse", [m]);
  const adjugate = makeList(m.length, (c) => makeList(m.length, (r) => cofactor(m as number[][], r, c)));
  return div(adjugate, determinant(m));
}

function length(vector: Value): number {
  return Math.hypot(...numbers("length", vector)[0]);
}

const MATH_NAMES = ["abs", "floor", "sqrt", "exp", "log", "log2", "sin", "cos", "tan", "asin", "acos", "atan"] as const;

export const HELPERS = {
  vec2: vectorOf(2),
  vec3: vectorOf(3),
  vec4: vectorOf(4),
  mat3: matrixOf(3),
  mat4: matrixOf(4),
  add,
  sub,
  mul: chained(product),
  div,
  dot,
  cross,
  length,
  normalize: (vector: Value): Value => div(vector, Math.hypot(...numbers("normalize", vector)[0])),
  mix: (a: Value, b: Value, t: Value): Value => add(times(a, sub(1, t)), times(b, t)),
  min,
  max,
  clamp: (value: Value, low: Value, high: Value): Value => min(max(value, low), high),
  transpose,
  inverse,
  determinant,
  pow: pairwise("pow", Math.pow),
  atan2: pairwise("atan2", Math.atan2),
  ...Object.fromEntries(MATH_NAMES.map((name) => [name, eachwise(name, Math[name])])),
  PI: Math.PI,
};
