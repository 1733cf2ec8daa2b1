// The drawings of a pixel's story.
import type { Candidate, Explanation, Picture, Vector3 } from "../../module/index.js";
import { svg } from "../dom.js";
import { around, cross, dot, minus, type Point, times, unit } from "../picture/vectors.js";
import { candidateInks, isShown, listOf, spell, stageNumbers, stageVector } from "./values.js";

const WIDTH = 240;
const HEIGHT = 160;
/** The side of a magnified pixel. */
const CELL = 80;
const FOOT: Point = [WIDTH / 2, 122];
const RADIUS = 96;

function drawing(label: string, ...parts: SVGElement[]): SVGElement {
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...parts);
}

function line(ink: string, ...points: Point[]): SVGElement {
  return svg("polyline", { class: ink, points: points.join(" ") });
}

/** From the foot, with a letter beyond its tip. */
function arrow(ink: string, tip: Point, letter = ""): SVGElement {
  const angle = Math.atan2(tip[1] - FOOT[1], tip[0] - FOOT[0]);
  const from = (turn: number, distance: number): Point => [
    tip[0] + distance * Math.cos(angle + turn),
    tip[1] + distance * Math.sin(angle + turn),
  ];
  const [x, y] = from(0, 11);
  const head = svg("polygon", { points: [from(2.75, 10), tip, from(-2.75, 10)].join(" ") });
  return svg("g", { class: ink }, line("bold", FOOT, from(0, -5)), head, svg("text", { x, y }, letter));
}

/** The triangle's corners, or those of what clipping left of it. */
function cornersOf({ values }: Candidate): Point[] {
  const pattern = "clipped-0-screen" in values ? /^clipped-\d-screen$/ : /^vertex-\d-screen$/;
  return Object.keys(values)
    .filter((name) => pattern.test(name))
    .map((name) => listOf(values[name]))
    .map(([x, y]) => [x, y]);
}

/** The pixel among its neighbours, with its samples and the edges of the triangles near it. */
export function drawMagnifier(story: Explanation, picture: Picture): SVGElement {
  const [column, row] = story.pixel;
  const lens = ([x, y]: Point): Point => [WIDTH / 2 + (x - column - 0.5) * CELL, HEIGHT / 2 + (y - row - 0.5) * CELL];
  const square = (pixel: Point, look: Record<string, string>): SVGElement => {
    const [x, y] = lens(pixel);
    return svg("rect", { x, y, width: CELL, height: CELL, ...look });
  };
  const parts: SVGElement[] = [];
  for (let y = Math.max(row - 1, picture.y); y < Math.min(row + 2, picture.y + picture.height); y++) {
    for (let x = Math.max(column - 1, picture.x); x < Math.min(column + 2, picture.x + picture.width); x++) {
      const start = 4 * ((y - picture.y) * picture.width + x - picture.x);
      const [red, green, blue, alpha] = picture.rgba.subarray(start, start + 4);
      parts.push(square([x, y], { class: "pixel", fill: `rgb(${red} ${green} ${blue} / ${alpha / 255})` }));
    }
  }
  parts.push(square(story.pixel, { class: "halo" }), square(story.pixel, { class: "picked" }));

  const inks = candidateInks(story);
  const outlines = story.candidates.map((candidate) => {
    const corners = candidate.fates.includes("back-facing") ? [] : cornersOf(candidate).map(lens);
    return [...corners, ...corners.slice(0, 1)];
  });
  parts.push(...outlines.flatMap((outline, i) => (inks[i] ? [] : [line("lost", ...outline)])));
  parts.push(
    ...outlines.flatMap((edge, i) => (inks[i] ? [line("halo", ...edge), line(`bold ${inks[i]}`, ...edge)] : [])),
  );

  story.samples.forEach(([x, y], sample) => {
    const [cx, cy] = lens([column + x, row + y]);
    const winner = story.candidates.findLastIndex(({ fates }) => isShown(fates[sample]));
    parts.push(svg("circle", { class: `sample ${inks[winner] ?? "empty"}`, cx, cy, r: 4.5 }));
  });
  const magnifier = drawing("The pixel, magnified", ...parts);
  magnifier.classList.add("magnifier");
  return magnifier;
}

/** N, L, V and H on a patch of surface that is seen from a little above, with V to the right. */
export function drawDirections(story: Explanation): SVGElement | null {
  const normal = stageVector(story, "normal");
  if (!normal || !stageVector(story, "to-light")) return null;
  const N = unit(normal);
  const right = around(stageVector(story, "to-eye") ?? N, N);
  const away = cross(N, right);
  const foreshortening = 0.25;
  const place = (v: Vector3): Point => [
    FOOT[0] + RADIUS * dot(v, right),
    FOOT[1] - RADIUS * (dot(v, N) + foreshortening * dot(v, away)),
  ];
  const parts = [
    svg("ellipse", { class: "ground", cx: FOOT[0], cy: FOOT[1], rx: RADIUS, ry: RADIUS * foreshortening }),
    svg("path", { class: "rule", d: `M${FOOT[0] - RADIUS} ${FOOT[1]} a${RADIUS} ${RADIUS} 0 0 1 ${2 * RADIUS} 0` }),
  ];
  const arrows = [
    ["to-eye", "V", "blue"],
    ["to-light", "L", "gold"],
    ["half-vector", "H", "green"],
    ["normal", "N", "ink"],
  ];
  for (const [name, letter, ink] of arrows) {
    const v = stageVector(story, name);
    if (!v) continue;
    parts.push(
      line(`plumb ${ink}`, place(v), place(minus(v, times(N, dot(v, N)))), FOOT),
      arrow(ink, place(v), letter),
    );
  }
  const directions = drawing("The directions N, L, V and H", ...parts);
  directions.classList.add("directions");
  return directions;
}

/** Two unit normals as far apart as it takes to give this pixel's length halfway between them. */
export function drawShortNormal(story: Explanation): SVGElement | null {
  const [length] = stageNumbers(story, "normal-length");
  if (!(length < 0.995)) return null;
  const across = RADIUS * Math.sqrt(1 - length * length);
  const top = FOOT[1] - RADIUS * length;
  const left: Point = [FOOT[0] - across, top];
  const right: Point = [FOOT[0] + across, top];
  return drawing(
    "The interpolated normal is short",
    svg("path", { class: "rule", d: `M${FOOT[0] - RADIUS} ${FOOT[1]} a${RADIUS} ${RADIUS} 0 0 1 ${2 * RADIUS} 0` }),
    arrow("grey", left),
    arrow("grey", right),
    line("plumb grey", left, right),
    line("bold orange", [FOOT[0], top], [FOOT[0], FOOT[1] - RADIUS]),
    arrow("violet", [FOOT[0], top]),
    svg("text", { class: "violet", x: FOOT[0], y: FOOT[1] + 18 }, `length ${spell(length)}`),
  );
}
