// Everything drawn: numerals, dice, icons and the cup. Sizes follow the font size.

import { h, svg } from "./dom.js";

// The scoreboard's own numerals look the same on every device, and need no font.
const DIGITS = {
  0: "M10 31a21 21 0 0 1 42 0v38a21 21 0 0 1-42 0z",
  1: "M15 25 37 10v80",
  2: "M10 29a21 20 0 0 1 42 1c0 8-4 14-10 22L11 90h41",
  3: "M12 10h38L28 43a23.5 23.5 0 1 1-18 38",
  4: "M28 10 9 70h43M43 46v44",
  5: "M48 10H16l-3 38c4-4 10-6 16-6a24 24 0 1 1-19 39",
  6: "M37 10 12 58M9 68a22 22 0 1 0 44 0 22 22 0 1 0-44 0",
  7: "M10 10h42L23 90",
  8: "M13 28a18 18 0 1 0 36 0 18 18 0 1 0-36 0M9 68a22 22 0 1 0 44 0 22 22 0 1 0-44 0",
  9: "M25 90l25-48M9 32a22 22 0 1 0 44 0 22 22 0 1 0-44 0",
  "?": "M11 28a20 19 0 0 1 40 1c0 17-20 17-20 34M31 90v.1",
};
const ADVANCE = 71;

export const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // on a grid of 3 by 3

export const ICONS = {
  back: "M14 5l-7 7 7 7",
  check: "M5 13l4.5 4.5L19 7",
  chip: "M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4",
  close: "M6 6l12 12M18 6 6 18",
  crown: "M4 18 3 7l5.5 4L12 4l3.5 7L21 7l-1 11z",
  cup: "M8 5h8l2.5 14h-13zM3.5 19h17",
  dots: "M5 12h.01M12 12h.01M19 12h.01",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  flat: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  heart: "M12 20C4 14 3 11 3 8.5a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 2.5-1 5.5-9 11.5z",
  help: "M8 8a4 4 0 0 1 8 0c0 3.5-4 3.5-4 7M12 20h.01",
  menu: "M4 6h16M4 12h16M4 18h16",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9l5 6M21 9l-5 6",
  next: "M5 12h14M13 6l6 6-6 6",
  off: "M3 3l18 18M10 5h5l2 3h4v9M15 19H3V8h4",
  pen: "M4 20l1-5L16 4l4 4L9 19z",
  photo: "M3 8h4l2-3h6l2 3h4v11H3zM9 13a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  plus: "M12 5v14M5 12h14",
  reverse: "M4 11a8 8 0 0 1 14.5-4M19 2v5h-5M20 13a8 8 0 0 1-14.5 4M5 22v-5h5",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9c1.5 2 1.5 4 0 6M19 6c3 4 3 8 0 12",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  up: "M12 19V5M6 11l6-6 6 6",
  warning: "M12 3 2 20h20zM12 10v4M12 17h.01",
};

const picture = (spec, viewBox, props, ...parts) => svg(spec, { viewBox, "aria-hidden": true, ...props }, parts);

export const unseen = (text) => h("span.unseen", text);
export const icon = (name) => picture("svg.icon", "0 0 24 24", {}, svg("path", { d: ICONS[name] }));

export function numeral(number) {
  const digits = [...String(number)];
  const strokes = digits.map((digit, at) => svg("path", { d: DIGITS[digit], transform: `translate(${at * ADVANCE})` }));
  const width = digits.length * ADVANCE - 7;
  return h(
    "span.numeral",
    picture("svg", `-1 0 ${width} 100`, { vars: { width: width / 100 } }, strokes),
    unseen(number),
  );
}

export function die(face) {
  const pip = (at) =>
    svg("circle", { cx: 26 + (at % 3) * 24, cy: 26 + Math.floor(at / 3) * 24, r: face > 1 ? 9.5 : 13 });
  return picture("svg.die", "0 0 100 100", {}, svg("rect", { width: 100, height: 100, rx: 21 }), PIPS[face].map(pip));
}

export const dice = (faces) => h("span.dice", { role: "img", "aria-label": faces.join(", ") }, faces.map(die));

export function cup() {
  return picture(
    "svg.beaker",
    "0 0 120 120",
    {},
    svg("path.leather", { d: "M33 6h54a9 9 0 0 1 9 8l13 90H11l13-90a9 9 0 0 1 9-8z" }),
    svg("path.shade", { d: "M78 6h9a9 9 0 0 1 9 8l13 90H86z" }),
    svg("path.stitch", { d: "M28 21h64M18 91h84" }),
    svg("path.badge", { d: "M60 39l17 17-17 17-17-17z" }),
    svg("path.spots", { d: "M54 56h.01M66 56h.01" }),
    svg("rect.rim", { x: 5, y: 101, width: 110, height: 14, rx: 7 }),
  );
}

/** `full` is from 0 to 1. */
export function glass(full) {
  const [top, inset] = [88 - 72 * full, 8 * (1 - full)];
  const drink = full > 0 && svg("path.fill", { d: `M${14 + inset} ${top}H${56 - inset}L48 88H22z` });
  return picture("svg.token", "0 0 70 100", {}, drink, svg("path", { d: "M5 5l11 90h38L65 5z" }));
}

export function coins(count) {
  // One coin lies face up: on its edge it would read as a minus sign.
  if (count === 1) return picture("svg.token", "0 0 70 100", {}, svg("circle.fill", { cx: 32, cy: 50, r: 30 }));
  const coin = (_, at) => svg("rect.fill", { x: at % 2 ? 8 : 2, y: 86 - at * 17, width: 60, height: 13, rx: 6 });
  return picture("svg.token", "0 0 70 100", {}, Array.from({ length: Math.min(count, 6) }, coin));
}

/** Lives that one die can't count. */
export const heart = () =>
  picture("svg.token", "0 0 70 100", {}, svg("path.fill", { d: ICONS.heart, transform: "translate(-6 10) scale(3.3)" }));

export function tally(count) {
  const strokes = ["M11 18v64", "M27 18v64", "M43 18v64", "M59 18v64", "M3 70 67 30"];
  return count > 0 && picture("svg.token", "0 0 70 100", {}, svg("path", { d: strokes.slice(0, count).join("") }));
}
