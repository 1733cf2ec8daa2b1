import "katex/dist/katex.min.css";
import "./styles/figure.css";
import { lessons } from "virtual:catalogue";
import { mountExercise } from "./exercise/index.js";
import { Figure } from "./figure/figure.js";
import { Pool } from "./workers/pool.js";

const pool = new Pool();
for (const element of document.querySelectorAll<HTMLElement>("figure[data-lesson]")) {
  const lesson = lessons.find(({ name }) => name === element.dataset["lesson"]);
  if (lesson) new Figure(element, lesson, pool);
}
for (const element of document.querySelectorAll<HTMLElement>("[data-exercise]")) {
  mountExercise(element, element.dataset["exercise"] ?? "");
}
