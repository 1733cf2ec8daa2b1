import { settings, views } from "virtual:catalogue";
import type { Flag, SettingInfo } from "../../module/index.js";
import { Knob } from "../controls/knob.js";
import { button, html } from "../dom.js";
import type { Description } from "../workers/calls.js";
import type { Motion } from "../workers/pacer.js";

const SIZES = ["320x240", "640x480", "960x540", "1280x720", "1920x1080"];

/** Null takes a setting back. */
export type Change = (name: string, value: string | null, motion: Motion) => void;

interface Row {
  setting: SettingInfo;
  element: HTMLElement;
  knob: Knob;
  help: HTMLElement;
}

function makeRow(setting: SettingInfo, change: Change): Row {
  const { name } = setting;
  const knob = new Knob(setting, (value, motion) => change(name, value, motion));
  const undo = button("↺", () => change(name, null, "done"), { class: "link undo", "aria-label": `Reset ${name}` });
  const help = html("p", { class: "help" }, setting.help);
  knob.element.removeAttribute("title");
  knob.element.append(undo);
  return { setting, knob, help, element: html("div", { class: "row" }, knob.element, help) };
}

/** Every row of the settings table, by group, with a search. */
export class SettingsPanel {
  readonly #rows: Row[];

  constructor(element: HTMLElement, search: HTMLInputElement, change: Change) {
    this.#rows = settings.map((setting) => makeRow(setting, change));
    const groups = [...new Set(settings.map(({ group }) => group))].map((title, i) => {
      const rows = this.#rows.filter(({ setting }) => setting.group === title);
      const summary = html("summary", {}, title);
      return { rows, details: html("details", { open: i === 0 }, summary, ...rows.map((row) => row.element)) };
    });
    const nothing = html("p", { class: "help", hidden: true }, "No setting has those words.");
    element.append(...groups.map(({ details }) => details), nothing);

    search.addEventListener("input", () => {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      for (const { setting, element: row } of this.#rows) {
        const text = [setting.name, setting.help, ...setting.choices].join(" ").toLowerCase();
        row.hidden = !words.every((word) => text.includes(word));
      }
      groups.forEach(({ rows, details }, i) => {
        details.hidden = rows.every((row) => row.element.hidden);
        details.open = words.length > 0 || i === 0;
      });
      nothing.hidden = groups.some(({ details }) => !details.hidden);
    });
  }

  show(flags: readonly Flag[], { values, names }: Description, fileNames: string[]): void {
    for (const { setting, element, knob, help } of this.#rows) {
      const { name, kind } = setting;
      const given = flags.filter((flag) => flag[0] === name).map((flag) => flag[1]);
      const value = given.length === 0 ? values[name] : kind === "lights" ? given.join(";") : given[given.length - 1];
      knob.show(value, name === "size" ? SIZES : kind === "path" ? fileNames : names[name]);
      element.classList.toggle("changed", given.length > 0);
      if (name !== "view") continue;
      const view = views.find((each) => each.name.replace("-K", "-0") === value);
      help.textContent = view && value !== setting.default ? view.help : setting.help;
    }
  }
}
