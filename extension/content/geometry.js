/* global IS_TOP, shownParent */
/* exported rectsOf, scrollToWords, visiblePartOfFrame */

const SCROLLING_FRAMES = 10;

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
  if (!holder?.isConnected) return;
  // A frame cannot see how far the page around it has scrolled.
  if (!IS_TOP) holder.scrollIntoView({ block: "nearest", behavior: "instant" });
  if (isInSight()) return;
  holder.scrollIntoView({ block: "center", behavior: "instant" });
  // The paragraph may be taller than the window.
  if (!isInSight()) scrollBy({ top: box().top - innerHeight / 2, behavior: "instant" });
}

/**
 * A frame as tall as its story lies mostly outside the window.
 * @param {DOMRect | undefined} wanted The page around may still be scrolling this into view.
 * @returns {Promise<Box | undefined>} The part that can be seen, if `wanted` is in it.
 */
async function visiblePartOfFrame(wanted) {
  const probe = document.createElement("linkwise-probe");
  probe.style.cssText = "all: initial; position: fixed; inset: 0; visibility: hidden";
  document.body.append(probe);
  try {
    for (let frames = 0; wanted && frames < SCROLLING_FRAMES; frames++) {
      const part = await intersectionOf(probe);
      if (part.top < wanted.bottom && wanted.top < part.bottom) return part;
    }
  } finally {
    probe.remove();
  }
}

/**
 * @param {Element} element
 * @returns {Promise<DOMRectReadOnly>} As of the next frame that is drawn.
 */
function intersectionOf(element) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
      observer.disconnect();
      resolve(intersectionRect);
    });
    observer.observe(element);
  });
}
