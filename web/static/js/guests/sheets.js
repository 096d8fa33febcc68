// What the table's own devices can do about phones: invite guests, and move to the secure address.

import { ask } from "../api.js";
import { button, sheet } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { t } from "../words.js";
import { browserWarnings, joinCodes } from "./codes.js";

/** @import { GuestView } from "../types.js" */

export function guestsSheet() {
  const { guests, unattended } = state.view;
  /** @param {GuestView} guest */
  const row = ({ name }) =>
    h("li", { key: name }, h("bdi.grow", name), button(t("guest.remove"), () => ask("/api/guests/remove", { name })));
  const leave = () => ask("/api/unattended", { on: !unattended });
  return sheet(
    t("menu.guests"),
    joinCodes(),
    guests.length > 0 && h("ul.list", guests.map(row)),
    button(t("guest.unattended"), leave, { "aria-pressed": unattended }),
    h("p.hint", t("guest.unattended-means")),
  );
}

/** The same host, since the cookie that pairs this device belongs to that. */
export function secureSheet() {
  const address = Object.assign(new URL(state.device.secure_addresses[0]), { hostname: location.hostname });
  const agent = navigator.userAgent;
  const browser = agent.includes("Firefox") ? "firefox" : /Chrome|CriOS/.test(agent) ? "chrome" : "safari";
  const onwards = h("a.button.primary", { href: address.href }, t("secure.go"));
  return sheet(t("menu.secure"), h("p", t("secure.why")), browserWarnings([browser]), onwards);
}
