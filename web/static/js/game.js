// Takes views in and sends commands out.

import { ask, refresh, toast } from "./api.js";
import { call, hush } from "./caller.js";
import { isNewReveal, news, outdates } from "./news.js";
import { refusalSentence } from "./phrases.js";
import { drumroll } from "./sounds.js";
import { atLobby, LOBBY, state, update } from "./state.js";
import { momentsOf, showMoments } from "./table/moments.js";
import { stopUnveiling, unveil } from "./table/unveil.js";
import { rest } from "./taps.js";

const SUSPENSE = 1200; // milliseconds
const REST_UNSEEN = 900; // with the camera off, nothing else keeps a second tap from moving for the next player
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let latest = null; // ahead of the view shown during the suspense
let suspenseTimer;
let sending = false;

export function receive(view, live) {
  if (live && view.seq < latest.seq) return; // the answer to a command overtook the stream
  const before = latest;
  latest = view;
  if (view.idle !== Boolean(before?.idle)) invite(view.idle);
  if (!live) {
    refresh("device");
    refresh("shelf");
    hush();
    show(view, null);
  } else if (view.seq > before.seq && outdates(view)) {
    hush();
    present(view, before);
  } else if (!state.suspense) {
    present(view, before);
  }
}

/** An unattended table that lies idle shows the next party its code, until somebody moves. */
async function invite(idle) {
  if (!state.device) await refresh("device");
  if (location.pathname === "/" && state.device?.paired) history.replaceState(null, "", idle ? LOBBY : "/");
  update();
}

function present(view, before) {
  if (view.refusal && view.refusal.number !== before.refusal?.number) toast(refusalSentence(view.refusal));
  if (view.seq === before.seq) {
    update({ view });
    return call(null, [], before, view);
  }
  const event = news(view);
  const inSight = view.rules?.lifts === "seen" && !state.device?.demo; // a real cup is off by now
  const lifted = event === "verdict" && view.last.do === "lift" && !inSight;
  const toldTheBid = event === "verdict" && before.phase === "lifted" && !before.dice && view.last.value !== null;
  if ((lifted || toldTheBid) && !calm.matches) holdBreath(view, before);
  else show(view, before, event === "ready" && view.last.do === "see" && before.cup === "ready" ? null : event);
}

export function loseTouch() {
  hush();
  update({ online: false });
}

function holdBreath(judged, before) {
  rest(SUSPENSE);
  if (state.sound) drumroll(SUSPENSE / 1000);
  update({ suspense: judged.verdict });
  suspenseTimer = setTimeout(() => {
    show(judged, before, "verdict");
    if (latest !== judged) present(latest, judged);
  }, SUSPENSE);
}

function show(view, before, event) {
  const shown = state.view;
  const position = (one) => JSON.stringify([one.game, one.round, one.turn, one.asking, one.question, one.decide]);
  clearTimeout(suspenseTimer);
  if (shown && position(shown) !== position(view)) {
    rest();
    update({ pickedDice: [null, null] });
  }
  if (shown && shown.game !== view.game) {
    if (atLobby()) history.replaceState(null, "", "/");
    refresh("shelf"); // the title may be a set that another device has just saved
    update({ picking: null });
  }
  update({ view, before, suspense: null, online: true });
  const moments = before?.game === view.game ? momentsOf(event, before, view) : [];
  if (moments.length || !before || outdates(view)) showMoments(moments);
  if (!before || !view.verdict || outdates(view)) stopUnveiling();
  if (event === "verdict" && isNewReveal(before, view)) unveil(view, calm.matches);
  if (before) call(event, moments, before, view);
}

/** Sends commands in a row, each only if the game has not moved on. True if all were taken. */
export async function send(...commands) {
  if (sending) return false;
  sending = true;
  let answer = state.view;
  for (const command of commands) {
    answer = await ask("/api/commands", { ...command, at: answer.seq });
    if (!answer) break;
    if (answer.seq > latest.seq) receive(answer, state.online);
  }
  sending = false;
  if (answer) update({ toast: null });
  if (answer?.cup === "offline" && ["bid", "roll"].includes(commands.at(-1).do)) rest(REST_UNSEEN);
  return Boolean(answer);
}
