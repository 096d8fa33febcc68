// The controls that every screen uses.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { go, state, update } from "./state.js";
import { t } from "./words.js";

export function button(label, onclick, { symbol, ...props } = {}) {
  return h("button.button", { type: "button", onclick, ...props }, symbol && icon(symbol), h("span", label));
}

export function iconButton(symbol, label, onclick, props = {}) {
  return h(
    "button.button.square",
    { type: "button", onclick, "aria-label": label, title: label, ...props },
    icon(symbol),
  );
}

/** A link within the page. It loads nothing, so the sound stays on. */
export function link(label, href, props = {}) {
  const onclick = (event) => {
    event.preventDefault();
    go(href);
  };
  return h("a.button", { href, onclick, ...props }, label);
}

export const download = (label, href) => h("a.button", { href, download: true }, icon("download"), label);

/** A row of buttons, one of which is chosen. `options` are [value, label]. */
export function segments(label, options, chosen, choose) {
  const one = ([value, text]) =>
    button(text, () => choose(value), { "aria-pressed": value === chosen, "data-quick": true });
  return h("div.segments", { role: "group", "aria-label": label }, options.map(one));
}

/** One line of text and its button. The text is kept unless `submit` resolves to true. */
export function lineForm({ label, action, longest, submit }) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const field = event.currentTarget.elements.line;
    if (await submit(field.value)) field.value = "";
  };
  const field = { name: "line", placeholder: label, "aria-label": label, maxlength: longest, required: true };
  return h("form.line", { onsubmit }, h("input", { ...field, autocomplete: "off" }), h("button.button", action));
}

export const warning = (text) => h("p.warning", { role: "alert" }, icon("warning"), h("span", text));

export const openSheet = (sheet) => update({ sheet });
export const closeSheet = () => update({ sheet: null });

export function sheet(title, ...body) {
  const head = h("div.sheet-head", h("h2", { id: "sheet-title" }, title), iconButton("close", t("close"), closeSheet));
  return h("div.sheet", { key: title }, head, body);
}

/** Only for what undo can't take back. `what` names an entry under "confirm". */
export function confirm(what, values, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  openSheet(() =>
    sheet(
      t(`confirm.${what}.title`, values),
      h("p", t(`confirm.${what}.text`, values)),
      h("div.row", button(t("cancel"), closeSheet), button(t(`confirm.${what}.yes`), agree, { class: "danger" })),
    ),
  );
}

export const toastLine = () => state.toast && h("div.toast", warning(state.toast));
