// What is drawn as one pixel a cell: tints, the earliest arrival and, where cells are tiny, every tile.

import { ink, penOf } from "./brush.js";
import { camera, isDetailed, place, visibleCells } from "./camera.js";
import { changesWithTime, kinds, speck } from "./looks.js";
import { arrivalRanks, arrivalTimes, arrivedBy, codes, columns, line, onLoad } from "./model.js";

/** @import { Paint } from "./data" */
/** @import { LiveKind } from "./looks.js" */

/** From early to late, growing darker so that the order needs no colour vision. */
const RAMP = [
  [253, 231, 37],
  [94, 201, 98],
  [33, 165, 160],
  [79, 112, 189],
  [138, 74, 168],
];
const SHADES = 256;

/** @param {number[]} channels red, green, blue and alpha */
const pixel = (channels) => new Uint32Array(Uint8Array.from(channels).buffer)[0];

/** @param {string} colour as `#rrggbbaa` */
const pixelOf = (colour) => pixel([1, 3, 5, 7].map((at) => parseInt(colour.slice(at, at + 2), 16)));

/** @param {number} alpha */
function shades(alpha) {
  return Uint32Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / SHADES) * (RAMP.length - 1);
    const [from, to] = RAMP.slice(Math.floor(along));
    return pixel([...from.map((channel, nth) => channel + (to[nth] - channel) * (along % 1)), alpha]);
  });
}
export const ALPHAS = { arrived: 130, awaited: 36 };
const ARRIVED = shades(ALPHAS.arrived);
const AWAITED = shades(ALPHAS.awaited);

/**
 * The ramp as a CSS background.
 * @param {number} alpha
 */
export const gradient = (alpha) =>
  `linear-gradient(90deg, ${RAMP.map((channels) => `rgb(${channels.join(" ")} / ${alpha / 255})`).join()})`;

/**
 * What gives each cell its pixel at `moment`.
 * @param {number | undefined} moment
 * @returns {(cell: number) => number}
 */
function tilePixels(moment) {
  /** @type {Map<Paint, number>} */
  const known = new Map();
  /** @type {(kind: LiveKind, cell: number) => number} */
  const pixelAt = (kind, cell) => {
    const paint = (!isDetailed() && speck(kind, cell, moment)) || kind.tint;
    if (!paint) return 0;
    const colour = known.get(paint) ?? pixelOf(ink(...paint));
    if (kind.hasSwitch) known.set(paint, colour);
    return colour;
  };
  // Only a switch depends on the cell, so the rest are looked up by their kind.
  const byKind = Uint32Array.from(kinds, (kind) => pixelAt(kind, 0));
  if (moment === undefined) return (cell) => byKind[codes[cell]];
  return (cell) => (kinds[codes[cell]].hasSwitch ? pixelAt(kinds[codes[cell]], cell) : byKind[codes[cell]]);
}

/**
 * The cells in view, as blocks of `stride` a side, and a clear pixel for each.
 * @param {number} stride
 */
function sample(stride) {
  const view = visibleCells();
  const [left, top] = [view.left, view.top].map((at) => at - (at % stride));
  const [width, height] = [view.right - left, view.bottom - top].map((cells) => Math.max(1, Math.ceil(cells / stride)));
  const pixels = new Uint32Array(width * height);
  return {
    left,
    top,
    width,
    height,
    pixels,
    /** @type {(row: number, column: number, colour: number) => void} */
    paint(row, column, colour) {
      const x = Math.floor((column - left) / stride);
      const y = Math.floor((row - top) / stride);
      if (x >= 0 && x < width && y >= 0 && y < height) pixels[y * width + x] = colour;
    },
    /** @param {CanvasRenderingContext2D} pen */
    draw(pen) {
      const side = stride * camera.scale;
      Object.assign(scratch, { width, height });
      penOf(scratch).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
      Object.assign(pen, { imageSmoothingEnabled: side * devicePixelRatio < 2, imageSmoothingQuality: "high" });
      pen.drawImage(scratch, ...place(left, top), width * side, height * side);
    },
  };
}
const scratch = document.createElement("canvas");

/** A drawing that is made again only when the scene, the view, the theme or its own `inputs` change. */
function keptLayer() {
  const canvas = document.createElement("canvas");
  let keptFor = "";
  onLoad(() => (keptFor = ""));
  /** @type {(pen: CanvasRenderingContext2D, inputs: unknown[], draw: (pen: CanvasRenderingContext2D) => void) => void} */
  return (pen, inputs, draw) => {
    const key = JSON.stringify([camera, devicePixelRatio, ink("floor"), inputs]);
    if (key !== keptFor) {
      const { width, height } = pen.canvas;
      // Setting the size allocates the canvas anew, even if it is the same.
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      penOf(canvas).resetTransform();
      penOf(canvas).clearRect(0, 0, width, height);
      penOf(canvas).setTransform(pen.getTransform());
      draw(penOf(canvas));
      keptFor = key;
    }
    pen.drawImage(canvas, 0, 0, canvas.width / devicePixelRatio, canvas.height / devicePixelRatio);
  };
}
const tileLayer = keptLayer();
const routeLayer = keptLayer();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} moment
 * @param {boolean} hasOverlay
 */
export function drawBitmap(pen, moment, hasOverlay) {
  // A detailed cell has an icon for its state, and one under two pixels is too small to show it.
  const isTimeless = !changesWithTime || isDetailed() || camera.scale < 2;
  const ranks = hasOverlay ? arrivalRanks() : undefined;
  const count = arrivalTimes.length;
  const ranksAtOnce = Math.ceil(count / SHADES) || 1;
  const arrived = ranks ? Math.ceil(arrivedBy(moment) / ranksAtOnce) * ranksAtOnce : -1;
  tileLayer(pen, [isTimeless || moment, arrived], (layer) => {
    // Odd, so that it can't fall in step with a lattice of solid cells.
    const stride = Math.floor(1 / camera.scale) | 1;
    const { left, top, width, height, pixels, draw } = sample(stride);
    const tilePixel = tilePixels(isTimeless ? undefined : moment);
    for (let y = 0, filled = 0; y < height; y++) {
      for (let x = 0, cell = (top + y * stride) * columns + left; x < width; x++, cell += stride) {
        const rank = ranks ? ranks[cell] : 0;
        const ramp = rank <= arrived ? ARRIVED : AWAITED;
        pixels[filled++] = rank ? ramp[Math.floor(((rank - 1) * SHADES) / count)] : tilePixel(cell);
      }
    }
    draw(layer);
  });
}

/**
 * Colours the cells of the route, where there are too many to stroke.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} reached the walker's place in the line
 * @param {string} name the ink
 */
export function drawDenseRoute(pen, reached, name) {
  routeLayer(pen, [reached], (layer) => {
    const { paint, draw } = sample(Math.ceil(1 / camera.scale));
    const [ahead, behind] = [65, 100].map((percent) => pixelOf(ink(name, percent)));
    for (let nth = line.x.length - 1; nth >= 0; nth--) {
      paint(line.y[nth] / 100 - 1, line.x[nth] / 100 - 1, nth > reached ? ahead : behind);
    }
    draw(layer);
  });
}
