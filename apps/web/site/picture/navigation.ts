// From gestures to settings. A setting's text spells its numbers exactly, so the browser's sines cannot move a hash.
import { type Camera, type Flag, mergeSettings, type Vector3 } from "../../module/index.js";
import type { Description } from "../workers/calls.js";
import { add, around, axesOf, clamp, cross, DEGREE, dot, elevation, length, minus } from "./vectors.js";
import { numbersOf, type Point, tidied, times, unit } from "./vectors.js";

const HIGHEST = 89;
const LIGHT_SETTINGS = ["sun", "point-light", "spot-light"];
/** The key light of renderer/default_rig.hpp, which a test compares. */
const KEY_LIGHT = "-0.5,0.7,0.5,2:color=1,0.97,0.92";

const inHalfTurns = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);
const toTenths = (degrees: number): number => Math.round(degrees * 10) / 10;

/** The value of `orbit` that is this many degrees on from `from`, and stops short of the poles. */
export function orbited(resting: Camera, from: string, [right, up]: Point): Point {
  const [oldRight, oldUp = 0] = numbersOf(from);
  const height = elevation(minus(resting.eye, resting.target), axesOf(resting).pole);
  return [toTenths(inHalfTurns(oldRight + right)), toTenths(clamp(oldUp + up, -HIGHEST - height, HIGHEST - height))];
}

/** Scales the eye's distance, and slides the view by shares of the picture's height along the axes of `seen`. */
export function moved(resting: Camera, seen: Camera, factor: number, [x, y]: Point): Camera {
  const arm = times(minus(resting.eye, resting.target), factor);
  const distance = length(arm);
  if (distance < 1e-9 * length(resting.target) || distance < 1e-18 || distance > 1e20) return resting;
  const { right, above } = axesOf(seen);
  const height = 2 * distance * Math.tan((resting.fov * DEGREE) / 2);
  const target = add(resting.target, times(add(times(right, x), times(above, y)), height));
  return { ...resting, target, eye: add(target, arm) };
}

export function cameraFlags({ eye, target, up, fov, projection }: Camera): Flag[] {
  const distance = length(minus(eye, target));
  const place = { eye: tidied(eye, distance), target: tidied(target, distance), up: tidied(up, 1) };
  return mergeSettings(place, { fov: Number(fov.toPrecision(5)) }, projection === "orthographic" ? { projection } : {});
}

function swung(arm: Vector3, pole: Vector3, [right, up]: Point): Vector3 {
  const out = around(arm, pole);
  const turned = add(times(out, Math.cos(right * DEGREE)), times(cross(pole, out), Math.sin(right * DEGREE)));
  const height = clamp(elevation(arm, pole) + up, -HIGHEST, HIGHEST) * DEGREE;
  return times(add(times(turned, Math.cos(height)), times(pole, Math.sin(height))), length(arm));
}

const isSet = (text: string | undefined): boolean => Boolean(text) && text !== "auto";

/** The default rig has no setting to move, so its lights are named. */
function namedRig(values: Record<string, string>): Record<string, string> {
  const rig = values["default-rig"];
  const sources = rig === "on" ? LIGHT_SETTINGS : [...LIGHT_SETTINGS, "env", "ambient", "hemisphere"];
  if (rig === "off" || sources.some((name) => isSet(values[name]))) return {};
  const env = isSet(values["env"]) ? values["env"] : "studio";
  return { sun: KEY_LIGHT, env, ...(rig === "on" && { "default-rig": "off" }) };
}

export interface MovedLight {
  flags: Flag[];
  /** Towards the light: to the camera's right, above it and behind it. */
  bearing: Vector3;
}

/** Swings the first light about the target by these degrees, or if there is none, the environment. */
export function swingLight({ values, camera }: Description, degrees: Point): MovedLight {
  const { right, above, back, pole } = axesOf(camera);
  const rig = namedRig(values);
  const lights = { ...values, ...rig };
  const name = LIGHT_SETTINGS.find((each) => isSet(lights[each]));
  if (!name) {
    const turn = toTenths(inHalfTurns(Number(values["env-rotation"]) + degrees[0]));
    return { flags: [["env-rotation", String(turn)]], bearing: [Math.sin(turn * DEGREE), 0, Math.cos(turn * DEGREE)] };
  }
  const [first, ...others] = lights[name].split(";");
  const [numbers, ...options] = first.split(":");
  const [x, y, z, ...rest] = numbersOf(numbers);
  const centre: Vector3 = name === "sun" ? [0, 0, 0] : camera.target;
  const arm = minus([x, y, z], centre);
  if (length(arm) === 0) return { flags: [], bearing: [0, 0, 1] };

  const newArm = swung(arm, pole, degrees);
  if (name === "spot-light") {
    // It stays aimed at the same place.
    const beam = times(unit([rest[0], rest[1], rest[2]]), length(arm));
    rest.splice(0, 3, ...tidied(unit(minus(add(arm, beam), newArm)), 1));
  }
  const text = [[...tidied(add(centre, newArm), length(arm)), ...rest].join(), ...options].join(":");
  const list = [text, ...others].map((light): Flag => [name, light]);
  const towards = unit(newArm);
  return { flags: mergeSettings(rig, list), bearing: [dot(towards, right), dot(towards, above), dot(towards, back)] };
}
