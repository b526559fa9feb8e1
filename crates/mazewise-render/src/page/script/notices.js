// What is laid over the map: a remark on the last move, what is wrong with the level, and rings round cells.

import { ink, stroke } from "./brush.js";
import { landmarkSide, place } from "./camera.js";
import { make, sentence } from "./elements.js";
import { element } from "./model.js";

/** @import { Cell } from "./server.js" */

const remarkBox = make("p", { id: "remark", role: "status" });
const problemBox = make("div", { id: "problem", role: "alert" });
element("stage").append(remarkBox, problemBox);

/** @param {string | null} [words] */
export const remark = (words) => remarkBox.replaceChildren(...(words ? [sentence(words)] : []));

/**
 * @param {string} [heading]
 * @param {string} [details] as the program would print them
 */
export function showProblem(heading = "", details = "") {
  const parts = [...(heading ? [make("b", {}, sentence(heading))] : []), ...(details ? [make("pre", {}, details)] : [])];
  // It is asked for several times a second, and someone may be selecting its text.
  if (make("div", {}, ...parts).textContent !== problemBox.textContent) problemBox.replaceChildren(...parts);
}

/** @param {Cell} cell */
export const middleOf = ([row, column]) => place(column + 0.5, row + 0.5);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {string} name the ink
 * @param {number} [size] as a part of a cell
 */
export function drawRing(pen, cell, name, size = 1.1) {
  const ring = new Path2D();
  ring.arc(...middleOf(cell), (size * landmarkSide()) / 2, 0, 2 * Math.PI);
  stroke(pen, ring, ink("floor"), 6 * Math.sqrt(size));
  stroke(pen, ring, ink(name), 3 * Math.sqrt(size));
}
