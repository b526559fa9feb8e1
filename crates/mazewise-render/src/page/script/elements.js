// Makes the page's elements. Text goes in only as children, never as markup.

import { iconCanvas } from "./brush.js";
import { text } from "./words.js";

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} icon */
export const smallIcon = (icon) => iconCanvas(icon, Math.ceil(22 * devicePixelRatio));

/**
 * One of the data's texts, with what it quotes in backticks set as code.
 * @param {number} number
 */
export function phrase(number) {
  const parts = text(number).split(/`([^`]*)`/);
  return make("span", {}, ...parts.map((part, nth) => (nth % 2 ? make("code", {}, part) : part)));
}
