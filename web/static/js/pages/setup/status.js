// Follows set-up's status while its page is open, and sends its steps.

import { request, toast } from "../../api.js";
import { button } from "../../controls.js";
import { inPlay, state, update } from "../../state.js";
import { explain, t } from "../../words.js";

/** @import { Status } from "./types.js" */

const POLL = 400; // milliseconds
const SLOWEST_STEP = 60000; // a focus sweep

/** @type {Status | null} */
let status = null;
/** @type {string | null} the step under way */
let busy = null;
let following = false;
let stepsTaken = 0;

const isAiming = () => state.view.notices.some((notice) => notice.kind === "aiming");
export const canSetUp = () => location.pathname === "/setup" && state.device.paired && (!inPlay(state.view) || isAiming());

/** Null until the first answer has come. */
export function latestStatus() {
  if (!following) follow();
  return status;
}

async function follow() {
  following = true;
  while (canSetUp()) {
    if (!busy && !document.hidden) await poll();
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
  [following, status] = [false, null];
  if (state.device.paired && isAiming()) request("/api/setup", { do: "done" });
}

async function poll() {
  const before = stepsTaken;
  const { answer } = await request("/api/setup");
  if (answer && before === stepsTaken) status = answer; // else it is older than that step's answer
  update();
}

/**
 * Resolves to whether the step was taken. A refusal is shown.
 * @param {{do: string, [field: string]: unknown}} step
 */
export async function take(step) {
  if (busy) return false;
  [busy, stepsTaken] = [step.do, stepsTaken + 1];
  update();
  const { answer, refusal } = await request("/api/setup", step, SLOWEST_STEP);
  if (refusal) toast("cause" in refusal ? t(`setup.problem.${refusal.cause}`) : explain(refusal));
  [busy, status] = [null, answer ?? status];
  update();
  return Boolean(answer);
}

/** @param {string} name of a step that needs nothing but the picture */
export function stepButton(name) {
  const label = t(busy === name ? "setup.busy" : `setup.do.${name}`);
  return button(label, () => take({ do: name }), { disabled: Boolean(busy) || !status?.picture });
}
