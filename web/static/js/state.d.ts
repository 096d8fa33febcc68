// The types of state.js. Nothing is drawn before the view, the device and the rule sets have come.

import type { Codes, Device, Moment, Picking, RuleSets } from "./page-types.js";
import type { GuestView, VerdictView, View } from "./types.js";

export interface State {
  view: View;
  device: Device;
  shelf: RuleSets;
  codes: Codes | null;
  online: boolean;
  suspense: VerdictView | null;
  before: View | null;
  picking: Picking | null;
  moments: Moment[];
  faceDown: number[];
  pickedDice: (number | null)[];
  sheet: (() => Element | null) | null;
  toast: string | null;
  sound: boolean;
  listening: "game" | "trial" | null;
  flat: boolean;
  chances: boolean;
}

export const state: State;
export function watch(watcher: () => void): void;
export function beforeDrawing(watcher: () => void): void;
export function update(changes?: Partial<State>): void;
export function go(path: string): void;
export const LOBBY: string;
export function atLobby(): boolean;
export function isOpen(move: string): boolean;
export function may(move: string): boolean;
export function isGuest(): boolean;
export function ownGuest(): GuestView | undefined;
export function hasSeat(): boolean;
export function mayMend(): boolean;
export function showsLobby(): boolean;
export function inPlay(view: View): boolean;
export function isPi(view: View, name: string | null): boolean;
export function recall(name: string): string | null;
export function remember(name: string, value: string | number | boolean): void;
