// What GET /api/setup gives: the shapes of companion/box/setup_status.py.

/** @typedef {[across: number, down: number, size: number]} Circle */

/**
 * @typedef {object} Picture
 * @property {string} url
 * @property {number[]} pips
 * @property {string | null} reason
 * @property {string | null} advice
 */

/**
 * @typedef {object} Cameras
 * @property {"auto" | "picamera2" | "page" | "none" | "webcam" | "stream" | "file"} kind
 * @property {string} name
 * @property {string | null} in_use
 * @property {{source: string, name: string}[]} listed
 * @property {boolean} by_flag
 */

/** @typedef {{fault: string | null, bid: number, lift: number, dial: number}} Buttons */
/** @typedef {{number: number, dice: number[], finding: string}} CheckedRoll */
/** @typedef {"camera" | "window" | "focus" | "exposure" | "picture" | "buttons" | "rolls" | "voice"} StepName */
/** @typedef {{name: StepName, done: boolean, optional: boolean}} StepState */

/**
 * @typedef {object} Status
 * @property {Picture | null} picture
 * @property {{kind: string} | null} trouble
 * @property {Cameras} cameras
 * @property {string} seen_from
 * @property {Circle | null} window
 * @property {Buttons | null} buttons
 * @property {CheckedRoll[]} rolls
 * @property {number[]} untried_pairs
 * @property {{kind: string, face: number | null} | null} objection
 * @property {StepState[]} steps
 * @property {boolean} ready
 */

export {};
