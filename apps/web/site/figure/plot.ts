import type { Axis, Panel, Plot, Size } from "../../module/index.js";
import { svg } from "../dom.js";
import { clamp, DEGREE, type Point } from "../picture/vectors.js";

const INKS = ["blue", "orange", "green", "violet", "gold"];
const LINE_HEIGHT = 17;
/** About right for the plot's type, which is all that the legend's wrapping needs. */
const LETTER_WIDTH = 6.6;

interface Layer {
  parts: SVGElement[];
  place(point: Point): Point;
}

const line = (look: string, ...points: Point[]): SVGElement =>
  svg("polyline", { class: look, points: points.join(" ") });
const text = (words: string, [x, y]: Point, look = ""): SVGElement => svg("text", { class: look, x, y }, words);
const short = (number: number): string => String(Number(number.toPrecision(3)));

/** Powers of ten, or up to seven multiples of 1, 2 or 5 times one. */
function ticksOf({ min, max, logarithmic }: Axis): number[] {
  const ticks: number[] = [];
  if (logarithmic) {
    for (let tick = min; tick < max * 1.01; tick *= 10) ticks.push(tick);
    return ticks;
  }
  let step = 0.001;
  for (let i = 0; max - min > 6 * step; i++) step *= i % 3 === 1 ? 2.5 : 2;
  for (let i = Math.ceil(min / step); i * step <= max + step / 100; i++) ticks.push(i * step);
  return ticks;
}

function shareAlong({ min, max, logarithmic }: Axis, value: number): number {
  const share = logarithmic ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
  return clamp(share || 0, 0, 1);
}

function axes(plot: Plot, [width, height]: Size, top: number): Layer {
  const [left, bottom] = [44, height - 42];
  const place = ([x, y]: Point): Point => [
    left + (width - 16 - left) * shareAlong(plot.x, x),
    bottom - (bottom - top - 26) * shareAlong(plot.y, y),
  ];
  const parts = [
    text(plot.x.label, [(left + width - 16) / 2, height - 12]),
    text(plot.y.label, [10, top + 9], "start"),
  ];
  for (const x of ticksOf(plot.x)) {
    const foot = place([x, plot.y.min]);
    parts.push(line("rule", foot, place([x, plot.y.max])), text(short(x), [foot[0], bottom + 12]));
  }
  for (const y of ticksOf(plot.y)) {
    const start = place([plot.x.min, y]);
    parts.push(line("rule", start, place([plot.x.max, y])), text(short(y), [left - 6, start[1]], "end"));
  }
  return { parts, place };
}

/** A surface from the side, with the light that arrives and its mirror direction. */
function dome(plot: Plot, [width, height]: Size, top: number, lightAngle: number): Layer {
  const radius = Math.min(width / 2 - 14, height - top - 70);
  const [x, y] = [width / 2, (height + top + radius) / 2 - 4];
  const at = (degrees: number, share: number): Point => [
    x + radius * share * Math.sin(degrees * DEGREE),
    y - radius * share * Math.cos(degrees * DEGREE),
  ];
  const arc = (r: number): SVGElement =>
    svg("path", { class: "rule", d: `M${x - r} ${y} a${r} ${r} 0 0 1 ${2 * r} 0` });
  const parts = [
    arc(radius),
    arc(radius / 2),
    line("rule", at(0, 1), [x, y], at(lightAngle, 1)),
    line("grey", at(-lightAngle, 1), [x, y]),
    line("bold grey", at(-90, 1), at(90, 1)),
    text("N", at(0, 1.08)),
    text("L", at(-lightAngle, 1.08)),
    text("R", at(lightAngle, 1.08)),
    text(`${plot.y.label}; the rim is ${short(plot.y.max)}`, [x, y + 18]),
  ];
  return { parts, place: ([degrees, value]) => at(degrees, shareAlong(plot.y, value)) };
}

export function drawPlot(plot: Plot, panel: Panel, size: Size): SVGElement {
  const legend: SVGElement[] = [];
  let [x, y] = [10, 14];
  plot.curves.forEach(({ label }, i) => {
    const width = 30 + LETTER_WIDTH * label.length;
    if (x + width > size[0] + 10) [x, y] = [10, y + LINE_HEIGHT];
    const ink = INKS[i % INKS.length];
    legend.push(line(`bold ${ink}`, [x, y], [x + 12, y]), text(label, [x + 17, y], `start ${ink}`));
    x += width;
  });
  const top = y + LINE_HEIGHT / 2 + 2;
  const { parts, place } = panel.plot === "lobe" ? dome(plot, size, top, panel.lightAngle) : axes(plot, size, top);
  const curves = plot.curves.map(({ points }, i) => {
    const isBelow = (k: number): boolean => plot.y.logarithmic && points[k]?.[1] < plot.y.min;
    const shown = points.filter((_, k) => !(isBelow(k) && isBelow(k - 1)));
    // The first curve is wider, so that it still shows under one that matches it.
    return line(`${i === 0 ? "heavy" : "bold"} ${INKS[i % INKS.length]}`, ...shown.map(place));
  });
  const label = `A graph of ${plot.y.label}: ${plot.curves.map((curve) => curve.label).join(", ")}`;
  const attributes = { class: "plot", viewBox: `0 0 ${size.join(" ")}`, role: "img", "aria-label": label };
  return svg("svg", attributes, ...legend, ...parts, ...curves);
}
