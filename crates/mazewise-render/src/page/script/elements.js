// Makes the page's elements. Text goes in only as children, never as markup.

import { iconAddress } from "./brush.js";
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
export const smallIcon = (icon) => make("img", { className: "icon", src: iconAddress(icon), alt: "" });

/**
 * A sentence, with what it quotes in backticks set as code.
 * @param {string} words
 */
export function sentence(words) {
  const parts = words.split(/`([^`]*)`/);
  return make("span", {}, ...parts.map((part, nth) => (nth % 2 ? make("code", {}, part) : part)));
}

/**
 * The same for one of the data's texts.
 * @param {number} number
 */
export const phrase = (number) => sentence(text(number));
