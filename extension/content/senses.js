/* global askBackground */
/* exported sensesOf */

/** How much text on each side of a phrase goes along as its context. */
const CONTEXT_LENGTH = 1500;

/**
 * The meanings of a phrase, best first.
 * @param {KnowledgeBase} knowledgeBase
 * @param {string} before
 * @param {string} phrase
 * @param {string} after
 */
function sensesOf({ wiki }, before, phrase, after) {
  const lead = before.slice(-CONTEXT_LENGTH).toWellFormed();
  const text = (lead + phrase + after.slice(0, CONTEXT_LENGTH)).toWellFormed();
  return askBackground("senses", {
    wiki,
    text,
    start: lead.length,
    end: lead.length + phrase.length,
  });
}
