/** @import {Point} from "./placement.js" */

/** A press that moves less than this is a click. */
const SLACK_PX = 4;

/**
 * Lets a mouse, pen or finger drag an element. The click that ends a drag is dropped.
 * @param {HTMLElement} element
 * @param {(by: Point) => void} move
 */
export function makeDraggable(element, move) {
  let last = { x: 0, y: 0 };
  let isDrag = false;
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    last = { x: event.pageX, y: event.pageY };
    isDrag = false;
  });
  element.addEventListener("pointermove", (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const by = { x: event.pageX - last.x, y: event.pageY - last.y };
    isDrag ||= Math.hypot(by.x, by.y) > SLACK_PX;
    if (!isDrag) return;
    last = { x: event.pageX, y: event.pageY };
    move(by);
  });
  element.addEventListener(
    "click",
    (event) => {
      const isByKeyboard = event.detail === 0;
      if (isDrag && !isByKeyboard) event.stopImmediatePropagation();
    },
    { capture: true },
  );
}
