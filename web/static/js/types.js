// The view's types, for the type check only: the page never loads this file. docs/api.md says what each field means.
// Made from companion/referee/public.py by `python -m tools.js_types`. Don't edit it.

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
 * @property {1 | 2 | 3} rolls
 * @property {boolean} blind_reroll
 * @property {1 | 2} true_21
 * @property {1 | 2 | "whole-drink"} false_21
 * @property {boolean} concede
 * @property {"never" | "on-21" | "same-bid" | "higher"} pass
 * @property {number[]} ranking
 * @property {Record<string, "reverse" | "social" | "make-rule" | "stays" | "free-roll">} specials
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
 * @typedef {object} GuestView
 * @property {string} device
 * @property {string} name
 * @property {number | null} seat
 * @property {string[]} actions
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
 * @typedef {object} TrailView
 * @property {string} player
 * @property {number | null} bid
 */

/**
 * @typedef {object} Choice
 * @property {string} do
 * @property {number | null} value
 */

/**
 * @typedef {object} HeardView
 * @property {number[]} bids
 * @property {Choice | null} offer
 * @property {number | null} too_low
 */

/**
 * @typedef {object} ResultView
 * @property {string} player
 * @property {number} roll
 * @property {number} roll_off
 */

/**
 * @typedef {object} LiftAnswer
 * @property {boolean} holds
 * @property {number | null} bid
 * @property {[number, number] | null} dice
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
 * @typedef {object} Answer
 * @property {string} do
 * @property {string | null} player
 * @property {boolean} bumped
 * @property {boolean} earlier
 * @property {number | null} entry
 */

/**
 * @typedef {object} Question
 * @property {"whose-roll" | "was-lift"} kind
 * @property {Answer[]} answers
 * @property {number | null} entry
 */

/**
 * @typedef {object} MoveView
 * @property {string} do
 * @property {string | null} player
 * @property {number | null} value
 */

/**
 * @typedef {object} Refusal
 * @property {number} number
 * @property {string} button
 * @property {string} kind
 */

/**
 * @typedef {object} LastView
 * @property {string} do
 * @property {string | null} player
 * @property {number | null} value
 * @property {boolean} judged
 * @property {string | null} by
 */

/**
 * @typedef {object} TurnView
 * @property {number} entry
 * @property {number} round
 * @property {string | null} player
 * @property {"roll" | "bid" | "pass"} do
 * @property {number | null} bid
 * @property {number | null} roll
 * @property {boolean} in_doubt
 * @property {boolean} final
 * @property {boolean | null} bluff
 * @property {number[]} heard
 */

/**
 * @typedef {object} Revealed
 * @property {string} player
 * @property {number | null} roll
 * @property {number | null} bid
 */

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
 * @property {[number, number] | null} dice
 * @property {ResultView[]} results
 * @property {Revealed[] | null} reveal
 * @property {number | null} boldest
 * @property {string | undefined | null} photo
 * @property {[number, number] | undefined | null} read
 */

/**
 * @typedef {object} NoticeView
 * @property {string} kind
 * @property {string | null} player
 */

/**
 * @typedef {object} Fault
 * @property {"not-saved" | "not-backed-up" | "backup-restored" | "moves-lost" | "settings-unreadable" | "no-buttons" | "button-stuck" | "aiming"} kind
 * @property {string[]} [buttons]
 */

/**
 * @typedef {object} MadeRuleView
 * @property {string} player
 * @property {string} text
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
 * @property {number} pot
 * @property {number} most_lives
 * @property {GuestView[]} guests
 * @property {boolean} unattended
 * @property {boolean} idle
 * @property {boolean} away
 * @property {boolean} may_be_missed
 * @property {string | null} camera
 * @property {string} camera_kind
 * @property {boolean} may_aim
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
 * @property {TrailView[]} trail
 * @property {number | null} ways_to_beat
 * @property {string | null} speaker
 * @property {string | null} after_speaker
 * @property {string | null} unbid_lifter
 * @property {string | null} shake_for
 * @property {string} microphone
 * @property {number | null} listens
 * @property {HeardView | null} heard
 * @property {[number, number] | null} dice
 * @property {ResultView[]} results
 * @property {number} roll_off
 * @property {string[]} tied
 * @property {number} stake
 * @property {string | null} special
 * @property {boolean} takes_dice
 * @property {"bid" | "previous" | "dice" | null} asking
 * @property {Decide | null} decide
 * @property {Question | null} question
 * @property {boolean} in_doubt
 * @property {Answer[]} mends
 * @property {number[]} enterable
 * @property {string[]} corrects
 * @property {string[]} actions
 * @property {string[]} pi_moves
 * @property {MoveView | null} undo
 * @property {Choice | null} press
 * @property {Choice | null} dial
 * @property {Refusal | null} refusal
 * @property {LastView | null} last
 * @property {TurnView[]} turns
 * @property {VerdictView | null} verdict
 * @property {(NoticeView | Fault)[]} notices
 * @property {MadeRuleView[]} made_rules
 * @property {string[]} rule_makers
 */

/**
 * @typedef {object} TurnOptions
 * @property {string[]} players
 * @property {number[]} bids
 * @property {boolean} carried
 */

export {};
