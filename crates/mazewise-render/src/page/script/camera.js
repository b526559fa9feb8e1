// Which part of the map is seen, and the gestures that change it.

import { columns, data, rowOf, rows } from "./model.js";

/** @import { Length } from "./data" */
/** @typedef {[number, number]} Point */

/** The width of the rows' numbers, and the height of the columns'. */
export const rulers = () => [10 + 6.5 * String(rows).length, 20];
/** Room round the map for an icon on its edge. */
const MARGIN = 14;
const MOST_SCALE = 140;
const MOST_FITTED_SCALE = 84;
/** A smaller cell is a plain square of colour. */
const LEAST_DETAILED_SCALE = 11;

/**
 * `left` and `top` are where the map's corner is, and `scale` is a cell's side, in CSS pixels.
 * A view that was put in place by hand doesn't follow the walker.
 */
export const camera = { left: 0, top: 0, scale: 1, width: 1, height: 1, isFitted: true, follows: true };

export const isDetailed = () => camera.scale >= LEAST_DETAILED_SCALE;

/** The side of an icon that must be found however small the cells are. */
export const landmarkSide = () => Math.max(camera.scale, 24);

/** @param {Length} length */
export const pixelsOf = ({ cells, pixels }) => Math.max(cells * camera.scale, pixels);

/** @type {(from: Point, to: Point, part: number) => Point} */
export const mix = (from, to, part) => [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];

/**
 * From cells to pixels.
 * @param {number} x
 * @param {number} y
 * @returns {Point}
 */
export const place = (x, y) => [camera.left + x * camera.scale, camera.top + y * camera.scale];

/** @param {number} cell */
export const centreOf = (cell) => place((cell % columns) + 0.5, rowOf(cell) + 0.5);

/**
 * One of a list of the data's points, in pixels.
 * @param {{ x: Uint32Array, y: Uint32Array }} points
 * @param {number} nth
 */
export const placePoint = ({ x, y }, nth) => place(x[nth] / 100 - 1, y[nth] / 100 - 1);

/**
 * A test of whether a point, or a line to another, may be in view. It takes the data's own units, so that passing
 * over a point costs almost nothing.
 * @param {number} slack in cells
 * @returns {(x: number, y: number, toX?: number, toY?: number) => boolean}
 */
export function viewTest(slack) {
  const { left, right, top, bottom } = visibleCells();
  const [west, east] = [left - slack, right + slack].map((cells) => 100 * (cells + 1));
  const [north, south] = [top - slack, bottom + slack].map((cells) => 100 * (cells + 1));
  return (x, y, toX = x, toY = y) =>
    (x > west || toX > west) && (x < east || toX < east) && (y > north || toY > north) && (y < south || toY < south);
}

/**
 * @param {Point} point
 * @param {number} [slack] in pixels
 */
export function isInView([x, y], slack = 2 * landmarkSide()) {
  return x > -slack && y > -slack && x < camera.width + slack && y < camera.height + slack;
}

/** The cells in view, from the first row and column to just before the last. */
export function visibleCells() {
  /** @type {(from: number, length: number, count: number) => number[]} */
  const span = (from, length, count) =>
    [Math.floor(-from / camera.scale), Math.ceil((length - from) / camera.scale)].map((at) => clamp(at, 0, count));
  const [left, right] = span(camera.left, camera.width, columns);
  const [top, bottom] = span(camera.top, camera.height, rows);
  return { left, right, top, bottom };
}

/**
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  const [column, row] = [x - camera.left, y - camera.top].map((offset) => Math.floor(offset / camera.scale));
  return column >= 0 && row >= 0 && column < columns && row < rows ? row * columns + column : undefined;
}

/** @type {(number: number, least: number, most: number) => number} */
export const clamp = (number, least, most) => Math.min(Math.max(number, least), most);

/** Across and then down: the pixels that the map may fill, clear of the rulers, and the cells to show. */
const axes = () =>
  /** @type {const} */ ([
    { corner: "left", from: rulers()[0] + MARGIN, to: camera.width - MARGIN, first: data.view.left, end: data.view.right },
    { corner: "top", from: rulers()[1] + MARGIN, to: camera.height - MARGIN, first: data.view.top, end: data.view.bottom },
  ]);

function fittedScale() {
  const scales = axes().map(({ from, to, first, end }) => (to - from) / (end - first));
  return clamp(Math.min(...scales), 1e-4, MOST_FITTED_SCALE);
}

/**
 * Brings a point to within `reach` of the middle, as a part of the view, but leaves no gap beside the map.
 * A map that fits is centred.
 * @param {number[]} point
 * @param {number} reach
 */
export function bring(point, reach) {
  for (const [nth, { corner, from, to, first, end }] of axes().entries()) {
    const middle = (from + to) / 2;
    const wanted = clamp(point[nth], middle - reach * (to - from), middle + reach * (to - from));
    const least = to - end * camera.scale;
    const most = from - first * camera.scale;
    camera[corner] = least < most ? clamp(camera[corner] + wanted - point[nth], least, most) : (least + most) / 2;
  }
  camera.follows = true;
}

export function fit() {
  camera.scale = fittedScale();
  camera.isFitted = true;
  bring([0, 0], 0);
}

/**
 * Moves the map, but never past the middle of the view, so it can't be lost.
 * @param {number} right
 * @param {number} down
 */
export function pan(right, down) {
  camera.left = clamp(camera.left + right, camera.width / 2 - columns * camera.scale, camera.width / 2);
  camera.top = clamp(camera.top + down, camera.height / 2 - rows * camera.scale, camera.height / 2);
  camera.isFitted = camera.follows = false;
}

/**
 * @param {number} factor
 * @param {number[]} [still] the point that stays where it is
 */
export function zoom(factor, [x, y] = [camera.width / 2, camera.height / 2]) {
  const change = clamp(camera.scale * factor, fittedScale() / 2, MOST_SCALE) / camera.scale;
  camera.scale *= change;
  pan((camera.left - x) * (change - 1), (camera.top - y) * (change - 1));
}

/** Whether the whole map is in view, so that a finger has no need to move it. */
export const showsAll = () =>
  axes().every(({ corner, from, to, first, end }) => {
    return camera[corner] + first * camera.scale > from - MARGIN && camera[corner] + end * camera.scale < to + MARGIN;
  });
