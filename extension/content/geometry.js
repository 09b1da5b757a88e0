/* global shownParent */
/* exported rectsOf, scrollToWords */

/** One for all measuring, since each live range slows the page's own changes down. */
const measuringRange = new Range();

/**
 * @param {Segment[]} segments
 * @returns {DOMRect[]} Where their words are in the window.
 */
function rectsOf(segments) {
  return segments.flatMap(({ piece: { node }, start, end }) => {
    if (end > node.length) return [];
    measuringRange.setStart(node, start);
    measuringRange.setEnd(node, end);
    return Array.from(measuringRange.getClientRects());
  });
}

/**
 * Bring words to the middle of the window, unless they can be seen already.
 * @param {Segment[]} segments
 */
function scrollToWords(segments) {
  const holder = shownParent(segments[0].piece.node);
  const box = () => rectsOf(segments)[0] ?? new DOMRect();
  // They may be in the window, and yet under a fixed header or outside a box that scrolls.
  const isInSight = () => {
    const { left, top, width, height } = box();
    const root = /** @type {Document | ShadowRoot} */ (holder?.getRootNode());
    return root.elementFromPoint(left + width / 2, top + height / 2) === holder;
  };
  if (!holder?.isConnected || isInSight()) return;
  holder.scrollIntoView({ block: "center", behavior: "instant" });
  // The paragraph may be taller than the window.
  if (!isInSight()) scrollBy({ top: box().top - innerHeight / 2, behavior: "instant" });
}
