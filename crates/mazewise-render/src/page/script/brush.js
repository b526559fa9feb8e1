// The theme's inks, and the icons that the other pictures use too.

import { isDetailed, pixelsOf } from "./camera.js";
import { data, onLoad } from "./model.js";

/** @import { Pen, Shade } from "./data" */

/** @type {Map<string, string>} */
const inks = new Map();
/** @type {Map<string, HTMLCanvasElement>} */
const bitmaps = new Map();
/** @type {Map<number, string>} */
const addresses = new Map();

/** An icon may spill over its square, so its bitmap is this much larger. */
const BITMAP_SPREAD = 1.3;

let knownIcons = "";

// Each scene numbers its icons afresh, but most moves leave them as they were.
onLoad(() => {
  const icons = JSON.stringify(data.icons);
  if (icons !== knownIcons) forgetDrawings();
  knownIcons = icons;
});

export function forgetDrawings() {
  for (const kept of [inks, bitmaps, addresses]) kept.clear();
}

/**
 * As `#rrggbbaa`.
 * @param {string} name
 * @param {number} [percent]
 */
export function ink(name, percent = 100) {
  if (!inks.has(name)) inks.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  return (
    inks.get(name) +
    Math.round((255 * percent) / 100)
      .toString(16)
      .padStart(2, "0")
  );
}

/** @param {Shade} paints */
export const shade = ({ near, far }) => ink(...(isDetailed() ? near : far));

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 * @param {number} [dash]
 */
export function stroke(pen, path, colour, width, dash = 0) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.setLineDash(dash ? [dash] : []);
  pen.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {Pen} style
 */
export function strokeWith(pen, path, { paint, width, dash }) {
  stroke(pen, path, shade(paint), pixelsOf(width), pixelsOf(dash));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string} colour
 */
export function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(path);
}

/**
 * A new canvas that holds an icon.
 * @param {number} icon
 * @param {number} pixels the canvas's side
 * @param {number} [spread] the canvas's side, in icons
 */
function iconCanvas(icon, pixels, spread = 1) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = penOf(canvas);
  pen.setTransform(pixels / spread / 100, 0, 0, pixels / spread / 100, pixels / 2, pixels / 2);
  for (const { path, width, dash, words, paint } of data.icons[icon]) {
    const colour = ink(...paint);
    if (words) {
      const font = `bold ${words.size}px Verdana, sans-serif`;
      Object.assign(pen, { font, textAlign: "center", fillStyle: colour }).fillText(words.text, ...words.at);
    } else if (width) stroke(pen, new Path2D(path), colour, width, dash);
    else fill(pen, new Path2D(path), colour);
  }
  return canvas;
}

/**
 * An icon for a list. A picture is shared by all its uses, whereas a canvas would be drawn and composited for each.
 * @param {number} icon
 */
export function iconAddress(icon) {
  const address = addresses.get(icon) ?? iconCanvas(icon, Math.ceil(22 * devicePixelRatio)).toDataURL();
  addresses.set(icon, address);
  return address;
}

/**
 * Draws an icon from a bitmap, which is many times quicker than from its paths.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} icon
 * @param {[number, number]} centre
 * @param {number} side
 */
export function stamp(pen, icon, [x, y], side) {
  const spread = side * BITMAP_SPREAD;
  const pixels = Math.ceil(1.25 ** Math.ceil(Math.log(spread * devicePixelRatio) / Math.log(1.25)));
  const key = `${icon}/${pixels}`;
  const bitmap = bitmaps.get(key) ?? iconCanvas(icon, pixels, BITMAP_SPREAD);
  bitmaps.set(key, bitmap);
  pen.drawImage(bitmap, x - spread / 2, y - spread / 2, spread, spread);
}
