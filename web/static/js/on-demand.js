// Scripts and styles that only one screen needs are fetched when it opens, which keeps the first load small.

import { button, sheet, warning } from "./controls.js";
import { h } from "./dom.js";
import { update } from "./state.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} name of a file in css/ */
function loadStyle(name) {
  const add = () =>
    new Promise((onload, onerror) =>
      document.head.append(h("link", { rel: "stylesheet", href: `/static/css/${name}.css`, onload, onerror })),
    );
  if (!styles.has(name)) styles.set(name, add());
  return styles.get(name);
}

/**
 * Gives a function that draws with the module, and draws `meanwhile` until the module and its styles have come.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {string[]} styleNames
 * @returns {(draw: (module: Module) => Child, meanwhile?: (failure: Child) => Child) => Child}
 */
export function onDemand(load, ...styleNames) {
  /** @type {Module | undefined} */
  let module;
  let [started, failed] = [false, false];

  async function start() {
    started = true;
    try {
      [module] = await Promise.all([load(), ...styleNames.map(loadStyle)]);
    } catch {
      failed = true; // a browser remembers a failed import until the page is loaded again
    }
    update();
  }

  return (draw, meanwhile = (failure) => failure) => {
    if (!started) start();
    if (module) return draw(module);
    return meanwhile(failed && h("div.row", warning(t("error.unreachable")), button(t("reload"), reload)));
  };
}

/**
 * The same for a sheet. It opens at the tap, or on slow Wi-Fi the next tap would land on the game behind it.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {string[]} styleNames
 * @returns {(draw: (module: Module) => Child) => Child}
 */
export function sheetOnDemand(load, ...styleNames) {
  const withModule = onDemand(load, ...styleNames);
  const progress = () => h("progress", { "aria-labelledby": "sheet-title" });
  return (draw) => withModule(draw, (failure) => sheet(t("loading"), failure || progress()));
}

const reload = () => location.reload();
