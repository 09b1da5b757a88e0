/* exported readableText, readingLength, readsAsSentence, segmentsOf */

/** White space, and the soft hyphens and zero-width spaces that pages put inside words. */
const GAP = /[\s\u00ad\u200b]{2,}|[^\S ]|[\u00ad\u200b]/g;
/** Scripts with no spaces between words, and their punctuation. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー、。，]/u;
/** Scripts that say in two characters what English says in five. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+/gu;
const DENSE_WEIGHT = 2.5;
/** Unicode's own class leaves out the full stops of Tibetan and, in older browsers, of Khmer. */
const SENTENCE_END = /[\p{Sentence_Terminal}:…།༎។៕]["'\p{Pe}\p{Pf}\p{Cf}]*$/u;
/** Scripts that end a sentence with no mark. */
const UNSTOPPED = /[\p{sc=Thai}\p{sc=Lao}]+/gu;
/** With no mark to go by, this many of their letters tell a sentence from a label. */
const UNSTOPPED_SENTENCE_LENGTH = 30;

/**
 * @param {string} gap
 * @param {number} index
 * @param {string} source
 */
function readableGap(gap, index, source) {
  const isUnspacedAt = (/** @type {number} */ place) => UNSPACED.test(source.charAt(place));
  // There, the end of a line of the page's source may fall inside a word.
  if (gap.includes("\n") && isUnspacedAt(index - 1) && isUnspacedAt(index + gap.length)) return "";
  return /\s/.test(gap) ? " " : "";
}

/**
 * How much a text says, counted in characters of English, so that one threshold suits all scripts.
 * @param {string} text
 */
function readingLength(text) {
  const denseLength = text.length - text.replace(DENSE, "").length;
  return text.length + (DENSE_WEIGHT - 1) * denseLength;
}

/** @param {string} text */
function readsAsSentence(text) {
  if (SENTENCE_END.test(text)) return true;
  return text.length - text.replace(UNSTOPPED, "").length >= UNSTOPPED_SENTENCE_LENGTH;
}

/**
 * Text as it reads: one space for each run of white space, and no invisible characters.
 * @param {string} source
 */
function readableText(source) {
  return source.replace(GAP, readableGap);
}

/**
 * Where a character of `readableText(source)` stands in the source.
 * @param {string} source
 * @param {number} offset
 */
function sourceOffset(source, offset) {
  let position = offset;
  for (const { 0: gap, index } of source.matchAll(GAP)) {
    const kept = readableGap(gap, index, source).length;
    if (index + kept > position) break;
    position += gap.length - kept;
  }
  return position;
}

/**
 * The parts of text nodes that a span of a block's text covers.
 * @param {Piece[]} pieces
 * @param {number} start
 * @param {number} end
 * @returns {Segment[]}
 */
function segmentsOf(pieces, start, end) {
  const source = pieces.map(({ text }) => text).join("");
  let from = sourceOffset(source, start);
  let to = sourceOffset(source, end - 1) + 1;
  const segments = [];
  for (const piece of pieces) {
    const segment = { piece, start: Math.max(from, 0), end: Math.min(to, piece.text.length) };
    if (segment.start < segment.end) segments.push(segment);
    from -= piece.text.length;
    to -= piece.text.length;
  }
  return segments;
}
