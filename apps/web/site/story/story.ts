import "../styles/story.css";
import { views } from "virtual:catalogue";
import type { Candidate, Explanation, Picture, Values } from "../../module/index.js";
import { button, type Child, html } from "../dom.js";
import { drawDirections, drawMagnifier, drawShortNormal } from "./diagrams.js";
import { candidateInks, listOf, samplesShown, spell, stageNumbers } from "./values.js";

/** A dense mesh can have thousands of hidden triangles at one pixel. */
const MOST_LOSERS_LISTED = 30;

const viewHelp = new Map(views.map(({ name, help }) => [name, help]));

function plate(drawing: SVGElement | null, caption: string): Child {
  return drawing && html("div", { class: "plate" }, drawing, html("p", {}, caption));
}

function nameOf({ triangle, node, mesh }: Candidate): string {
  const names = [...new Set([node, mesh])].filter(Boolean);
  return names.length > 0 ? `Triangle ${triangle} of ${names.join(", ")}` : `Triangle ${triangle}`;
}

function verdictOf(candidate: Candidate): string {
  const [shown, count] = [samplesShown(candidate), candidate.fates.length];
  if (shown === 0) return [...new Set(candidate.fates)].join(", ");
  return count === 1 ? "shows at the pixel's sample" : `shows at ${shown} of ${count} samples`;
}

function directionsCaption(story: Explanation): string {
  const cosine = stageNumbers(story, "n-dot-l").map((value) => ` N · L is ${spell(value)}.`);
  const half = stageNumbers(story, "half-vector").length > 0 ? " H is halfway between them." : "";
  return `N is the normal, L points to the light, and V to the eye.${half}${cosine.join("")}`;
}

/** Why one pixel has its colour. */
export class Story {
  readonly element = html("section", { class: "story", "aria-label": "The pixel's story", hidden: true });
  /** By name, so that a part stays open from one pixel to the next. */
  readonly #openParts = new Set<string>();
  readonly #close: HTMLElement;
  readonly #heading = html("h3", { "aria-live": "polite" });
  readonly #body = html("div");
  readonly #showView: (view: string) => void;

  constructor(close: () => void, showView: (view: string) => void) {
    this.#close = button("Close", close);
    this.#showView = showView;
    this.element.append(html("div", { class: "top" }, this.#heading, this.#close), this.#body);
  }

  hide(): void {
    this.element.hidden = true;
  }

  show(story: Explanation, picture: Picture): void {
    const [red, green, blue] = story.rgba;
    this.#heading.replaceChildren(
      html("span", { class: "swatch", style: `background: rgb(${red} ${green} ${blue})` }),
      `Pixel ${story.pixel.join(", ")}`,
      html("small", {}, ` red ${red}, green ${green}, blue ${blue}`),
    );
    const plates = html(
      "div",
      { class: "plates" },
      plate(
        drawMagnifier(story, picture),
        "The pixel, close up. Lines are the edges of triangles, and each dot is a sample, in the colour of the triangle that it shows.",
      ),
      plate(drawDirections(story), directionsCaption(story)),
      plate(
        drawShortNormal(story),
        "A blend of unit normals ends on the line between their tips, short of the circle.",
      ),
    );
    this.#body.replaceChildren(plates, html("div", { class: "parts" }, ...this.#triangles(story), this.#stages(story)));
    this.element.hidden = false;
  }

  #part(key: string, summary: Child[], content: () => Child[]): HTMLElement {
    const part = html("details", { open: this.#openParts.has(key) }, html("summary", {}, ...summary));
    const fill = (): void => {
      if (part.open && part.children.length === 1) part.append(html("div", {}, ...content()));
    };
    part.addEventListener("toggle", () => {
      if (part.open) this.#openParts.add(key);
      else this.#openParts.delete(key);
      fill();
    });
    fill();
    return part;
  }

  /** `which` picks a light or a map for a value's view, as in ":1". */
  #table(values: Values, which = ""): HTMLElement {
    const rows = Object.entries(values).map(([name, value]) => {
      const help = viewHelp.get(name) ?? viewHelp.get(name.replace(/-\d/, "-K"));
      const title = "Show this value for every pixel";
      const term = help ? button(name, () => this.#showView(name + which), { class: "link", title }) : name;
      const numbers = html("dd", { class: "numbers" }, listOf(value).map(spell).join(",  "));
      return html("div", {}, html("dt", {}, term), numbers, html("dd", { class: "help" }, help ?? ""));
    });
    return html("dl", {}, ...rows);
  }

  #triangles(story: Explanation): Child[] {
    const inks = candidateInks(story);
    const part = (candidate: Candidate, key: string, ink: string): HTMLElement =>
      this.#part(key, [html("b", { class: ink }, nameOf(candidate)), html("span", {}, verdictOf(candidate))], () => [
        candidate.material ? html("p", {}, `Its material is ${candidate.material}.`) : null,
        this.#table(candidate.values),
      ]);
    const winners = story.candidates.flatMap((each, i) => (inks[i] ? [part(each, `winner ${inks[i]}`, inks[i])] : []));
    const losers = story.candidates.filter((_, i) => !inks[i]);
    const summary =
      losers.length === 1 ? "1 triangle nearby does not show" : `${losers.length} triangles nearby do not show`;
    const listLosers = (): Child[] => [
      ...losers.slice(0, MOST_LOSERS_LISTED).map((each, i) => part(each, `loser ${i}`, "grey")),
      losers.length > MOST_LOSERS_LISTED ? html("p", {}, `And ${losers.length - MOST_LOSERS_LISTED} more.`) : null,
    ];
    return [
      ...(winners.length > 0 ? winners : [html("p", {}, "No triangle shows here, so the pixel is the background.")]),
      losers.length > 0 ? this.#part("losers", [summary], listLosers) : null,
    ];
  }

  #stages({ stages }: Explanation): HTMLElement {
    return this.#part("stages", ["Every number on the way to its colour"], () => {
      const seen = new Map<string, number>();
      return stages
        .filter(({ values }) => Object.keys(values).length > 0)
        .map(({ name, subject, values }) => {
          seen.set(name, (seen.get(name) ?? 0) + 1);
          // A light's subject starts as "sun 2" does.
          const light = name === "light" ? Number(/ (\d+)/.exec(subject)?.[1]) : 0;
          const summary = [html("b", {}, name), html("span", {}, subject)];
          return this.#part(`${name} ${seen.get(name)}`, summary, () => [
            this.#table(values, light ? `:${light}` : ""),
          ]);
        });
    });
  }
}
