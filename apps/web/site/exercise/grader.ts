// One worker serves all the exercises of a page, one question at a time.
import type { Grade } from "../../module/index.js";
import type { Answer, Question, Task } from "./grader_worker.js";

const PATIENCE_SECONDS = 4;

let worker: Worker | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

function askNow(question: Question): Promise<Task | Grade> {
  const asked = (worker ??= new Worker(new URL("./grader_worker.ts", import.meta.url), { type: "module" }));
  return new Promise((resolve, reject) => {
    let timer: number | undefined;
    const giveUp = (reason: string): void => {
      clearTimeout(timer);
      asked.terminate();
      worker = undefined;
      reject(new Error(reason));
    };
    asked.onerror = () => giveUp("The grader could not be started.");
    asked.onmessage = ({ data }: MessageEvent<Answer>) => {
      clearTimeout(timer);
      if (data === "running") {
        const reason = `The code was stopped after ${PATIENCE_SECONDS} seconds. Look for a loop that never ends.`;
        timer = window.setTimeout(() => giveUp(reason), 1000 * PATIENCE_SECONDS);
      } else if ("error" in data) {
        giveUp(`The grader failed: ${data.error}.`);
      } else {
        resolve(data.result);
      }
    };
    asked.postMessage(question);
  });
}

function ask(question: Question): Promise<Task | Grade> {
  const turn = lastTurn.then(() => askNow(question));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

export function fetchTask(name: string): Promise<Task> {
  return ask({ name }) as Promise<Task>;
}

/** It rejects, with a message for the learner, if the code has to be stopped. */
export function gradeInWorker(name: string, code: string): Promise<Grade> {
  return ask({ name, code }) as Promise<Grade>;
}
