import "../styles/playground.css";
import { builtinScenes } from "virtual:catalogue";
import type { Camera } from "../../module/index.js";
import { LightDial } from "../controls/light_dial.js";
import { html, messageOf } from "../dom.js";
import { cameraFlags, moved, orbited, swingLight } from "../picture/navigation.js";
import { Screen, type Steering } from "../picture/screen.js";
import type { Point } from "../picture/vectors.js";
import { Story } from "../story/story.js";
import { readAddress, writeAddress } from "./address.js";
import { chosenFiles, download, droppedFiles, scenesAmong } from "./files.js";
import { SettingsPanel } from "./settings_panel.js";
import { type Result, Studio } from "./studio.js";

const MS_BEFORE_OFFERING_STOP = 1500;

function byId<Kind extends HTMLElement = HTMLButtonElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

const sceneList = byId<HTMLSelectElement>("scene");
const fileInput = byId<HTMLInputElement>("files");
const needsResult = ["save", "copy-link", "copy-command"].map((id) => byId(id));
let stopTimer: number | undefined;
/** What gestures have done since the last result, which does not know of it yet. */
let pending: { camera?: Camera; light: Point } = { light: [0, 0] };

const steering: Steering = {
  orbit(degrees, motion) {
    if (!studio.result) return;
    const { restingCamera, values } = studio.result.description;
    const from = studio.state.flags.findLast(([name]) => name === "orbit")?.[1] ?? values["orbit"];
    // The end of any drag comes here, with no angle.
    const isEnd = degrees[0] === 0 && degrees[1] === 0;
    studio.change(isEnd ? [] : [["orbit", orbited(restingCamera, from, degrees).join()]], motion);
  },
  moveLight([right, up], motion) {
    if (!studio.result) return;
    pending.light = [pending.light[0] + right, pending.light[1] + up];
    const { flags, bearing } = swingLight(studio.result.description, pending.light);
    dial.show(bearing);
    studio.change(flags, motion);
  },
  travel(factor, slide, motion) {
    if (!studio.result) return;
    const { restingCamera, camera } = studio.result.description;
    pending.camera = moved(pending.camera ?? restingCamera, camera, factor, slide);
    studio.change(cameraFlags(pending.camera), motion);
  },
  pick(pixel) {
    studio.pick(pixel);
    showPick();
  },
};

const screen = new Screen("The picture", steering);
const dial = new LightDial(steering.moveLight);
const story = new Story(
  () => steering.pick(null),
  (view) => studio.change(Object.entries({ view, legend: "off" }), "done"),
);
const panel = new SettingsPanel(byId("settings"), byId("search"), (name, value, motion) => {
  if (value === null) studio.forget((each) => each === name);
  else studio.change([[name, value]], motion);
});

function showPick(): void {
  screen.mark(studio.picked);
  if (!studio.picked) story.hide();
}

function showSettings(): void {
  const { state, result } = studio;
  if (result) panel.show(state.flags, result.description, [...state.files.keys()]);
}

function showBusy(isBusy: boolean): void {
  clearTimeout(stopTimer);
  byId("stop").hidden = true;
  byId("picture").ariaBusy = String(isBusy);
  if (isBusy) stopTimer = window.setTimeout(() => (byId("stop").hidden = false), MS_BEFORE_OFFERING_STOP);
}

function showResult({ state, description, picture, hash, command }: Result): void {
  pending = { light: [0, 0] };
  screen.show(picture, false);
  dial.show(swingLight(description, [0, 0]).bearing);
  showBusy(false);
  showPick();
  showSettings();
  const scenes = new Set([...scenesAmong(state.files), ...builtinScenes, state.scene]);
  sceneList.replaceChildren(...[...scenes].map((value) => html("option", { value }, value)));
  sceneList.value = state.scene;
  byId("hash").textContent = hash;
  byId("command").textContent = command;
  byId("status").textContent = `${picture.width} × ${picture.height}, ${Math.ceil(picture.milliseconds)} ms`;
  const warnings = new Set([...description.warnings, ...picture.warnings]);
  byId("warnings").replaceChildren(...[...warnings].map((warning) => html("li", {}, warning)));
  byId("save-scene").hidden = description.text === null;
  for (const each of needsResult) each.disabled = false;
  // A link that waits for its file stays in the address bar.
  if (!studio.awaited) history.replaceState(null, "", writeAddress(state));
}

function tell(message: string): void {
  byId("message").textContent = message;
  if (message && !studio.result) showBusy(false);
}

const studio: Studio = new Studio({
  began() {
    byId("hash").textContent = "";
    byId("status").textContent = "Drawing…";
    for (const each of needsResult) each.disabled = true;
    showBusy(true);
    showSettings();
  },
  drafted(picture) {
    screen.show(picture, true);
    showBusy(true);
  },
  finished: showResult,
  explained: (explanation, picture) => story.show(explanation, picture),
  tell,
});

/** Runs `act` on the last result at a click, and reports what it throws. */
function onClick(id: string, act: (result: Result) => Promise<void> | void): void {
  byId(id).addEventListener("click", async () => {
    try {
      if (studio.result) await act(studio.result);
    } catch (error) {
      tell(messageOf(error));
    }
  });
}

function onCopy(id: string, textOf: (result: Result) => string): void {
  const label = byId(id).textContent;
  // Browsers keep the clipboard from pages that come over plain HTTP.
  byId(id).hidden = !isSecureContext;
  onClick(id, async (result) => {
    await navigator.clipboard.writeText(textOf(result));
    byId(id).textContent = "Copied";
    setTimeout(() => (byId(id).textContent = label), 1500);
  });
}

const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

onCopy("copy-link", ({ state }) => new URL(writeAddress(state), location.href).href);
onCopy("copy-command", ({ command }) => command);
onClick("save", async (result) => {
  const name = lastPart(result.state.scene).replace(/^builtin:|:.*|\.\w+$/g, "");
  download(`${name}.png`, new Blob([await studio.png(result)], { type: "image/png" }));
});
onClick("save-scene", ({ state, description }) => download(lastPart(state.scene), new Blob([description.text ?? ""])));
byId("stop").addEventListener("click", () => studio.stop());
byId("reset").addEventListener("click", () => studio.forget((name) => name !== "size"));
byId("open").addEventListener("click", () => fileInput.click());
sceneList.addEventListener("change", () => studio.open(sceneList.value));
fileInput.addEventListener("change", () => {
  const files = chosenFiles(fileInput.files ?? []);
  // Choosing the same file again is then a change too.
  fileInput.value = "";
  if (files.size > 0) studio.receive(files);
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  try {
    const files = await droppedFiles(event.dataTransfer);
    if (files.size > 0) studio.receive(files);
    else tell("There was no file in what you dropped.");
  } catch (error) {
    tell(`What you dropped could not be read: ${messageOf(error)}`);
  }
});
addEventListener("hashchange", () => studio.follow(readAddress(location.hash)));

byId("picture").append(screen.element);
byId("under").prepend(dial.element);
byId("story").append(story.element);
studio.follow(readAddress(location.hash));
