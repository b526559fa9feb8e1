// Paints the scene's layers, from the bottom up. A position is a moment, with a fraction on the way to the next.

import { fill, ink, stamp, strokeWith } from "./brush.js";
import { camera, centreOf, clamp, isDetailed, isInView, mix, pixelsOf, placePoint, viewTest } from "./camera.js";
import { countUpTo, unpack, unpackPoints } from "./column.js";
import { drawTiles } from "./ground.js";
import { columns, data, entry, happenedBy, onLoad, rowOf, rows } from "./model.js";
import { MOST_LINES_STROKED, routePainter, walkerCentre } from "./route.js";

/** @import { Point } from "./camera.js" */
/** @import { Column, Figure, Frame, Pen, Points, Sprite } from "./data" */
/** @typedef {(pen: CanvasRenderingContext2D, position: number) => void} Painter */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Point} centre
 */
function drawFrameAround(pen, frame, [x, y]) {
  /** @type {(at: number, corner: number, count: number) => number[]} */
  const edges = (at, corner, count) =>
    [-frame.reach[0], frame.reach[1]].map((cells) =>
      clamp(at + cells * camera.scale, corner, corner + count * camera.scale),
    );
  const [left, right] = edges(x, camera.left, columns);
  const [top, bottom] = edges(y, camera.top, rows);
  const path = new Path2D();
  path.roundRect(left, top, right - left, bottom - top, 0.24 * camera.scale);
  if (frame.fill) fill(pen, path, ink(...frame.fill));
  strokeWith(pen, path, frame.pen);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sprite} sprite
 * @param {Point} centre
 */
function drawSprite(pen, sprite, centre) {
  if (sprite.frame) drawFrameAround(pen, sprite.frame, centre);
  if (!isInView(centre)) return;
  for (const icon of sprite.icons) stamp(pen, icon, centre, pixelsOf(sprite.side));
}

/**
 * @param {{ sprite: Sprite, centres: Points }} stamps
 * @returns {Painter}
 */
function stampsPainter({ sprite, centres }) {
  const points = unpackPoints(centres);
  return (pen) => {
    const isSeen = viewTest(Math.max(pixelsOf(sprite.side) / camera.scale, ...(sprite.frame?.reach ?? [])));
    for (let nth = 0; nth < points.x.length; nth++) {
      if (isSeen(points.x[nth], points.y[nth])) drawSprite(pen, sprite, placePoint(points, nth));
    }
  };
}

/**
 * @param {{ pen: Pen, from: Points, to: Points }} lines
 * @returns {Painter}
 */
function linesPainter(lines) {
  const from = unpackPoints(lines.from);
  const to = unpackPoints(lines.to);
  return (pen) => {
    if (!isDetailed() && from.x.length > MOST_LINES_STROKED) return;
    const path = new Path2D();
    const isSeen = viewTest(1);
    for (let nth = 0; nth < from.x.length; nth++) {
      if (!isSeen(from.x[nth], from.y[nth], to.x[nth], to.y[nth])) continue;
      path.moveTo(...placePoint(from, nth));
      path.lineTo(...placePoint(to, nth));
    }
    strokeWith(pen, path, lines.pen);
  };
}

/**
 * A mover glides to a cell beside it, and jumps to any other.
 * @param {Uint32Array} cycle
 * @param {number} position
 */
function moverCentre(cycle, position) {
  const from = entry(cycle, Math.floor(position));
  const to = entry(cycle, Math.ceil(position));
  const glides = Math.abs(rowOf(from) - rowOf(to)) <= 1 && Math.abs((from % columns) - (to % columns)) <= 1;
  return mix(centreOf(from), centreOf(to), glides ? position % 1 : Math.round(position % 1));
}

/**
 * @param {{ sprite: Sprite, pieces: { events: Column, cell: Column }[] }} figure
 * @returns {Painter}
 */
function piecesPainter({ sprite, pieces }) {
  const stops = pieces.map(({ events, cell }) => ({ events: unpack(events), cell: unpack(cell) }));
  return (pen, position) => {
    for (const { events, cell } of stops) {
      /** @param {number} moment */
      const at = (moment) => cell[countUpTo(events, happenedBy(moment)) - 1];
      const [from, to] = [at(Math.floor(position)), at(Math.ceil(position))];
      // A piece that is gone is on the cell after the last.
      const gone = rows * columns;
      if (from !== gone) drawSprite(pen, sprite, mix(centreOf(from), centreOf(to === gone ? from : to), position % 1));
    }
  };
}

/**
 * @param {Figure} figure
 * @returns {Painter}
 */
function painterOf(figure) {
  switch (figure.type) {
    case "tiles":
      return (pen, position) => drawTiles(pen, Math.round(position), figure.isOver);
    case "stamps":
      return stampsPainter(figure);
    case "lines":
      return linesPainter(figure);
    case "movers": {
      const cycles = figure.cycles.map(unpack);
      return (pen, position) => {
        for (const cycle of cycles) drawSprite(pen, figure.sprite, moverCentre(cycle, position));
      };
    }
    case "pieces":
      return piecesPainter(figure);
    case "route":
      return routePainter(figure);
    case "walker": {
      const picks = unpack(figure.picks);
      return (pen, position) => drawSprite(pen, figure.sprites[picks[Math.round(position)]], walkerCentre(position));
    }
  }
}

/** @type {{ isNear: boolean, paint: Painter }[]} */
let layers;
onLoad(() => (layers = data.layers.map(({ isNear, figure }) => ({ isNear, paint: painterOf(figure) }))));

/** @type {Painter} */
export function drawLayers(pen, position) {
  for (const { isNear, paint } of layers) {
    if (isDetailed() || !isNear) paint(pen, position);
  }
}
