// All that the page knows. It is drawn afresh from this after every change.

export const state = {
  view: null, // the server's view, as shown
  device: null,
  shelf: null, // the rule sets on offer
  codes: null, // for phones to scan; only the table's own devices get them
  online: false,
  suspense: null, // a verdict that is about to be shown
  before: null, // the view that the latest move was made on, if this page saw it happen
  picking: null, // what the ladder or the dice pad is borrowed for
  pickedDice: [null, null],
  moments: [],
  faceDown: [], // the entries of revealed turns that have yet to turn over
  sheet: null, // a function that draws the open dialog
  toast: null,
  sound: false,
  listening: null, // what this device's microphone is on for: "game" or "trial"
  flat: recall("flat") === "true",
  chances: recall("chances") === "true",
};

const watchers = [];
let due = false;

export const watch = (watcher) => watchers.push(watcher);
/** Also from a module that is loaded on demand, and so after the drawing began to watch. */
export const beforeDrawing = (watcher) => watchers.unshift(watcher);

export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const watcher of watchers) watcher();
  });
}

export function go(path) {
  if (path !== location.pathname + location.search) history.pushState(null, "", path);
  update({ sheet: null, before: null });
  scrollTo(0, 0);
}

/** The new game screen has an address of its own, so that the browser's Back leaves it. */
export const LOBBY = "/?new";
export const atLobby = () => location.pathname + location.search === LOBBY;

/** Whether a person may make that move now, and whether this device may. */
export const isOpen = (move) => state.view.actions.includes(move) && !state.view.pi_moves.includes(move);
export const may = (move) => isOpen(move) && (state.device.paired || Boolean(ownGuest()?.actions.includes(move)));

export const isGuest = () => !state.device.paired && state.device.roles.includes("guest");
export const ownGuest = () => state.view.guests.find((guest) => guest.device === state.device.id);
export const hasSeat = () => isGuest() && Number.isInteger(ownGuest()?.seat);
export const mayMend = () => state.device.paired || (state.view.unattended && hasSeat());
export const showsLobby = () =>
  location.pathname === "/" && may("new") && (atLobby() || state.view.game === null || (isGuest() && !hasSeat()));

export const inPlay = (view) => view.game !== null && !view.over;
export const isPi = (view, name) => view.players.some((player) => player.name === name && player.level !== null);

// A browser that blocks storage throws; the choice then lasts until the page is closed.
export function recall(name) {
  try {
    return localStorage.getItem(`mia-${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`mia-${name}`, value);
  } catch {}
}
