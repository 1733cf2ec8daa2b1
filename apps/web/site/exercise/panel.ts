import type { Grade } from "../../module/index.js";
import { Editor } from "./editor.js";
import { element } from "./elements.js";
import { fetchTask, gradeInWorker } from "./grader.js";
import { details, pictures } from "./report.js";
import { loadWork, saveWork } from "./saved_work.js";

type Verdict = "untried" | "checking" | "passed" | "failed";

const HELP = [
  ["vec2 vec3 vec4", "make a vector from numbers and shorter vectors. Read it as v.x, v.y, v.z and v.w, or as v[0]."],
  ["mat3 mat4", "make a matrix from its columns, and mat4(1) is the identity. Read it as m[column][row]."],
  ["add sub mul div", "stand for + − × ÷, which JavaScript has for numbers alone. mul also multiplies matrices."],
  ["dot cross length normalize mix min max clamp transpose inverse determinant", "work as they do in GLSL."],
  ["PI abs floor sqrt pow exp log log2 sin cos tan asin acos atan atan2", "need no Math in front."],
  ["console.log", "shows what it is given in the first call that goes wrong."],
];

function helpList(): HTMLElement {
  const items = HELP.map(([names, text]) => element("li", "", element("code", "", names), ` ${text}`));
  return element(
    "details",
    "exercise-help",
    element("summary", "", "What your code can use"),
    element("ul", "", ...items),
  );
}

function button(className: string, label: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export async function fillPanel(panel: HTMLElement, name: string): Promise<void> {
  const { exercise, starter, expected } = await fetchTask(name);
  const work = loadWork(name) ?? { code: starter, passed: false };

  const status = element("p", "exercise-status");
  status.role = "status";
  const unsaved = element(
    "p",
    "exercise-note",
    "This browser does not let the page keep your code. Copy it before you leave.",
  );
  unsaved.hidden = true;
  const comparison = element("div", "exercise-pictures");
  const call = element("div", "exercise-details");

  const say = (verdict: Verdict, text: string): void => {
    panel.dataset.verdict = verdict;
    status.textContent = text;
  };
  const show = (grade?: Grade): void => {
    comparison.replaceChildren(...pictures(expected, grade));
    call.replaceChildren(...(grade ? details(exercise, grade) : []));
  };
  const remember = (passed: boolean): void => {
    unsaved.hidden = saveWork(name, { code: editor.code, passed });
  };

  const check = async (): Promise<void> => {
    if (panel.dataset.verdict === "checking") return;
    say("checking", "Checking…");
    const code = editor.code;
    try {
      const grade = await gradeInWorker(name, code);
      show(grade);
      remember(grade.passed && code === editor.code);
      if (grade.passed) return say("passed", "It passes. Every value is right.");
      const line = grade.firstDifference ? undefined : editor.firstUnreadableLine();
      const cause = grade.diagnosis ?? "A value differs from the right one.";
      say("failed", `Not yet. ${cause}${line ? ` Look near line ${line}.` : ""}`);
    } catch (error) {
      show();
      say("failed", (error as Error).message);
    }
  };

  const editor = new Editor({
    code: work.code,
    label: `Your code for ${exercise.title}`,
    onSubmit: () => void check(),
    onChange: () => {
      remember(false);
      if (panel.dataset.verdict === "passed") say("untried", "");
    },
  });

  panel.replaceChildren(
    element("p", "exercise-title", `Exercise: ${exercise.title}`),
    element("p", "", exercise.task),
    element("pre", "exercise-formula", exercise.formula),
    editor.element,
    element(
      "div",
      "exercise-actions",
      button("exercise-check", "Check", () => void check()),
      button("", "Start again", () => editor.replaceCode(starter)),
      element("span", "exercise-note exercise-keys", "Ctrl+Enter checks too, and Ctrl+Z undoes."),
    ),
    unsaved,
    status,
    comparison,
    call,
    helpList(),
  );
  show();
  say("untried", "");
  if (work.passed) await check();
}
