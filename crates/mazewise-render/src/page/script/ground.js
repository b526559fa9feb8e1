// The board: its tints, grid, solid cells, icons, labels and rulers. Only the cells in view are visited.

import { drawBitmap } from "./bitmap.js";
import { fill, ink, stamp, stroke } from "./brush.js";
import { camera, centreOf, isDetailed, landmarkSide, place, rulers, visibleCells } from "./camera.js";
import { unpack } from "./column.js";
import { kindAt } from "./looks.js";
import { arrivalRanks, arrivalText, columns, data, onLoad, rows } from "./model.js";

/** @import { LiveKind } from "./looks.js" */

/** @type {Uint32Array} */
let landmarks;
export const backdrop = new Image();

onLoad(() => {
  landmarks = unpack(data.landmarks);
  if (data.backdrop && data.backdrop !== backdrop.getAttribute("src")) backdrop.src = data.backdrop;
});

/** @param {(cell: number, kind: LiveKind) => void} visit */
function forVisibleCells(visit) {
  const { left, right, top, bottom } = visibleCells();
  for (let row = top; row < bottom; row++) {
    for (let cell = row * columns + left; cell < row * columns + right; cell++) visit(cell, kindAt(cell));
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} moment
 * @param {boolean} hasOverlay
 */
export function drawGround(pen, moment, hasOverlay) {
  const board = new Path2D();
  board.roundRect(camera.left - 3, camera.top - 3, columns * camera.scale + 6, rows * camera.scale + 6, 8);
  stroke(pen, board, ink("faint", 50), 1);
  if (data.backdrop && backdrop.complete && backdrop.naturalWidth) {
    pen.imageSmoothingEnabled = columns * camera.scale < backdrop.naturalWidth;
    pen.drawImage(backdrop, camera.left, camera.top, columns * camera.scale, rows * camera.scale);
  }
  drawBitmap(pen, moment, hasOverlay);
  if (!isDetailed()) return;
  drawGrid(pen);
  drawSolids(pen);
}

/** @param {CanvasRenderingContext2D} pen */
function drawGrid(pen) {
  const { left, right, top, bottom } = visibleCells();
  const width = (right - left) * camera.scale;
  const height = (bottom - top) * camera.scale;
  pen.fillStyle = ink("grid", data.backdrop ? 25 : 80);
  for (let row = top + 1; row < bottom; row++) pen.fillRect(...place(left, row), width, 1);
  for (let column = left + 1; column < right; column++) pen.fillRect(...place(column, top), 1, height);
}

/**
 * A solid cell's corner is round where no other touches it.
 * @param {CanvasRenderingContext2D} pen
 */
function drawSolids(pen) {
  /** @param {number} cell */
  const isSolid = (cell) => Boolean(kindAt(cell)?.solid);
  const { scale } = camera;
  /** @param {number} at */
  const snapped = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  forVisibleCells((cell, { solid }) => {
    if (!solid) return;
    const colour = ink(...solid.paint);
    pen.fillStyle = colour;
    const [x, y] = centreOf(cell);
    const [left, top, right, bottom] = [x - scale / 2, y - scale / 2, x + scale / 2, y + scale / 2].map(snapped);
    if (scale < 20) return pen.fillRect(left, top, right - left, bottom - top);
    const north = isSolid(cell - columns);
    const south = isSolid(cell + columns);
    const west = cell % columns > 0 && isSolid(cell - 1);
    const east = (cell + 1) % columns > 0 && isSolid(cell + 1);
    const radii = [north || west, north || east, south || east, south || west].map((joined) =>
      joined ? 0 : scale / 5,
    );
    const square = new Path2D();
    square.roundRect(left, top, right - left, bottom - top, radii);
    fill(pen, square, colour);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} moment
 * @param {boolean} isOver whether to draw the icons that stand over the route, or those under it
 */
export function drawTiles(pen, moment, isOver) {
  const side = isDetailed() ? camera.scale : landmarkSide();
  /** @type {(cell: number, kind: LiveKind) => void} */
  const draw = (cell, { looks }) => {
    for (const look of looks) {
      if (look.isOver === isOver && look.applies(cell, moment)) stamp(pen, look.icon, centreOf(cell), side);
    }
  };
  if (isDetailed()) forVisibleCells(draw);
  else if (isOver) for (const cell of landmarks) draw(cell, kindAt(cell));
}

/**
 * The cells' labels and earliest times, in corners that the route leaves free.
 * @param {CanvasRenderingContext2D} pen
 * @param {boolean} hasOverlay
 */
export function drawLabels(pen, hasOverlay) {
  const { scale } = camera;
  if (scale < 24) return;
  const font = `600 ${Math.max(9, scale / 4.2)}px system-ui, sans-serif`;
  Object.assign(pen, {
    font,
    fillStyle: ink("text"),
    strokeStyle: ink("floor", 60),
    lineWidth: 3,
    textBaseline: "middle",
  });
  pen.setLineDash([]);
  /** @type {(text: string, x: number, y: number) => void} */
  const write = (text, x, y) => {
    pen.strokeText(text, x, y, 0.88 * scale);
    pen.fillText(text, x, y, 0.88 * scale);
  };
  forVisibleCells((cell, { label }) => {
    const [x, y] = centreOf(cell);
    const rank = hasOverlay ? arrivalRanks()[cell] : 0;
    pen.textAlign = "left";
    if (label) write(label, x - 0.44 * scale, y - 0.3 * scale);
    pen.textAlign = "right";
    if (rank) write(arrivalText(rank), x + 0.45 * scale, y + 0.33 * scale);
  });
}

/**
 * Numbers the columns and rows beside the map or, once its edge is out of view, along the view's.
 * @param {CanvasRenderingContext2D} pen
 */
export function drawRulers(pen) {
  const { left, right, top, bottom } = visibleCells();
  const [gutter, header] = rulers();
  const intervals = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
  const room = 10 + 7 * String(Math.max(rows, columns)).length;
  const interval = intervals.find((cells) => cells * camera.scale >= room) ?? 1e7;
  /** @type {(from: number, end: number, write: (text: string, at: number) => void) => void} */
  const number = (from, end, write) => {
    const first = Math.ceil((from + data.firstNumber) / interval) * interval;
    for (let at = first; at < end + data.firstNumber; at += interval) write(String(at), at - data.firstNumber + 0.5);
  };
  pen.fillStyle = ink("floor", 90);
  if (camera.top < header) pen.fillRect(0, 0, camera.width, header);
  if (camera.left < gutter) pen.fillRect(0, 0, gutter, camera.height);
  const font = "11px system-ui, sans-serif";
  Object.assign(pen, { font, fillStyle: ink("faint"), textBaseline: "middle", textAlign: "center" });
  number(Math.max(left, (gutter - camera.left) / camera.scale - 0.5), right, (text, column) =>
    pen.fillText(text, place(column, 0)[0], Math.max(camera.top - 13, 11)),
  );
  pen.textAlign = "right";
  number(Math.max(top, (header - camera.top) / camera.scale - 0.5), bottom, (text, row) =>
    pen.fillText(text, Math.max(camera.left - 9, gutter - 5), place(0, row)[1]),
  );
}
