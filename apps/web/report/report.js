// The script of the report that `tessera test` and `tessera diff --html` write. The build puts it into the program as
// it is, so it is JavaScript with its types in comments.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {"slider" | "blink" | "difference" | "a" | "b"} Mode */
/**
 * @typedef {object} Pair
 * @property {HTMLImageElement | null} a
 * @property {HTMLImageElement | null} b
 * @property {HTMLImageElement | null} difference
 * @property {HTMLImageElement | null} thumbnail Only where there is neither A nor B.
 * @property {Point | null} worst
 * @property {boolean} isPreview
 */

const BLINK_MS = 450;
const MOST_ZOOM = 128;
const GRID_ZOOM = 12;
/** @type {Record<string, Mode>} */
const MODE_KEYS = { s: "slider", b: "blink", d: "difference", 1: "a", 2: "b" };

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} root
 * @returns {T[]}
 */
const all = (selector, kind, root = document) =>
  [...root.querySelectorAll(selector)].flatMap((element) => (element instanceof kind ? [element] : []));
/** @param {string} id */
const byId = (id) => all(`#${id}`, HTMLElement)[0];
/** @param {HTMLElement} entry */
const linkOf = (entry) => all("a", HTMLAnchorElement, entry)[0];
/** @param {HTMLElement} entry */
const nameOf = (entry) => entry.querySelector(".name")?.textContent ?? "";
/** @param {HTMLElement} entry */
const contentOf = (entry) => all("template", HTMLTemplateElement, entry)[0].content;
/** @param {HTMLElement} entry */
const textOf = (entry) => contentOf(entry).textContent ?? "";

const sides = { a: document.body.dataset.a ?? "A", b: document.body.dataset.b ?? "B" };
const entries = all("#index > li", HTMLElement);
const [filter] = all("#filter", HTMLInputElement);
const standings = all("#filters [type=checkbox]", HTMLInputElement);
const [split] = all("#split", HTMLInputElement);
const [canvas] = all("#canvas", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {HTMLElement | undefined} */
let opened;
/** @type {Pair} */
let pair = { a: null, b: null, difference: null, thumbnail: null, worst: null, isPreview: false };
/** @type {Mode} */
let chosenMode = "slider";
let blinksOnB = false;
/** The point of the picture in the middle of the canvas, and how many of the canvas's pixels make one of its own. */
const view = { x: 0, y: 0, zoom: 1 };
/** @type {Point | null} */
let probed = null;

// The index.

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const wanted = standings.filter((box) => box.checked).map((box) => box.value);
  for (const entry of entries) {
    const text = `${linkOf(entry).textContent} ${textOf(entry)}`.toLowerCase();
    entry.hidden = !wanted.includes(entry.dataset.standing ?? "") || !words.every((word) => text.includes(word));
  }
  byId("count").textContent = `${listed().length} of ${entries.length}, worst first`;
}

const listed = () => entries.filter((entry) => !entry.hidden);

/**
 * Opens the next entry, or in the index moves the focus to it.
 * @param {number} step
 */
function advance(step) {
  const list = listed();
  const now = list.findIndex((entry) => (opened ? entry === opened : entry.contains(document.activeElement)));
  const next = list[Math.max(0, Math.min(now + step, list.length - 1))];
  if (!next) return;
  if (!opened) return linkOf(next).focus();
  location.replace(linkOf(next).hash);
  followAddress();
}

/** The address names the open entry, so that a link to it can be passed on. */
async function followAddress() {
  const last = opened;
  const entry = entries.find((one) => linkOf(one).hash === location.hash);
  if (entry === last) return;
  opened = entry;
  byId("detail").hidden = !entry;
  byId("index").inert = byId("filters").inert = Boolean(entry);
  if (!entry) return last && linkOf(last).focus();

  byId("detail").ariaBusy = "true";
  byId("name").textContent = nameOf(entry);
  byId("place").textContent =
    `${entry.querySelector(".status")?.textContent}, ${listed().indexOf(entry) + 1} of ${listed().length}`;
  byId("text").replaceChildren(...textOf(entry).split("\n").map(lineElement));
  const loaded = await loadPair(entry);
  if (opened !== entry) return;
  pair = loaded;
  probed = pair.worst;
  fit();
  draw();
  byId("detail").ariaBusy = "false";
}

/** @param {string} line */
function lineElement(line) {
  const className = line.startsWith("  ") ? "fact" : "";
  return Object.assign(document.createElement("div"), { className, textContent: className ? line.slice(2) : line });
}

/**
 * @param {HTMLElement} entry
 * @returns {Promise<Pair>}
 */
