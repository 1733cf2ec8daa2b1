// A learner's work stays in their own browser.

export interface Work {
  code: string;
  /** Whether this very code has passed. */
  passed: boolean;
}

function keyOf(exercise: string): string {
  return `tessera/exercise/v1/${exercise}`;
}

export function loadWork(exercise: string): Work | undefined {
  try {
    const work = JSON.parse(localStorage.getItem(keyOf(exercise)) ?? "{}") as Partial<Work>;
    return typeof work.code === "string" ? { code: work.code, passed: work.passed === true } : undefined;
  } catch {
    return undefined;
  }
}

/** False if the browser refuses to store it. */
export function saveWork(exercise: string, work: Work): boolean {
  try {
    localStorage.setItem(keyOf(exercise), JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}
