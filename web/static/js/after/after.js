// What the table shows once the game is over, and the controls along the bottom.

import { toast } from "../api.js";
import { button, link, openSheet } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { listenToNewGame } from "../hearing/hearing.js";
import { openLobby } from "../lobby/open.js";
import { devicesSheet } from "../sheets/devices.js";
import { isGuest, may, state } from "../state.js";
import { t } from "../words.js";

export { places } from "./places.js";
export { tonightPanel } from "./tonight.js";

/** @import { GameView } from "../page-types.js" */

/** @param {GameView} view */
export function afterwards(view) {
  const { game, rules } = view;
  const { paired } = state.device;
  const big = [
    may("rematch") && button(t("over.rematch"), rematch, { class: "primary" }),
    rules.recap && link(t("over.recap"), `/history?game=${game}`),
    may("new") && button(t("menu.new"), openLobby),
    !paired && !isGuest() && button(t("devices.pair"), () => openSheet(devicesSheet)),
  ];
  const small = [
    button(t("after.share"), () => share(view), { symbol: "photo", class: "share" }),
    link(t("menu.history"), "/history"),
  ];
  return h("div.afterwards", h("div.big", big), h("div.small", small));
}

const rematch = async () => (await send({ do: "rematch" })) && listenToNewGame();

/** @param {GameView} view */
function share(view) {
  import("./share.js").then(
    ({ savePicture }) => savePicture(view),
    () => toast(t("error.unreachable")),
  );
}
