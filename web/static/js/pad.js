// Two dice in two taps. Each die has a row of its own, so that a double tap can't enter a double.

import { die } from "./art.js";
import { h, range } from "./dom.js";
import { state, update } from "./state.js";
import { rest } from "./taps.js";
import { t } from "./words.js";

export function dicePad(enter) {
  const pick = (row, face) => {
    const picked = state.pickedDice.map((earlier, at) => (at === row ? face : earlier));
    if (picked.includes(null)) return update({ pickedDice: picked });
    rest();
    update({ pickedDice: [null, null] });
    enter(picked);
  };
  const key = (row, face) => {
    const props = { "aria-label": face, "aria-pressed": state.pickedDice[row] === face, "data-quick": true };
    return h("button", { ...props, onclick: () => pick(row, face) }, die(face));
  };
  const line = (label, row) =>
    h(
      "div.faces",
      { role: "group", "aria-label": label },
      h("small", label),
      range(1, 6).map((face) => key(row, face)),
    );
  return h("div.pad", [t("deck.first-die"), t("deck.second-die")].map(line));
}
