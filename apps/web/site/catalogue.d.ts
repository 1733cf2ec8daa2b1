/** The engine's tables, read when the site is built, so that a page is laid out before the engine has loaded. */
declare module "virtual:catalogue" {
  export const lessons: import("../module/index.js").Lesson[];
  export const settings: import("../module/index.js").SettingInfo[];
  export const views: import("../module/index.js").View[];
  export const builtinScenes: string[];
}
