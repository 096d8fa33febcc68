// Test rolls: what a person taps, against what the camera read.

import { ask } from "../../api.js";
import { dice } from "../../art.js";
import { button, iconButton, segments, warning } from "../../controls.js";
import { classes, h } from "../../dom.js";
import { dicePad } from "../../pad.js";
import { state, update } from "../../state.js";
import { t } from "../../words.js";
import { take } from "./status.js";

/** @import { CheckedRoll, Status } from "./types.js" */

/**
 * @param {Status} status
 * @param {boolean} done
 */
export function testRolls({ seen_from, rolls, objection, untried_pairs }, done) {
  const sides = ["below", "above"].map((side) => [side, t(`setup.${side}`)]);
  const [face] = untried_pairs;
  const next = face ? t("setup.rolls.untried", { face, opposite: 7 - face }) : t("setup.rolls.more");
  return [
    segments(t("setup.side"), sides, seen_from, (/** @type {string} */ side) => take({ do: "side", side })),
    state.device.demo && demoCup(),
    dicePad((/** @type {number[]} */ faces) => take({ do: "test-roll", dice: faces })),
    objection && warning(t(`setup.objection.${objection.kind}`, objection)),
    rolls.length > 0 && [
      !done && !objection && h("p", next),
      h("ol.list.findings", rolls.map(finding).reverse()),
      button(t("setup.do.clear-tests"), () => take({ do: "clear-tests" }), { class: "quiet" }),
    ],
  ];
}

/** @type {number[] | undefined} what the demo's latest test roll has on top */
let onTop;

function demoCup() {
  async function shake() {
    onTop = undefined;
    update();
    if (await ask("/api/demo", { do: "shake" })) onTop = (await ask("/api/demo/peek"))?.dice;
    update();
  }
  return h("div.test-cup", button(t("demo.shake"), shake, { symbol: "cup" }), onTop && [t("demo.on-top"), dice(onTop)]);
}

/** @param {CheckedRoll} roll */
function finding({ number, dice: faces, finding }) {
  return h(
    "li",
    { key: number, class: classes({ done: finding === "right" }) },
    dice(faces),
    h("span.grow", t(`finding.${finding}`)),
    iconButton("close", t("setup.do.drop-test"), () => take({ do: "drop-test", number })),
  );
}
