// The caption, which says whether the walker can still finish.

import { make, sentence } from "./elements.js";
import { element } from "./model.js";
import { ask } from "./server.js";
import { redraw } from "./stage.js";
import { word } from "./words.js";

/** @import { Attempt, Outlook } from "./server.js" */

/** Most answers come sooner than this many milliseconds, and the caption would flicker if it gave way at once. */
const PATIENCE = 120;

/**
 * It is undefined until the search ends.
 * @type {Outlook | undefined}
 */
export let outlook;
/** @type {Promise<void>} */
export let outlookSettled = Promise.resolve();
let searchingSign = 0;

/**
 * @param {string} className
 * @param {Node[]} parts
 */
function writeCaption(className, ...parts) {
  Object.assign(element("caption"), { className, role: "status" }).replaceChildren(...parts);
}

/**
 * @param {Attempt} attempt
 * @param {(count: number) => void} undoTo keeps only so many moves
 */
export function renewOutlook(attempt, undoTo) {
  outlook = undefined;
  clearTimeout(searchingSign);
  searchingSign = setTimeout(() => writeCaption("searching", sentence(word("searching"))), PATIENCE);
  outlookSettled = ask("outlook", attempt).then((answer) => {
    if (!answer) return;
    clearTimeout(searchingSign);
    if ("error" in answer) return writeCaption("failure", sentence(answer.error.split("\n")[0]));
    outlook = answer;
    const after = answer.stuck?.after;
    const button = { id: "unstick", className: "worded", onclick: () => after && undoTo(after - 1) };
    const way = after ? [make("button", button, word("unstick"))] : [];
    writeCaption(answer.stuck ? "failure" : "", sentence(answer.text), ...way);
    if (answer.stuck) redraw();
  });
}
