// The shapes of what the server sends, for the type check only: the page never loads this file.
// The view's are those of companion/referee/public.py, and docs/api.md says what each field means.

/** @typedef {[number, number]} Dice */

/**
 * @typedef {object} Rules
 * @property {number | string | null} lives
 * @property {"lives" | "drinks" | "pot" | "points"} stake
 * @property {"last-alive" | "first-out"} ends
 * @property {"loser" | "lifter" | "winner" | "next"} opener
 * @property {"pressed" | "spoken" | "heard"} bids
 * @property {boolean} equal_bids
 * @property {boolean} own_up
 * @property {"at-least" | "exact" | "beats-previous"} holds
 * @property {"next" | "previous"} lifter
 * @property {number} rolls
 * @property {boolean} blind_reroll
 * @property {number} true_21
 * @property {number | "whole-drink"} false_21
 * @property {boolean} concede
 * @property {"never" | "on-21" | "same-bid" | "higher"} pass
 * @property {number[]} ranking
 * @property {Record<string, string>} specials
 * @property {"plain" | "pasch" | "hundreds"} doubles
 * @property {boolean} open
 * @property {boolean} recap
 * @property {"pressed" | "seen"} lifts
 * @property {boolean} reveal
 */

/**
 * @typedef {object} PlayerView
 * @property {string} name
 * @property {number | null} lives
 * @property {number} penalties
 * @property {number} whole_drinks
 * @property {number | null} level
 * @property {boolean} sitting_out
 * @property {number} id
 * @property {number} paid
 * @property {number} handicap
 */

/**
 * @typedef {object} ClaimView
 * @property {string} player
 * @property {string} roller
 * @property {number | null} previous
 * @property {boolean} passed
 * @property {string | null} effect
 */

/**
 * @typedef {object} ResultView
 * @property {string} player
 * @property {number} roll
 * @property {number} roll_off
 */

/** @typedef {{player: string, roll: number | null, bid: number | null}} Revealed */

/**
 * @typedef {object} VerdictView
 * @property {number | null} bid
 * @property {number | null} roll
 * @property {boolean | null} holds
 * @property {string | null} loser
 * @property {number | null} penalty
 * @property {boolean} whole_drink
 * @property {"holds" | "bluff" | "conceded" | "try-made" | "try-failed" | "lowest" | "owned-up" | "social"} why
 * @property {"at-least" | "exact" | "previous" | null} test
 * @property {number | null} against
 * @property {number} round
 * @property {string | null} bidder
 * @property {string | null} lifter
 * @property {Dice | null} dice
 * @property {ResultView[]} results
 * @property {Revealed[] | null} reveal
 * @property {number | null} boldest
 * @property {string | null} [photo]
 * @property {Dice | null} [read]
 */

/**
 * @typedef {object} MoveView
 * @property {string} do
 * @property {string | null} player
 * @property {number | null} value
 */

/** @typedef {MoveView & {judged: boolean}} LastView */

/**
 * @typedef {object} TurnView
 * @property {number} entry
 * @property {number} round
 * @property {string | null} player null while it waits behind a lift
 * @property {"roll" | "bid" | "pass"} do
 * @property {number | null} bid
 * @property {number | null} roll
 * @property {boolean} in_doubt
 * @property {boolean} final
 * @property {boolean | null} bluff
 * @property {number[]} heard
 */

/** @typedef {{players: string[], bids: number[], carried: boolean}} TurnOptions GET /api/turns/N */

/**
 * @typedef {object} MadeRuleView
 * @property {string} player
 * @property {string} text
 */

/**
 * @typedef {object} NoticeView
 * @property {string} kind
 * @property {string | null} player
 */

/**
 * @typedef {object} Fault
 * @property {string} kind
 * @property {string[]} [buttons]
 */

/**
 * @typedef {object} Choice
 * @property {string} do
 * @property {number | null} value
 */

/** @typedef {{do: string, player: string | null, bumped: boolean, earlier: boolean, entry: number | null}} Answer */
/** @typedef {{kind: "whose-roll" | "was-lift", answers: Answer[], entry: number | null}} Question */

/**
 * @typedef {object} LiftAnswer
 * @property {boolean} holds
 * @property {number | null} bid
 * @property {Dice | null} dice
 * @property {string} loser
 * @property {number} penalty
 * @property {boolean} whole_drink
 */

/**
 * @typedef {object} Decide
 * @property {string | null} said_by
 * @property {"at-least" | "exact" | "previous"} test
 * @property {number | null} against
 * @property {LiftAnswer[]} answers
 * @property {number} entry
 * @property {string[]} others
 */

/**
 * @typedef {object} View
 * @property {number} seq
 * @property {number | null} game
 * @property {Rules | null} rules
 * @property {string} phase
 * @property {number | null} round
 * @property {number} voided
 * @property {PlayerView[]} players
 * @property {PlayerView[]} left
 * @property {number} direction
 * @property {string | null} turn
 * @property {boolean} over
 * @property {boolean} stopped
 * @property {string | null} winner
 * @property {string[]} places
 * @property {number[]} ranks
 * @property {string | null} camera
 * @property {"waiting" | "ready" | "unreadable" | "offline"} cup
 * @property {string | null} cup_reason
 * @property {number} rolls
 * @property {number} roll_limit
 * @property {number | null} bid
 * @property {ClaimView | null} claim
 * @property {number | null} to_beat
 * @property {string | null} lifter
 * @property {boolean} believed
 * @property {number[]} bids
 * @property {number[]} own_ups
 * @property {number[]} passes
 * @property {number | null} offer
 * @property {Dice | null} dice
 * @property {ResultView[]} results
 * @property {number} roll_off
 * @property {"bid" | "previous" | "dice" | null} asking
 * @property {string[]} corrects
 * @property {string[]} actions
 * @property {string[]} pi_moves
 * @property {MoveView | null} undo
 * @property {Choice | null} press
 * @property {Choice | null} dial
 * @property {VerdictView | null} verdict
 * @property {(NoticeView | Fault)[]} notices
 * @property {MadeRuleView[]} made_rules
 * @property {string[]} rule_makers
 * @property {LastView | null} last
 * @property {TurnView[]} turns
 * @property {string | null} shake_for
 * @property {string | null} speaker
 * @property {string | null} after_speaker
 * @property {Decide | null} decide
 * @property {string} microphone
 * @property {number | null} listens
 * @property {{bids: number[], offer: Choice | null, too_low: number | null} | null} heard
 * @property {string[]} tied
 * @property {Question | null} question
 * @property {Answer[]} mends
 * @property {number[]} enterable
 */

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
 * @property {boolean} paired
 * @property {boolean} local
 * @property {boolean} asking
 * @property {number} others_asking
 * @property {string[]} addresses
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

/** @typedef {{kind: string, error?: string, [detail: string]: unknown}} Refusal */

export {};
