/* global holdsProse */
/* exported PageWatcher */

const TEXT_CHANGES = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["contenteditable"],
};
const DISPLAY_CHANGES = { attributeFilter: ["aria-hidden", "class", "hidden", "open", "style"] };

/** @param {Node} node */
function mayHoldProse(node) {
  if (node instanceof Element) {
    if (/^(script|style|linkwise-\w+)$/.test(node.localName)) return false;
    if (node.shadowRoot || node.localName.includes("-")) return true;
  }
  return !(node instanceof Comment) && holdsProse(node);
}

/** Reports what the page does to itself. */
class PageWatcher {
  #onChange;
  #onNewText;
  #mutations = new MutationObserver((records) => this.#report(records));
  #restyles = new MutationObserver(() => this.#checkHidden());
  #resizes = new ResizeObserver(() => this.#checkHidden());
  /** @type {Map<Element, string>} Hidden elements, and how each was hidden. */
  #hidden = new Map();

  /**
   * @param {() => void} onChange Runs before the page's next frame.
   * @param {() => void} onNewText There may be prose that has not been read.
   * @param {AbortSignal} signal
   */
  constructor(onChange, onNewText, signal) {
    this.#onChange = onChange;
    this.#onNewText = onNewText;
    for (const type of ["transitionend", "animationend"]) {
      const onEnd = (/** @type {Event} */ { target }) =>
        target instanceof Element && this.#hidden.has(target) && this.#checkHidden();
      document.addEventListener(type, onEnd, { signal, capture: true });
    }
    // Making the whole document editable changes no node, but editing it starts with a caret.
    let { designMode } = document;
    const onCaret = () => {
      if (document.designMode !== designMode) onNewText();
      ({ designMode } = document);
    };
    document.addEventListener("selectionchange", onCaret, { signal });
    signal.addEventListener("abort", () => {
      for (const observer of [this.#mutations, this.#restyles, this.#resizes]) {
        observer.disconnect();
      }
    });
  }

  /** Not before the first reading, since each node that the parser adds would be reported. */
  start() {
    this.#mutations.observe(document, TEXT_CHANGES);
  }

  /** @param {PageReading} page What was last read, with the places where more may appear. */
  follow({ shadowRoots, hidden }) {
    for (const root of shadowRoots) this.#mutations.observe(root, TEXT_CHANGES);
    this.#restyles.disconnect();
    this.#resizes.disconnect();
    this.#hidden = new Map(hidden.map((element) => [element, appearanceOf(element)]));
    for (const element of hidden) {
      this.#resizes.observe(element);
      this.#restyles.observe(element, DISPLAY_CHANGES);
      if (element.parentElement) this.#restyles.observe(element.parentElement, DISPLAY_CHANGES);
    }
  }

  /** @param {MutationRecord[]} records */
  #report(records) {
    this.#onChange();
    const bringsProse = (/** @type {MutationRecord} */ { type, target, addedNodes }) =>
      type === "childList" ? Array.from(addedNodes).some(mayHoldProse) : mayHoldProse(target);
    if (records.some(bringsProse)) this.#onNewText();
  }

  #checkHidden() {
    for (const [element, appearance] of this.#hidden) {
      if (appearanceOf(element) !== appearance) return this.#onNewText();
    }
  }
}

/**
 * Changes when a hidden element is shown, in whichever way it was hidden.
 * @param {Element} element
 */
function appearanceOf(element) {
  const isVisible = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return [isVisible, isVisible && element.clientHeight, element.ariaHidden].join();
}
