// Puts questions to `mazewise play`, which alone knows the rules. `answers.rs` writes the answers.

import { language } from "./words.js";

/** @import { Data } from "./data" */
/** @typedef {[row: number, column: number]} Cell */
/** @typedef {{ start: number, moves: string[] }} Attempt */
/** @typedef {{ name: string, label: string, isAllowed: boolean, cell: Cell | null }} Choice */

/**
 * Where an attempt leads.
 * @typedef {object} View
 * @property {number} version counts the good saves
 * @property {Data} scene
 * @property {boolean} hasArt
 * @property {string[]} starts
 * @property {number} taken how many of the moves were
 * @property {string} route
 * @property {string | null} refusal why the next one wasn't
 * @property {Cell | null} cell
 * @property {Choice[]} choices
 */

/**
 * @typedef {object} Outlook
 * @property {string} text
 * @property {string | null} hint
 * @property {string[]} rest a best way to finish
 * @property {{ after: number, cell: Cell | null } | null} stuck `after` counts the moves up to the fatal one
 */

/** @typedef {{ text: string, fails: boolean, cell: Cell | null, way: Attempt | null }} Finding */
/** @typedef {{ lines: string[], items: Finding[] }} Report */
/** @typedef {{ version: number, problem: string | null }} Status */
/** @typedef {{ version: Status, view: View, outlook: Outlook, review: Report, quality: Report }} Answers */

/** @type {Map<string, AbortController>} */
const pending = new Map();

/**
 * Drops a question, which stops its search.
 * @param {keyof Answers} question
 */
export const cancel = (question) => pending.get(question)?.abort();

/**
 * Replaces any earlier question of its kind. The answer is undefined if it is dropped, or the program has ended.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {Attempt} [attempt]
 * @returns {Promise<Answers[Question] | { error: string } | undefined>}
 */
export async function ask(question, attempt = { start: 0, moves: [] }) {
  cancel(question);
  const controller = new AbortController();
  pending.set(question, controller);
  const body = JSON.stringify({ ...attempt, language: language.tag });
  try {
    const response = await fetch(question, { method: "POST", body, signal: controller.signal });
    const answer = await response.json();
    return controller.signal.aborted ? undefined : answer;
  } catch {
    return undefined;
  }
}
