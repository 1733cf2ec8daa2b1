import { views } from "virtual:catalogue";
import type { SettingInfo } from "../../module/index.js";
import { html } from "../dom.js";
import { clamp, numbersOf } from "../picture/vectors.js";
import type { Motion } from "../workers/pacer.js";
import { shareOf, type Travel, travelOf, valueAt } from "./travel.js";

const SLIDER_STEPS = 100;
/** Words with more letters than this in all go into a list. */
const MOST_LETTERS_IN_A_ROW = 26;

export type Turn = (value: string, motion: Motion) => void;

export interface KnobOptions {
  /** In place of the setting's own words, by their values. */
  words?: Map<string, string>;
  travel?: Travel;
}

interface Widget {
  elements: HTMLElement[];
  show(value: string, suggestions: readonly string[]): void;
}

let idsGiven = 0;
const newId = (): string => `knob-${++idsGiven}`;

function wordRow(setting: SettingInfo, words: Map<string, string>, turn: Turn): Widget {
  const name = newId();
  const inputs: HTMLInputElement[] = [];
  const labels = [...words].map(([value, word]) => {
    const input = html("input", { type: "radio", name, value });
    input.addEventListener("change", () => turn(value, "done"));
    inputs.push(input);
    const isMistake = setting.mistake && value !== setting.default;
    return html("label", { class: isMistake && "mistake" }, input, html("span", {}, word));
  });
  return {
    elements: [html("div", { class: "words", role: "radiogroup", "aria-label": setting.name }, ...labels)],
    show: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
  };
}

function wordList(setting: SettingInfo, words: Map<string, string>, turn: Turn): Widget {
  const options = [...words].map(([value, word]) => html("option", { value }, word));
  const other = html("option", { hidden: true });
  const list = html("select", { "aria-label": setting.name }, ...options, other);
  list.addEventListener("change", () => turn(list.value, "done"));
  return {
    elements: [list],
    show(value) {
      other.value = other.text = value;
      list.value = value;
    },
  };
}

function textField(setting: SettingInfo, turn: Turn): Widget {
  const id = newId();
  const suggested = html("datalist", { id });
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const field = html("input", { type: "text", "aria-label": setting.name, placeholder: setting.syntax, ...plain });
  let isTyping = false;
  field.addEventListener("input", () => (isTyping = true));
  field.addEventListener("blur", () => (isTyping = false));
  field.addEventListener("change", () => {
    isTyping = false;
    turn(field.value.trim() || setting.default, "done");
  });
  return {
    elements: [field, suggested],
    show(value, suggestions) {
      const words = [...setting.choices, ...suggestions];
      const isNumber = travelOf(setting) !== null;
      if (!isTyping) field.value = value === "auto" && setting.default === "auto" && !isNumber ? "" : value;
      if (isNumber || words.length === 0) return;
      field.setAttribute("list", id);
      suggested.replaceChildren(...words.map((word) => html("option", { value: word })));
    },
  };
}

function slider(setting: SettingInfo, travel: Travel, turn: Turn): Widget {
  const range = html("input", { type: "range", max: SLIDER_STEPS, "aria-label": setting.name });
  let ownValue = "";
  const slide = (motion: Motion): void => {
    const value = valueAt(travel, range.valueAsNumber / SLIDER_STEPS);
    ownValue = String(setting.kind === "integer" ? Math.round(value) : value);
    turn(ownValue, motion);
  };
  range.addEventListener("input", () => slide("step"));
  range.addEventListener("change", () => slide("done"));
  return {
    elements: [range],
    show(value) {
      const number = Number(value);
      range.classList.toggle("unset", Number.isNaN(number));
      range.ariaValueText = value;
      // Moving it to its own rounded value would undo a key's small step.
      if (value === ownValue) return;
      ownValue = "";
      range.valueAsNumber = Number.isNaN(number) ? 0 : shareOf(travel, number) * SLIDER_STEPS;
    },
  };
}

function toHex(text: string): string {
  if (text.startsWith("#")) return text;
  const [red, green = red, blue = red] = numbersOf(text);
  if (Number.isNaN(red)) return text === "white" ? "#ffffff" : "#808080";
  const encode = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
  const bytes = [red, green, blue].map((light) => Math.round(255 * encode(clamp(light, 0, 1))));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function colourWell(setting: SettingInfo, turn: Turn): Widget {
  const well = html("input", { type: "color", "aria-label": setting.name });
  well.addEventListener("input", () => turn(well.value, "step"));
  return { elements: [well], show: (value) => (well.value = toHex(value)) };
}

function wordsOf(setting: SettingInfo): Map<string, string> | undefined {
  let values: string[];
  if (setting.name === "view") values = views.map(({ name }) => name.replace("-K", "-0"));
  else if (setting.kind === "toggle" || setting.kind === "choice") values = setting.choices;
  else return undefined;
  const all = values.includes(setting.default) ? values : [setting.default, ...values];
  return new Map(all.map((value) => [value, value || "none"]));
}

function widgetsFor(setting: SettingInfo, options: KnobOptions, turn: Turn): Widget[] {
  const words = options.words ?? wordsOf(setting);
  if (words) {
    const fitsRow = [...words.values()].join("").length <= MOST_LETTERS_IN_A_ROW;
    return [(fitsRow ? wordRow : wordList)(setting, words, turn)];
  }
  const travel = options.travel ?? travelOf(setting);
  if (travel) return [slider(setting, travel, turn), textField(setting, turn)];
  return [...(setting.kind === "color" ? [colourWell(setting, turn)] : []), textField(setting, turn)];
}

/** The control for one row of the settings table. */
export class Knob {
  readonly element: HTMLElement;
  readonly #widgets: Widget[];

  constructor(setting: SettingInfo, turn: Turn, options: KnobOptions = {}) {
    this.#widgets = widgetsFor(setting, options, turn);
    this.element = html(
      "div",
      { class: "knob", "data-setting": setting.name, title: setting.help },
      html("span", { class: "name" }, setting.name),
      html("div", { class: "widgets" }, ...this.#widgets.flatMap((widget) => widget.elements)),
    );
  }

  show(value: string, suggestions: readonly string[] = []): void {
    for (const widget of this.#widgets) widget.show(value, suggestions);
  }
}