async function loadPair(entry) {
  /** @type {(role: string, root: ParentNode) => Promise<HTMLImageElement | null>} */
  const load = async (role, root) => {
    const source = root.querySelector(`img.${role}`)?.getAttribute("src");
    if (!source) return null;
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    return image;
  };
  const [a, b, difference] = await Promise.all(["a", "b", "difference"].map((role) => load(role, contentOf(entry))));
  const worst = entry.dataset.worst?.split(",").map(Number);
  return {
    a,
    b,
    difference,
    thumbnail: a || b ? null : await load("thumbnail", entry),
    worst: worst ? { x: worst[0], y: worst[1] } : null,
    isPreview: "preview" in entry.dataset,
  };
}

// The pictures.

/** @param {Mode} mode */
const canShow = (mode) => Boolean(mode === "slider" || mode === "blink" ? pair.a && pair.b : pair[mode]);

/** The chosen mode outlasts an entry that cannot show it. */
const shownMode = () => /** @type {Mode[]} */ ([chosenMode, "slider", "a", "b"]).find(canShow);

function pictureSize() {
  const images = [pair.a, pair.b, pair.thumbnail];
  return {
    x: Math.max(1, ...images.map((image) => image?.width ?? 0)),
    y: Math.max(1, ...images.map((image) => image?.height ?? 0)),
  };
}

/** Whole zooms keep all pixels the same size. */
function fittingZoom() {
  const size = pictureSize();
  const zoom = Math.min(canvas.width / size.x, canvas.height / size.y, pair.thumbnail ? 2 : MOST_ZOOM);
  return zoom < 1 ? zoom : Math.floor(zoom);
}

function fit() {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  Object.assign(view, { x: pictureSize().x / 2, y: pictureSize().y / 2, zoom: fittingZoom() });
}

/** Where the picture's top left corner lies on the canvas. */
const corner = () => ({
  x: Math.round(canvas.width / 2 - view.x * view.zoom),
  y: Math.round(canvas.height / 2 - view.y * view.zoom),
});

/** @param {MouseEvent} event */
const pointUnder = (event) => ({
  x: (event.offsetX * devicePixelRatio - corner().x) / view.zoom,
  y: (event.offsetY * devicePixelRatio - corner().y) / view.zoom,
});

/**
 * @param {number} factor
 * @param {Point} still The point of the picture that stays where it is.
 */
function zoomBy(factor, still = view) {
  const zoom = Math.max(Math.min(fittingZoom(), 1), Math.min(view.zoom * factor, MOST_ZOOM));
  const ratio = view.zoom / zoom;
  Object.assign(view, { x: still.x + (view.x - still.x) * ratio, y: still.y + (view.y - still.y) * ratio, zoom });
}

/** @type {(right: number, down: number) => void} */
function moveBy(right, down) {
  view.x = Math.max(0, Math.min(view.x + right / view.zoom, pictureSize().x));
  view.y = Math.max(0, Math.min(view.y + down / view.zoom, pictureSize().y));
}

