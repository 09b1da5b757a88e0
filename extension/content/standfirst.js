/* global PROSE_LENGTH, isCreditLine, mayHoldStandfirst, namesStandfirst, readsAsSentence,
   upwardsFrom */
/* exported findStandfirst */

/** A standfirst follows its headline closely, though a byline or a picture may come between. */
const NEAR_HEADLINE = 12;
const BYLINE = /^\W*(by|published|posted|updated|last (modified|updated))\b/i;

/**
 * The summary between a headline and its story. It is often set in the header or as a heading, and
 * often has no full stop.
 * @param {Block} headline
 * @param {Block[]} between
 * @returns {Block[]}
 */
function findStandfirst(headline, between) {
  const aroundHeadline = new Set(upwardsFrom(headline.region));
  const isStandfirst = (/** @type {Block} */ block) => {
    const { text, length, heading, linkedLength, freeLength, region } = block;
    if (freeLength < PROSE_LENGTH || linkedLength > length / 2) return false;
    if (heading === 1 || block.hasTime || isCreditLine(text) || BYLINE.test(text)) return false;
    const wrappers = upwardsFrom(region).filter((above) => !aroundHeadline.has(above));
    if (wrappers.some(({ element, kind }) => kind === "teaser" || !mayHoldStandfirst(element))) {
      return false;
    }
    if (wrappers.some(({ element }) => namesStandfirst(element))) return true;
    return block === between[0]
      ? readsAsSentence(text) || length >= 1.5 * PROSE_LENGTH
      : readsAsSentence(text) && (!heading || length >= 3 * PROSE_LENGTH);
  };
  const first = between.slice(0, NEAR_HEADLINE).find(isStandfirst);
  const isLikeFirst = (/** @type {Block} */ { region: { parent, element } }) =>
    parent === first?.region.parent && element.className === first.region.element.className;
  return between.filter((block) => block === first || (isLikeFirst(block) && isStandfirst(block)));
}
