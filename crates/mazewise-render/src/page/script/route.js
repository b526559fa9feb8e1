// The route's line, the walker's place on it, and the strokes along it.
// A position is a moment, with a fraction on the way to the next.

import { drawDenseRoute } from "./bitmap.js";
import { shade, stroke } from "./brush.js";
import { camera, isDetailed, mix, placePoint, viewTest } from "./camera.js";
import { unpack } from "./column.js";
import { data, line, moments } from "./model.js";

/** @import { Point } from "./camera.js" */
/** @import { Stroke } from "./data" */

/** On tiny cells, more lines than this would be slow, and blot out the map. */
export const MOST_LINES_STROKED = 20000;

/**
 * @param {number} along a place in the line, which may lie between two points
 * @returns {Point}
 */
function linePoint(along) {
  if (along % 1) return mix(linePoint(Math.floor(along)), linePoint(Math.ceil(along)), along % 1);
  return placePoint(line, along);
}

/** @param {number} position */
function alongLine(position) {
  const from = moments.point[Math.floor(position)];
  const to = moments.point[Math.ceil(position)];
  return from + (to - from) * (position % 1);
}

/** @param {number} position */
export const walkerCentre = (position) => linePoint(alongLine(position));

/**
 * The parts in view of some stretches of the line, between two places in it, with rounded corners.
 * @param {{ firsts: Uint32Array, lasts: Uint32Array }} stretches
 * @param {number} least
 * @param {number} most
 */
function linePath({ firsts, lasts }, least, most) {
  const path = new Path2D();
  const isSeen = viewTest(2);
  for (let stretch = 0; stretch < firsts.length; stretch++) {
    const last = Math.min(lasts[stretch], most);
    let isDrawing = false;
    for (let nth = Math.max(firsts[stretch], least); nth < last; nth++) {
      const wasDrawing = isDrawing;
      isDrawing = isSeen(line.x[nth], line.y[nth], line.x[nth + 1], line.y[nth + 1]);
      if (!isDrawing) continue;
      const from = linePoint(nth);
      const to = linePoint(Math.min(nth + 1, last));
      if (!wasDrawing) path.moveTo(...from);
      if (isDetailed()) path.quadraticCurveTo(...from, ...mix(from, to, 0.3));
      path.lineTo(...(nth + 1 < last && isDetailed() ? mix(from, to, 0.7) : to));
    }
  }
  return path;
}

/**
 * @param {{ strokes: Stroke[], ink: string }} route
 * @returns {(pen: CanvasRenderingContext2D, position: number) => void}
 */
export function routePainter(route) {
  const strokes = route.strokes.map((it) => ({
    ...it,
    firsts: unpack(it.firsts),
    lasts: unpack(it.lasts),
    /** Strokes of one course share their path, which is most of their cost. */
    course: JSON.stringify([it.firsts, it.lasts, it.isAhead]),
  }));
  return (pen, position) => {
    if (!isDetailed() && line.x.length > MOST_LINES_STROKED) {
      return drawDenseRoute(pen, moments.point[Math.round(position)], route.ink);
    }
    const along = alongLine(position);
    const width = Math.max(3, data.lineWidth * camera.scale);
    /** @type {Record<string, Path2D>} */
    const paths = {};
    for (const it of strokes) {
      paths[it.course] ??= it.isAhead ? linePath(it, Math.floor(along), Infinity) : linePath(it, 0, along);
      stroke(pen, paths[it.course], shade(it.paint), it.weight * width);
    }
  };
}
