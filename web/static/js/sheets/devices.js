// Finding the table, and pairing with it.

import { ask, refresh } from "../api.js";
import { button, confirm, openSheet, sheet, warning } from "../controls.js";
import { h } from "../dom.js";
import { beforeDrawing, state, update } from "../state.js";
import { t } from "../words.js";

const POLL = 1000; // milliseconds
let devices = null;
let listedAt = -Infinity;
let asked = false;
let waiting = false;
let toldItsKind = false;

// A link that works leads elsewhere, so the page is at one only if it is out of date.
const [, oldLink] = location.pathname.match(/^\/(pair|join|camera)\//) ?? [];
if (oldLink) {
  history.replaceState(null, "", "/");
  openSheet(oldLinkSheet);
}

function oldLinkSheet() {
  const advice = oldLink === "pair" ? [h("p", t("devices.old-link-advice")), pairing()] : h("p", t("devices.old-code"));
  return sheet(t("devices.old-link"), advice);
}

beforeDrawing(() => {
  if (state.device?.asking && !waiting) waitForTheButtons();
  if (state.device?.label?.startsWith("Macintosh") && navigator.maxTouchPoints > 1 && !toldItsKind) {
    toldItsKind = true;
    ask("/api/devices/kind", { kind: "iPad" });
  }
});

export function devicesSheet() {
  if (!state.device.paired) return sheet(t("menu.devices"), pairing(), address());
  const steps = ["open", "tap", "hold"].map((step) => h("li", t(`devices.step.${step}`)));
  const byLink = h("p.hint", t("devices.by-link"));
  const another = [h("h3", t("devices.another")), state.device.buttons && h("ol.numbered", steps), byLink];
  return sheet(t("menu.devices"), pairedDevices(), another, address());
}

export function address() {
  const lines = state.device.addresses.map((one) => h("b", one));
  return h("div.address", h("img.qr", { src: "/api/qr.svg", alt: t("devices.qr") }), h("p", t("devices.open"), lines));
}

export function pairing() {
  const { asking, buttons, others_asking: others } = state.device;
  if (!buttons) return h("p", t("devices.no-buttons"));
  if (asking)
    return [h("p.callout", { role: "status" }, t("devices.hold")), others > 0 && warning(t("devices.others"))];
  return [
    h("p", t("devices.unpaired")),
    asked && warning(t("devices.lapsed")),
    button(t("devices.pair"), askToPair, { class: "primary" }),
  ];
}

const askToPair = async () => (await ask("/api/pair", {})) && refresh("device");

async function waitForTheButtons() {
  waiting = true;
  while (state.device.asking) {
    await new Promise((resolve) => setTimeout(resolve, POLL));
    await refresh("device");
  }
  [waiting, asked] = [false, state.device.roles.length === 1];
  update(asked ? {} : { sheet: null });
}

function pairedDevices() {
  if (performance.now() - listedAt > 5 * POLL) list("/api/devices");
  const row = ({ id, label }) => {
    const revoke = () => confirm("revoke", { label }, () => list("/api/devices/revoke", { id }));
    const own = id === state.device.id && h("small", t("devices.this"));
    return h("li", { key: id }, h("span.grow", label, own), button(t("devices.revoke"), revoke));
  };
  return [
    h("p", t(state.device.local ? "devices.local" : "devices.paired")),
    devices && (devices.length ? h("ul.list", devices.map(row)) : h("p.hint", t("devices.none"))),
  ];
}

async function list(path, body) {
  listedAt = performance.now();
  devices = (await ask(path, body))?.devices ?? devices;
  setTimeout(update, 5 * POLL); // an open sheet then asks again, and so shows a device that has just paired
  await refresh("device");
}
