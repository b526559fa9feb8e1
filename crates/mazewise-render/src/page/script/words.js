// Chooses, of the languages that come with the data, the one that the browser prefers.

import { data, onLoad } from "./model.js";

/** @param {string} wanted such as `zh-CN` */
const offered = (wanted) => data.languages.find(({ tag }) => tag === wanted.toLowerCase().split("-")[0]);

export let language = data.languages[0];
onLoad(() => (language = navigator.languages.map(offered).find(Boolean) ?? data.languages[0]));

/** @param {number} number */
export const text = (number) => language.texts[number];

/**
 * One of the page's own labels.
 * @param {string} name
 */
export const word = (name) => text(data.labels[name]);
