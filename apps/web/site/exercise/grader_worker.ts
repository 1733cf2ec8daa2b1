// The learner's code runs here, where the page can stop it.
import { type Exercise, type Grade, loadEngine, type Pixels, starterCode } from "../../module/index.js";

/** Without code, it asks for the task. */
export interface Question {
  name: string;
  code?: string;
}

export interface Task {
  exercise: Exercise;
  starter: string;
  expected: Pixels;
}

/** "running" says that the learner's code is about to start, or has just returned from a call. */
export type Answer = "running" | { result: Task | Grade } | { error: string };

const loading = loadEngine();

function answer(message: Answer): void {
  postMessage(message);
}

onmessage = async ({ data: { name, code } }: MessageEvent<Question>) => {
  try {
    const engine = await loading;
    if (code !== undefined) return answer({ result: engine.grade(name, code, () => answer("running")) });
    const exercise = engine.exercise(name);
    answer({ result: { exercise, starter: starterCode(exercise), expected: engine.expectedPicture(name) } });
  } catch (error) {
    answer({ error: error instanceof Error ? error.message : String(error) });
  }
};
