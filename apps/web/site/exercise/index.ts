/** Fills `element` with the exercise of this name. Its editor and its grader load when it first comes into view. */
export function mountExercise(element: HTMLElement, name: string): void {
  element.dataset["exercise"] = name;
}
