// The way to the new game screen, whose own scripts are loaded on demand.

import { refresh } from "../api.js";
import { go, LOBBY } from "../state.js";

export function openLobby() {
  refresh("shelf");
  go(LOBBY);
}