function showWorst() {
  if (!pair.worst) return;
  probed = pair.worst;
  Object.assign(view, { x: pair.worst.x + 0.5, y: pair.worst.y + 0.5, zoom: Math.max(view.zoom, 32) });
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function scratchPen(width, height) {
  const scratch = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (scratch.getContext("2d", { willReadFrequently: true }));
}

function checkerboard() {
  const tile = scratchPen(16, 16);
  tile.fillStyle = "#777";
  tile.fillRect(0, 0, 16, 16);
  tile.fillStyle = "#999";
  tile.fillRect(0, 0, 8, 8);
  tile.fillRect(8, 8, 8, 8);
  return pen.createPattern(tile.canvas, "repeat") ?? "#888";
}

/** @type {(image: HTMLImageElement | null, left?: number, right?: number) => void} */
function paint(image, left = 0, right = canvas.width) {
  if (!image) return;
  /** @type {[number, number, number, number]} */
  const place = [corner().x, corner().y, image.width * view.zoom, image.height * view.zoom];
  pen.save();
  pen.beginPath();
  pen.rect(left, 0, right - left, canvas.height);
  pen.clip();
  pen.fillStyle = checkerboard();
  pen.fillRect(...place);
  pen.imageSmoothingEnabled = view.zoom < 1;
  pen.drawImage(image, ...place);
  pen.restore();
}

function drawMarks() {
  const { x, y } = corner();
  if (view.zoom >= GRID_ZOOM) {
    pen.fillStyle = "#0004";
    for (let at = x % view.zoom; at < canvas.width; at += view.zoom) pen.fillRect(Math.round(at), 0, 1, canvas.height);
    for (let at = y % view.zoom; at < canvas.height; at += view.zoom) pen.fillRect(0, Math.round(at), canvas.width, 1);
  }
  if (!pair.worst) return;
  const radius = Math.max(12 * devicePixelRatio, view.zoom);
  pen.strokeStyle = "#0ff";
  pen.lineWidth = 2 * devicePixelRatio;
  pen.beginPath();
  pen.arc(x + (pair.worst.x + 0.5) * view.zoom, y + (pair.worst.y + 0.5) * view.zoom, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @type {(side: "a" | "b", pixel: Point) => string} */
function valueLine(side, { x, y }) {
  const image = pair[side];
  if (!image || x < 0 || y < 0 || x >= image.width || y >= image.height) return "";
  const sample = scratchPen(1, 1);
  sample.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  const rgba = sample.getImageData(0, 0, 1, 1).data;
  // A canvas multiplies colours by their alpha, which rounds them.
  const doubt = pair.isPreview ? " in the preview" : rgba[3] < 255 ? " roughly" : "";
  return `\n${sides[side].padEnd(7)} ${rgba.join(",")}${doubt}`;
}

function draw() {
  const mode = shownMode();
  const labels = ["", ""];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  if (mode === "slider") {
    const seam = Math.round((canvas.width * split.valueAsNumber) / 100);
    paint(pair.a, 0, seam);
    paint(pair.b, seam);
    pen.fillStyle = "#fff";
    pen.fillRect(seam, 0, 1, canvas.height);
    labels.splice(0, 2, sides.a, sides.b);
  } else if (mode) {
    const which = mode !== "blink" ? mode : blinksOnB ? "b" : "a";
    paint(pair[which]);
    labels[0] = which === "difference" ? which : sides[which];
  } else {
    paint(pair.thumbnail);
    labels[0] = pair.thumbnail ? "The report keeps only a thumbnail of what passed." : "There is no picture.";
  }
  if (mode) drawMarks();

  [byId("left-label").textContent, byId("right-label").textContent] = labels;
  split.hidden = mode !== "slider";
  byId("zoom").textContent = `${Math.round(100 * view.zoom)}%`;
  byId("worst").toggleAttribute("disabled", !pair.worst);
  const values = probed ? valueLine("a", probed) + valueLine("b", probed) : "";
  byId("probe").textContent = values && `pixel   ${probed?.x},${probed?.y}${values}`;
  for (const button of all("#modes button", HTMLButtonElement)) {
    const own = MODE_KEYS[button.dataset.key ?? ""];
    button.disabled = !canShow(own);
    button.ariaPressed = String(own === mode);
  }
}

// Keys, buttons and the mouse.

/** @type {Record<string, () => unknown>} */
const INDEX_KEYS = {
  j: () => advance(1),
  k: () => advance(-1),
  "/": () => filter.focus(),
};

/** @type {Record<string, () => unknown>} */
const DETAIL_KEYS = {
  ...Object.fromEntries(Object.entries(MODE_KEYS).map(([key, mode]) => [key, () => (chosenMode = mode)])),
  j: INDEX_KEYS.j,
  k: INDEX_KEYS.k,
  Escape: () => ((location.hash = "#/"), followAddress()),
  "+": () => zoomBy(2, probed ? { x: probed.x + 0.5, y: probed.y + 0.5 } : view),
  "=": () => DETAIL_KEYS["+"](),
  "-": () => zoomBy(0.5),
  0: fit,
  w: showWorst,
  ArrowLeft: () => moveBy(-64, 0),
  ArrowRight: () => moveBy(64, 0),
  ArrowUp: () => moveBy(0, -64),
  ArrowDown: () => moveBy(0, 64),
};

/**
 * Returns whether the key has a meaning here.
 * @param {string} key
 */
function press(key) {
  const action = (opened ? DETAIL_KEYS : INDEX_KEYS)[key.length === 1 ? key.toLowerCase() : key];
  if (action === undefined) return false;
  action();
  if (opened) draw();
  return true;
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === filter) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    advance(1);
    event.preventDefault();
  } else if (!(event.target === split && event.key.startsWith("Arrow")) && press(event.key)) {
    event.preventDefault();
  }
});
for (const button of all("button[data-key]", HTMLElement)) button.onclick = () => press(button.dataset.key ?? "");

/** @param {PointerEvent} event */
canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
/** @param {PointerEvent} event */
canvas.onpointermove = (event) => {
  if (event.buttons) moveBy(-event.movementX * devicePixelRatio, -event.movementY * devicePixelRatio);
  probed = { x: Math.floor(pointUnder(event).x), y: Math.floor(pointUnder(event).y) };
  draw();
};
/** @param {WheelEvent} event */
canvas.onwheel = (event) => {
  event.preventDefault();
  zoomBy(2 ** Math.max(-1, Math.min(-event.deltaY / 200, 1)), pointUnder(event));
  draw();
};
split.oninput = draw;
byId("filters").oninput = applyFilter;
addEventListener("hashchange", followAddress);
addEventListener("resize", () => press("0"));
setInterval(() => {
  blinksOnB = !blinksOnB;
  if (opened && shownMode() === "blink") draw();
}, BLINK_MS);

byId("side-a").textContent = sides.a;
byId("side-b").textContent = sides.b;
for (const entry of entries) linkOf(entry).href = `#/${encodeURIComponent(nameOf(entry)).replaceAll("%2F", "/")}`;
applyFilter();
followAddress();
