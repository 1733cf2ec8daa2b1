import { settings } from "virtual:catalogue";
import type { Lesson, Panel, SettingInfo } from "../../module/index.js";
import { Knob, type KnobOptions } from "../controls/knob.js";
import { LightDial } from "../controls/light_dial.js";
import { button, html } from "../dom.js";
import type { Steering } from "../picture/screen.js";
import { numbersOf } from "../picture/vectors.js";
import type { Motion } from "../workers/pacer.js";
import { type FigureState, valueIn } from "./state.js";

/** Dragging does the first, and a worker has one thread. */
const LEFT_OUT = ["orbit", "threads"];

export interface Actions {
  turn(name: string, value: string, motion: Motion): void;
  moveLight: Steering["moveLight"];
  reset(): void;
}

/** Fits a knob to a lesson's small scene, and to the values that the lesson is about. */
function optionsFor({ name, kind, choices, default: usual }: SettingInfo, { panels, size }: Lesson): KnobOptions {
  const used = panels.flatMap((panel) => valueIn(panel.settings, name) ?? []);
  const asWords = (values: string[]): Map<string, string> => new Map(values.map((value) => [value, value]));
  if (name === "size") return { travel: [4, size[0], "logarithmic"] };
  if (name === "near") return { travel: [0.1, 6] };
  if (name === "far") return { travel: [6.5, 20] };
  if (name === "view") return { words: asWords([usual, ...used, "wireframe"]) };
  if (name === "env") return { words: asWords(choices.filter((word) => word !== "auto")).set("auto", "auto") };
  if (kind === "numbers" && used.length > 0) return { words: new Map([[usual, "off"]]).set(used[0], "on") };
  return {};
}

function hasLightToMove({ settings: flags }: Panel): boolean {
  const isLit = ["sun", "point-light", "spot-light"].some((name) => (valueIn(flags, name) ?? "auto") !== "auto");
  const isSurrounded = !["none", "white", undefined].includes(valueIn(flags, "env"));
  return valueIn(flags, "brdf") !== "unlit" && (isLit || isSurrounded);
}

/** The knobs under a figure. */
export class Controls {
  readonly element: HTMLElement;
  readonly dial: LightDial;
  readonly playgroundLink = html("a", {}, "Open in the playground");
  readonly #lesson: Lesson;
  readonly #knobs = new Map<SettingInfo, Knob>();
  readonly #ownTitle = html("p", { class: "title" });
  readonly #own: HTMLFieldSetElement;
  readonly #reset: HTMLButtonElement;

  constructor(lesson: Lesson, state: FigureState, hint: string, actions: Actions) {
    this.#lesson = lesson;
    this.dial = new LightDial(actions.moveLight);
    this.#reset = button("Reset", actions.reset, { class: "link" });
    const note = html("p", {}, "Drag a picture to turn it. Click or tap a pixel for its story.");
    const shared = html("fieldset", {}, html("p", { class: "title" }, "All pictures"));
    this.#own = html("fieldset", { class: "own" }, this.#ownTitle);

    for (const name of lesson.knobs.filter((each) => !LEFT_OUT.includes(each))) {
      const setting = settings.find((each) => each.name === name);
      if (!setting) continue;
      const turn = (value: string, motion: Motion): void => {
        note.replaceChildren(html("b", {}, name), ` ${setting.help}`);
        actions.turn(name, name === "size" ? this.#sizeOfWidth(value) : value, motion);
      };
      const shown: SettingInfo = name === "size" ? { ...setting, name: "width", kind: "integer", syntax: "" } : setting;
      const knob = new Knob(shown, turn, optionsFor(setting, lesson));
      this.#knobs.set(setting, knob);
      (state.isShared(name) ? shared : this.#own).append(knob.element);
    }
    const groups = [this.#own, shared].filter((group) => group.children.length > 1);
    const dial = lesson.panels.some(hasLightToMove) ? this.dial.element : null;
    this.element = html(
      "div",
      { class: "controls" },
      html("p", { class: "hint" }, hint),
      html("div", { class: "knobs" }, ...groups, dial),
      html("div", { class: "foot" }, note, html("p", { class: "links" }, this.#reset, this.playgroundLink)),
    );
  }

  show(state: FigureState, chosen: number): void {
    const panel = this.#lesson.panels[chosen];
    const flags = [...panel.settings, ...state.knobChanges(chosen)];
    for (const [{ name, default: usual }, knob] of this.#knobs) {
      const value = valueIn(flags, name) ?? usual;
      knob.show(name === "size" ? String(numbersOf(value)[0]) : value);
    }
    this.#ownTitle.textContent = panel.plot ? "Choose a picture" : `Picture ${chosen + 1}`;
    this.#own.disabled = this.playgroundLink.hidden = panel.plot !== null;
    this.#reset.disabled = state.isUntouched;
  }

  #sizeOfWidth(text: string): string {
    const [width, height] = this.#lesson.size;
    const wanted = Math.min(Math.round(Number(text)) || width, width);
    return `${wanted}x${Math.max(1, Math.round((wanted * height) / width))}`;
  }
}
