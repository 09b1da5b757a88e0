/* global PROSE_LENGTH, readsAsSentence */
/* exported proseIn, proseLength, upwardsFrom */

/** With a link in it, text that breaks off is the start of some other story. */
const BROKEN_OFF = /(\.\.\.|…)\]?$/;

/**
 * How much of a block is running text.
 * @param {Block} block
 */
function proseIn(block) {
  return (block.prose ??= measureProse(block));
}

/** @param {Block} block */
function measureProse({ text, length, heading, linkedLength, freeLength }) {
  if (heading || linkedLength > 0.7 * length || freeLength < PROSE_LENGTH / 2) return 0;
  if (linkedLength > PROSE_LENGTH / 2 && BROKEN_OFF.test(text)) return 0;
  const isSentence = length >= (readsAsSentence(text) ? 1 : 3) * PROSE_LENGTH;
  return isSentence ? Math.min(freeLength, length) : 0;
}

/** @param {Block[]} blocks */
function proseLength(blocks) {
  return blocks.reduce((sum, block) => sum + proseIn(block), 0);
}

/**
 * @param {Region | null} region
 * @returns {Region[]} The region, then its ancestors.
 */
function upwardsFrom(region) {
  const regions = [];
  for (; region; region = region.parent) regions.push(region);
  return regions;
}
