// Hands a learner's JavaScript to the grader that also judges C++, in apps/common/exercises/.
import type { Binding, RawStep, Span } from "../binding.js";
import type { Difference, Exercise, Grade, Pixels } from "../types.js";
import { compileStep, describeFault, FLOATS_IN, type Step } from "./learner_code.js";

const CALLS_PER_REPORT = 256;
const MOST_PRINTED_LINES = 20;

type RawPixels = Omit<Pixels, "rgba"> & { rgba: Span };
type RawDifference = Pick<Difference, "pixel"> & Record<"inputs" | "yours" | "expected", Span>;

interface RawGrade {
  passed: boolean;
  firstDifference: RawDifference | null;
  diagnosis: string | null;
  yours: RawPixels | null;
}

function copyPixels(binding: Binding, raw: RawPixels): Pixels {
  return { ...raw, rgba: new Uint8ClampedArray(binding.copy(raw.rgba)) };
}

function copyDifference(binding: Binding, exercise: Exercise, raw: RawDifference): Difference {
  const floats = (span: Span): number[] => [...new Float32Array(binding.copy(span))];
  const inputs = floats(raw.inputs);
  return {
    pixel: raw.pixel,
    inputs: exercise.parameters.map(({ type }) => inputs.splice(0, FLOATS_IN[type])),
    yours: raw.yours.size > 0 ? floats(raw.yours) : null,
    expected: floats(raw.expected),
  };
}

export function expectedPicture(binding: Binding, exercise: string): Pixels {
  return copyPixels(binding, binding.call("expected", { exercise }) as RawPixels);
}

export function gradeCode(binding: Binding, exercise: Exercise, code: string, onProgress?: () => void): Grade {
  const expected = expectedPicture(binding, exercise.name);
  const printed: string[] = [];
  // The step runs thousands of times, so it is heard in one call alone.
  let isHeard = false;
  const log = (...values: unknown[]): void => {
    if (isHeard && printed.length < MOST_PRINTED_LINES) printed.push(values.map(String).join(" "));
  };

  let step: Step;
  onProgress?.();
  try {
    step = compileStep(exercise, code, log);
  } catch (error) {
    return { passed: false, firstDifference: null, diagnosis: describeFault(error), yours: null, expected, printed };
  }

  let fault: string | null = null;
  const attempt = (floats: ArrayLike<number>, at: number): number[] | null => {
    try {
      return step(floats, at);
    } catch (error) {
      fault ??= describeFault(error);
      return null;
    }
  };
  let calls = 0;
  const rawStep: RawStep = (memory, inputs, result) => {
    if (++calls % CALLS_PER_REPORT === 0) onProgress?.();
    const floats = attempt(memory, inputs);
    if (floats) memory.set(floats, result);
    return floats !== null;
  };

  const raw = binding.call("grade", { exercise: exercise.name }, [], rawStep) as RawGrade;
  const firstDifference = raw.firstDifference && copyDifference(binding, exercise, raw.firstDifference);
  const yours = raw.yours && copyPixels(binding, raw.yours);
  isHeard = true;
  if (firstDifference) attempt(firstDifference.inputs.flat(), 0);
  const diagnosis = raw.passed ? null : (raw.diagnosis ?? fault);
  return { passed: raw.passed, firstDifference, diagnosis, yours, expected, printed };
}
