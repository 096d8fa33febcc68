// The types of what the page keeps, and of replies other than the view. For the type check only.

/** @import { PlayerView, ResultView, Revealed, Rules, VerdictView, View } from "./types.js" */

/** @typedef {{what: "dice" | "told" | "bid" | "pass", values: number[], subject: string}} Picking */

/**
 * @typedef {object} Moment
 * @property {"real-21" | "social" | "reverse" | "last-life" | "knock-out" | "had" | "boldest"} kind
 * @property {string | null} name
 * @property {Revealed} [turn] the roll that has turned over
 */

/** @typedef {View & {game: number, rules: Rules}} GameView The view once a game has started. */

/**
 * @typedef {object} Device GET /api/device
 * @property {string | null} id
 * @property {string | null} label
 * @property {string[]} roles
 * @property {boolean} paired
 * @property {boolean} local
 * @property {boolean} asking
 * @property {number} others_asking
 * @property {boolean} buttons
 * @property {string[]} addresses
 * @property {string[]} secure_addresses
 * @property {boolean} demo
 * @property {boolean} can_shut_down
 */

/**
 * @typedef {object} RuleSets GET /api/rules
 * @property {Record<string, Rules>} presets
 * @property {{name: string, rules: Rules}[]} own
 * @property {Rules | null} house
 * @property {Record<string, (string | number | boolean)[]>} choices
 * @property {string[]} specials
 * @property {string[]} bidding_switches
 * @property {string[]} heard_in
 * @property {{players: [number, number], name: number, rule: number, lives: number}} limits
 */

/** @typedef {{round: number, player: string, bid: number, roll: number}} ClaimRecap */
/** @typedef {{player: string, amount: number, why: string}} Payment */
/** @typedef {{player: string, rolls: number, luck: number}} Luck */

/**
 * @typedef {object} Recap GET /api/games/N/recap
 * @property {Rules} rules
 * @property {PlayerView[]} players
 * @property {PlayerView[]} left
 * @property {{round: number, results: ResultView[], verdict: VerdictView | null, payments: Payment[]}[]} rounds
 * @property {Luck[]} luck
 * @property {ClaimRecap | null} boldest_bluff
 * @property {(ClaimRecap & {lifter: string}) | null} worst_call
 * @property {Luck | null} unluckiest
 */

/** @typedef {Record<"join" | "camera" | "wifi", string | null>} Codes GET /api/codes */
/** @typedef {[number, number]} Dice */
/** @typedef {{kind: string, error?: string, [detail: string]: unknown}} Refusal */

export {};
