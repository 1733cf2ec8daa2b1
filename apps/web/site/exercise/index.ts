import { element as make } from "./elements.js";
import "./exercise.css";

/** Fills `element` with the exercise of this name. Its editor and its grader load when it first comes near the view. */
export function mountExercise(element: HTMLElement, name: string): void {
  const panel = make("div", "exercise-panel", make("p", "exercise-note", "Loading the exercise…"));
  element.replaceChildren(panel);
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      import("./panel.js")
        .then(({ fillPanel }) => fillPanel(panel, name))
        .catch((error: unknown) => {
          panel.replaceChildren(make("p", "exercise-note", `The exercise could not be loaded. ${String(error)}`));
        });
    },
    { rootMargin: "200px" },
  );
  observer.observe(element);
}
