// Picking the camera: a phone's page, one of this computer's, or a stream.

import { button, warning } from "../../controls.js";
import { h } from "../../dom.js";
import { browserWarnings, code } from "../../guests/codes.js";
import { state, update } from "../../state.js";
import { t } from "../../words.js";
import { take } from "./status.js";

/** @import { Cameras, Status } from "./types.js" */

let askingAddress = false;

/** @param {Status} status */
export function cameraChoice({ cameras, picture }) {
  if (state.device.demo) return h("p", t("setup.camera.demo"));
  const streaming = askingAddress || cameras.kind === "stream";
  return [
    h("div.sources", { role: "group", "aria-label": t("setup.camera.name") }, choices(cameras, streaming)),
    streaming ? addressForm(cameras) : cameras.kind === "page" && (picture ? code("camera") : phoneCode()),
    cameras.by_flag && h("p.hint", t("setup.camera.by-flag")),
  ];
}

export const phoneCode = () => [code("camera"), browserWarnings(["safari", "chrome"])];

/**
 * @param {Cameras} cameras
 * @param {boolean} streaming
 */
function choices({ kind, name, in_use, listed }, streaming) {
  /** @type {(label: string, source: string, chosen: boolean) => HTMLElement} */
  const choice = (label, source, chosen) => {
    const pick = () => {
      askingAddress = false;
      take({ do: "camera", source });
    };
    return button(label, pick, { "aria-pressed": chosen && !streaming });
  };
  const askAddress = () => {
    askingAddress = true;
    update();
  };
  return [
    kind === "file" && button(name, null, { "aria-pressed": !streaming }),
    choice(t("setup.camera.phone"), "page", kind === "page"),
    listed.map((camera) => choice(camera.name, camera.source, camera.source === in_use)),
    listed.length === 0 && choice(t("setup.camera.find"), "auto", kind === "auto"),
    button(t("setup.camera.network"), askAddress, { "aria-pressed": streaming }),
    choice(t("camera.none.name"), "none", kind === "none"),
  ];
}

/** @param {Cameras} cameras */
function addressForm({ kind, name }) {
  const field = {
    name: "address",
    "aria-label": t("setup.camera.address"),
    placeholder: "http://192.168.1.23:8080/video",
    inputmode: "url",
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
    required: true,
  };
  /** @param {string} part @param {string} type */
  const login = (part, type) => {
    const label = t(`setup.camera.login-${part}`);
    return h("input", { key: part, name: part, type, placeholder: label, "aria-label": label, autocapitalize: "none", autocomplete: "off" });
  };
  return [
    h("p", kind === "stream" ? t("setup.camera.stream", { name }) : t("setup.camera.app")),
    h(
      "form.address-form",
      { onsubmit: connect },
      h("input", field),
      h("div.line", login("name", "text"), login("password", "password"), h("button.button", t("setup.camera.connect"))),
    ),
    warning(t("setup.camera.open-stream")),
  ];
}

/**
 * The password leaves the screen as soon as it is taken.
 * @param {SubmitEvent} event
 */
async function connect(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  const { address, ...login } = Object.fromEntries(new FormData(form));
  if (await take({ do: "stream", source: address, ...login })) form.reset();
}
