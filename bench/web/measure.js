// Measures the built site in Chromium, from a local server: node bench/web/measure.js MODEL.glb
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { openSite, SITE } from "../../apps/web/tests/browser/site.js";

const SIZE = [640, 480];
const FRAMES = 120;
const WARM_UP_FRAMES = 30;

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** Runs in the page. It goes straight to the first figure, and notes when all its panels are drawn. */
function watchFirstFigure() {
  window.firstFigure = new Promise((resolve) => {
    addEventListener("DOMContentLoaded", () => {
      const figure = document.querySelector("[data-lesson]");
      figure.scrollIntoView({ behavior: "instant" });
      new MutationObserver(() => resolve(performance.now())).observe(figure, { attributeFilter: ["data-live"] });
    });
  });
}

/** With an empty cache. The size is that of all that the page has asked for by then, each file gzipped. */
async function loadChapter(site, name) {
  site.requests.length = 0;
  const page = await site.visit(name, { prepare: (page) => page.addInitScript(watchFirstFigure) });
  const milliseconds = await page.evaluate(() => window.firstFigure);
  const files = new Set(site.requests.map((request) => request.split(new URL(site.url).pathname)[1]));
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0);
  return { milliseconds, bytes };
}

/** Runs in each worker. */
function serveRegions(address) {
  let scene;
  self.onmessage = async ({ data: { files, settings, region } }) => {
    scene ??= (await (await import(address)).loadEngine()).open({ files });
    const picture = scene.render(settings, { region, linear: false });
    self.postMessage(picture, [picture.rgba.buffer]);
  };
}

/** Runs in the page. A frame lasts from asking two workers for its halves until it is on the canvas. */
async function orbit({ address, workerCode, name, base64, size, frames }) {
  const { joinPictures, splitRegions } = await import(address);
  const files = { [name]: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)) };
  const canvas = Object.assign(document.createElement("canvas"), { width: size[0], height: size[1] });
  document.body.replaceChildren(canvas);
  const regions = splitRegions(size, 2);
  const workers = regions.map(() => new Worker(URL.createObjectURL(new Blob([workerCode]))));

  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    const start = performance.now();
    const settings = { size, orbit: [(frame * 3) % 360, 10] };
    const parts = workers.map((worker, i) => {
      worker.postMessage({ files: frame === 0 ? files : null, settings, region: regions[i] });
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    });
    const { rgba, width } = joinPictures(await Promise.all(parts));
    canvas.getContext("2d").putImageData(new ImageData(rgba, width), 0, 0);
    times.push(performance.now() - start);
  }
  return times;
}

async function measureChapters(site) {
  const loads = [];
  for (const name of readdirSync(SITE).filter((file) => /^\d\d-.*\.html$/.test(file))) {
    const { milliseconds, bytes } = await loadChapter(site, name);
    console.log(
      `${name.padEnd(24)} live after ${milliseconds.toFixed(0).padStart(5)} ms, ${(bytes / 1e6).toFixed(2)} MB`,
    );
    loads.push(milliseconds);
  }
  console.log(`The median is ${median(loads).toFixed(0)} ms, and the slowest ${Math.max(...loads).toFixed(0)} ms.`);
}

async function measureOrbit(site, model) {
  const address = `${site.url}module/index.js`;
  const page = await site.visit("index.html");
  const times = await page.evaluate(orbit, {
    address,
    workerCode: `(${serveRegions})(${JSON.stringify(address)})`,
    name: basename(model),
    base64: readFileSync(model, "base64"),
    size: SIZE,
    frames: WARM_UP_FRAMES + FRAMES,
  });
  const turn = times.slice(WARM_UP_FRAMES);
  const rate = (1000 * FRAMES) / turn.reduce((sum, time) => sum + time);
  console.log(
    `${basename(model)} at ${SIZE.join("x")}: the first picture after ${times[0].toFixed(0)} ms, and then ` +
      `${rate.toFixed(1)} frames a second over one turn; the median frame takes ${median(turn).toFixed(1)} ms.`,
  );
}

const [model] = process.argv.slice(2);
if (!model) {
  console.error("usage: node bench/web/measure.js MODEL.glb");
  process.exit(2);
}
const site = await openSite();
try {
  await measureChapters(site);
  await measureOrbit(site, model);
} finally {
  await site.close();
}
