/* exported choosePopupSide, placePopup, roomBeside */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {"above" | "below"} Side */

const POPUP_GAP = 6;
const WINDOW_MARGIN = 8;
/** Lines the popup's text up with the link's. */
const POPUP_PADDING = 16;
/** With less room than this beside the link, the popup covers the link instead. */
const LEAST_POPUP_HEIGHT = 180;

/**
 * @param {Box} link
 * @param {Box} view
 * @param {Side} side
 */
function roomBeside(link, view, side) {
  const distance = side === "below" ? view.bottom - link.bottom : link.top - view.top;
  return distance - POPUP_GAP - WINDOW_MARGIN;
}

/**
 * @param {Box} link
 * @param {Box} view The visible part of the window.
 * @param {number} height
 * @returns {Side} Below where the popup fits there, else the roomier side.
 */
function choosePopupSide(link, view, height) {
  const below = roomBeside(link, view, "below");
  return below >= Math.min(height, roomBeside(link, view, "above")) ? "below" : "above";
}

/**
 * The box that a popup of this natural size gets: next to the link, and wholly inside the view.
 * @param {Box} link
 * @param {Box} view
 * @param {{width: number, height: number}} size
 * @param {Side} side
 * @param {boolean} isRightToLeft
 */
function placePopup(link, view, size, side, isRightToLeft = false) {
  const room = Math.max(roomBeside(link, view, side), LEAST_POPUP_HEIGHT);
  const width = Math.min(size.width, view.right - view.left - 2 * WINDOW_MARGIN);
  const height = Math.min(size.height, room, view.bottom - view.top - 2 * WINDOW_MARGIN);
  const top = side === "below" ? link.bottom + POPUP_GAP : link.top - POPUP_GAP - height;
  const left = isRightToLeft ? link.right + POPUP_PADDING - width : link.left - POPUP_PADDING;
  /** @type {(start: number, length: number, low: number, high: number) => number} */
  const inside = (start, length, low, high) =>
    Math.max(low + WINDOW_MARGIN, Math.min(start, high - WINDOW_MARGIN - length));
  return {
    left: inside(left, width, view.left, view.right),
    top: inside(top, height, view.top, view.bottom),
    width,
    height,
  };
}
