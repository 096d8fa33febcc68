// The bar along the top of every screen.

import { die, icon } from "./art.js";
import { toggleSound } from "./caller.js";
import { iconButton, link, openSheet } from "./controls.js";
import { h } from "./dom.js";
import { microphoneSign } from "./hearing/hearing.js";
import { sheetOnDemand } from "./on-demand.js";
import { state } from "./state.js";
import { t } from "./words.js";

const withMenu = sheetOnDemand(() => import("./sheets/menu.js"));
const openMenu = () => openSheet(() => withMenu(({ menuSheet }) => menuSheet()));
export const openRules = () => openSheet(() => withMenu(({ rulesSheet }) => rulesSheet()));

export function bar(...middle) {
  const sound = { class: "sound", "aria-pressed": state.sound };
  return h(
    "header.bar",
    h("span.brand", { "aria-hidden": true }, die(2), die(1)),
    middle,
    microphoneSign(),
    iconButton(state.sound ? "sound" : "muted", t("bar.sound"), toggleSound, sound),
    iconButton("menu", t("menu.title"), openMenu),
  );
}

/** A screen that may scroll. `back` is where its back button leads, if it has one. */
export function page(title, back, ...body) {
  const way = back && link([icon("back"), t("back")], back);
  return h("div.page", { key: title }, bar(h("h1", title), way), h("main", body));
}
