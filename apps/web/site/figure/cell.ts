import type { Flag, Measure, Panel, Picture } from "../../module/index.js";
import { html } from "../dom.js";
import { Screen, type Steering } from "../picture/screen.js";

/** With its darkest byte as black and its brightest as white. */
function stretched(picture: Picture): Picture {
  const colours = picture.rgba.filter((_, i) => i % 4 < 3);
  const low = colours.reduce((a, b) => Math.min(a, b));
  const range = Math.max(1, colours.reduce((a, b) => Math.max(a, b)) - low);
  return { ...picture, rgba: picture.rgba.map((byte, i) => (i % 4 < 3 ? ((byte - low) * 255) / range : byte)) };
}

/** What there is to show of a panel. */
export interface Look {
  panel: Panel;
  picture?: Picture;
  isDraft?: boolean;
  plot?: SVGElement;
  measures?: Measure[];
  /** The reader's changes to this panel alone, which its label knows nothing of. */
  changes: Flag[];
}

/** A place in a figure for a picture or a plot, with its caption. */
export class Cell {
  readonly element: HTMLElement;
  readonly screen: Screen;
  readonly #plot = html("div", { class: "plot-box", tabindex: -1 });
  readonly #caption = html("div", { class: "caption" });
  #shown: Partial<Look> = {};

  constructor(label: string, steering: Steering) {
    this.screen = new Screen(label, steering);
    this.element = html("div", { class: "cell" }, this.screen.element, this.#plot, this.#caption);
  }

  show(look: Look): void {
    const { panel, picture, plot, changes, measures } = look;
    this.screen.element.hidden = panel.plot !== null;
    this.screen.element.ariaLabel = panel.label;
    this.#plot.hidden = panel.plot === null;
    if (picture && picture !== this.#shown.picture) {
      this.screen.show(panel.stretch ? stretched(picture) : picture, look.isDraft ?? false);
    }
    if (plot !== this.#shown.plot) this.#plot.replaceChildren(...(plot ? [plot.cloneNode(true)] : []));
    this.#shown = { picture, plot };

    const label = changes.length > 0 ? `Changed: ${changes.map((flag) => flag.join(" ")).join(", ")}` : panel.label;
    // A number's room is kept from the start, so that the page does not jump when it comes.
    const numbers = panel.measures.map((name, i) =>
      html("p", { class: "measure" }, `${name}: `, html("b", {}, measures?.[i].value ?? "…")),
    );
    this.#caption.replaceChildren(
      html("p", { class: changes.length > 0 ? "label changed" : "label" }, label),
      ...numbers,
    );
  }
}
