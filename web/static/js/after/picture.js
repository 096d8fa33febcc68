// Draws the picture to share: the winner, the finishing order and the awards. All lengths are its pixels.

import { ICONS, PIPS } from "../art.js";
import { gameTitle } from "../lobby/rule-sets.js";
import { facesOf, stakeOf, winnerSentence } from "../phrases.js";
import { language, t } from "../words.js";
import { finishers } from "./places.js";

/** @import { Award } from "../pages/awards.js" */
/** @import { GameView } from "../page-types.js" */
/** @import { Rules } from "../types.js" */
/** @import { Finisher } from "./places.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{size: number, colour?: string, weight?: number, align?: CanvasTextAlign, room?: number}} Type */

const WIDTH = 1080;
const MARGIN = 64;
const INNER = WIDTH - 2 * MARGIN;
const GAP = 14;
const PADDING = 32;
const HEAD = 500; // the height above the finishing order
const PLACE = 92;
const AWARD = 176;
const FOOT = 120;
const MOST_IN_ONE_COLUMN = 6; // players
const SMALLEST_TYPE = 0.6; // of its size; text that is still too wide is squeezed

/** @type {Record<string, string>} */
const TINTS = { worst: "red", unluckiest: "blue", luckiest: "green" };

/** One of the page's colours. @param {string} name */
const paint = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/** @param {GameView} view @param {Award[]} awards */
export function drawPicture(view, awards) {
  const order = finishers(view);
  const won = awards.filter((award) => award.won);
  const columns = order.length > MOST_IN_ONE_COLUMN ? 2 : 1;
  const rows = Math.ceil(order.length / columns);
  const awardsTop = HEAD + rows * (PLACE + GAP) + PADDING;
  const height = awardsTop + won.length * (AWARD + GAP) + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));

  head(pen, view);
  const width = (INNER + GAP) / columns - GAP;
  order.forEach((finisher, at) => {
    const [x, y] = [MARGIN + Math.floor(at / rows) * (width + GAP), HEAD + (at % rows) * (PLACE + GAP)];
    place(pen, finisher, view, [x, y, width]);
  });
  won.forEach((one, at) => award(pen, one, awardsTop + at * (AWARD + GAP)));
  write(pen, "Mia Companion", WIDTH / 2, height - FOOT / 2, { size: 30, colour: "muted", align: "center" });
  return canvas;
}

/** @param {Pen} pen @param {GameView} view */
function head(pen, view) {
  const glow = pen.createRadialGradient(WIDTH / 2, 240, 0, WIDTH / 2, 240, 620);
  glow.addColorStop(0, "#4a3810");
  glow.addColorStop(1, paint("night"));
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, pen.canvas.height);

  die(pen, 2, 290, 190, 110, -0.25, "brass");
  die(pen, 1, WIDTH - 290, 190, 110, 0.2, "ivory");
  pen.setTransform(10, 0, 0, 10, WIDTH / 2 - 120, 60); // an icon is 24 wide
  Object.assign(pen, { fillStyle: paint("brass"), strokeStyle: paint("brass"), lineWidth: 2, lineJoin: "round" });
  if (view.winner !== null) pen.fill(new Path2D(ICONS.crown));
  pen.stroke(new Path2D(ICONS.crown));
  pen.resetTransform();

  const day = new Date().toLocaleDateString(language(), { dateStyle: "long" });
  write(pen, winnerSentence(view), WIDTH / 2, 345, { size: 116, colour: "brass", weight: 800, align: "center" });
  write(pen, `${gameTitle(view.rules)} · ${day}`, WIDTH / 2, 440, { size: 36, colour: "muted", align: "center" });
}

/** @param {Finisher} finisher @param {Rules} rules */
function score({ player }, rules) {
  if (!player) return t("after.left");
  const stake = stakeOf(rules);
  if (stake === "letters") return [...String(rules.lives)].slice(0, -Number(player.lives) || undefined).join("-");
  if (stake === "lives" && player.lives === 0) return t("seat.out");
  if (stake === "lives" && player.lives !== null) return t("seat.lives", { n: player.lives });
  return t(`recap.paid.${stake}`, { n: player.paid });
}

/** @param {Pen} pen @param {Finisher} finisher @param {GameView} view @param {number[]} where */
function place(pen, finisher, view, [x, y, width]) {
  const wins = finisher.player?.name === view.winner;
  const middle = y + PLACE / 2;
  box(pen, x, y, width, PLACE, 26, wins ? "brass" : "felt");
  write(pen, String(finisher.place), x + 50, middle, { size: 44, colour: wins ? "ink" : "brass", align: "center" });
  const type = { size: 32, colour: wins ? "ink" : "muted", room: width / 3 };
  const taken = write(pen, score(finisher, view.rules), x + width - PADDING, middle, { ...type, align: "right" });
  const room = width - 100 - GAP - taken - PADDING;
  write(pen, finisher.name, x + 100, middle, { size: 46, colour: wins ? "ink" : "ivory", room });
}

/** @param {Pen} pen @param {Award} award @param {number} y */
function award(pen, { kind, title, won }, y) {
  if (!won) return;
  const [x, right, colour] = [MARGIN + PADDING, WIDTH - MARGIN - PADDING, TINTS[kind] ?? "brass"];
  box(pen, MARGIN, y, INNER, AWARD, 26, "felt");
  write(pen, title.toLocaleUpperCase(language()), x, y + 38, { size: 26, colour });
  write(pen, won.name, x, y + 88, { size: 52, room: 520 });
  write(pen, won.sentence, x, y + 140, { size: 29, colour: "muted", weight: 400, room: right - x });
  const faces = won.roll ? facesOf(won.roll) : [];
  faces.forEach((face, at) => die(pen, face, right - 112 + at * 78, y + 68, 68, 0, "ivory"));
  const large = { size: 80, colour, weight: 800 };
  write(pen, `${won.number}${won.unit ?? ""}`, right - faces.length * 86, y + 72, { ...large, align: "right" });
}

/**
 * Gives the width that the text took.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y its middle @param {Type} type
 */
function write(pen, text, x, y, { size, colour = "ivory", weight = 700, align = "left", room = INNER }) {
  const { fontFamily } = getComputedStyle(document.body);
  pen.font = `${weight} ${size}px ${fontFamily}`;
  const shrink = Math.min(1, Math.max(SMALLEST_TYPE, room / pen.measureText(text).width));
  pen.font = `${weight} ${size * shrink}px ${fontFamily}`;
  Object.assign(pen, { fillStyle: paint(colour), textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y, room);
  return Math.min(room, pen.measureText(text).width);
}

/** @type {(pen: Pen, x: number, y: number, width: number, height: number, radius: number, colour: string) => void} */
const box = (pen, x, y, width, height, radius, colour) => {
  pen.fillStyle = paint(colour);
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
};

/** @type {(pen: Pen, face: number, x: number, y: number, size: number, radians: number, colour: string) => void} */
const die = (pen, face, x, y, size, radians, colour) => {
  pen.translate(x, y);
  pen.rotate(radians);
  pen.scale(size / 100, size / 100);
  box(pen, -50, -50, 100, 100, 21, colour);
  const radius = face > 1 ? 9.5 : 13;
  for (const at of PIPS[face]) {
    const [across, down] = [((at % 3) - 1) * 24, (Math.floor(at / 3) - 1) * 24];
    box(pen, across - radius, down - radius, 2 * radius, 2 * radius, radius, "ink");
  }
  pen.resetTransform();
};
