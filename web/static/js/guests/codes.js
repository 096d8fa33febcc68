// The codes that the table's own screen shows, and the warning that comes before the secure address.

import { h } from "../dom.js";
import { state } from "../state.js";
import { t } from "../words.js";

/** @import { Codes } from "../page-types.js" */

/** Its address changes with its text, so that a new code is fetched. @param {keyof Codes} name */
export function code(name) {
  const text = state.codes?.[name];
  if (!text) return null;
  const version = [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1e9, 0);
  const picture = h("img.qr", { src: `/api/codes/${name}.svg?${version}`, alt: t(`code.${name}.name`) });
  const words = h("p", h("b", t(`code.${name}.name`)), h("small", t(`code.${name}.how`)));
  return h("div.code", { key: name, "data-code": name }, picture, words);
}

export const joinCodes = () => state.device.paired && !state.device.demo && h("div.codes", code("wifi"), code("join"));

/** @param {string[]} browsers */
export function browserWarnings(browsers) {
  /** @param {string} name */
  const one = (name) => h("li", h("b", t(`secure.${name}.name`)), h("q", t(`secure.${name}.says`)), t(`secure.${name}.tap`));
  return [h("p", t("secure.warns")), h("ul.browser-warnings", browsers.map(one))];
}
