/* global shownChildren */
/* exported TabOrder */

/** These have stops of their own inside, which only the browser can see. */
const HAS_INNER_STOPS = "iframe, audio[controls], video[controls], [type^=date], [type=time]";

/** @typedef {HTMLElement | PageLink} TabStop */

/** Makes Tab visit the links where they stand in the text, between the page's own stops. */
class TabOrder {
  #list;
  /** @type {Element | null} The element with inner stops that the focus is in. */
  #within = null;

  /**
   * @param {LinkList} list
   * @param {AbortSignal} signal
   */
  constructor(list, signal) {
    this.#list = list;
    /** @type {(type: "keydown" | "keyup", handle: (event: KeyboardEvent) => void) => void} */
    const onTab = (type, handle) => {
      const listener = (/** @type {KeyboardEvent} */ event) => {
        const isPlainTab = event.key === "Tab" && !event.ctrlKey && !event.altKey && !event.metaKey;
        // A page that handles the key itself comes first.
        if (isPlainTab && event.isTrusted && !event.defaultPrevented) handle(event);
      };
      window.addEventListener(type, listener, { signal });
    };
    onTab("keydown", (event) => {
      if (!this.#noteInnerStops()) this.#step(list.focused ?? startingPoint(), event);
    });
    // Only now is it known whether the browser has left such an element, and passed a link.
    onTab("keyup", (event) => {
      const left = this.#within;
      if (left && left !== focusedElement()) this.#step({ node: left, offset: 0 }, event);
      this.#noteInnerStops();
    });
    window.addEventListener("blur", () => this.#noteInnerStops(), { signal });
  }

  #noteInnerStops() {
    const element = focusedElement();
    return (this.#within = element?.matches(HAS_INNER_STOPS) ? element : null);
  }

  /**
   * Moves between two of the page's own stops are left to the browser.
   * @param {Place | null} from
   * @param {KeyboardEvent} event
   */
  #step(from, event) {
    const { links, focused } = this.#list;
    if (!links.length && !focused) return;
    const { before, after } = stopsAround(from, links);
    const stop = event.shiftKey ? before.findLast(isShownStop) : after.find(isShownStop);
    if (!stop || (stop instanceof HTMLElement && !focused)) return;
    event.preventDefault();
    if (!(stop instanceof HTMLElement)) stop.scrollIntoView();
    stop.focus();
  }
}

/** Also within open shadow roots. Null if nothing has the focus. */
function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element === document.body ? null : element;
}

/**
 * Where the browser would start from: the focus, else the last click, else the address's fragment.
 * @returns {Place | null}
 */
function startingPoint() {
  const [focused, selection] = [focusedElement(), getSelection()];
  if (!focused && selection?.focusNode) {
    return { node: selection.focusNode, offset: selection.focusOffset };
  }
  const node = focused ?? document.querySelector(":target");
  return node && { node, offset: 0 };
}

/**
 * The stops on each side of a place, in reading order. With no place, all come after it.
 * @param {Place | null} place
 * @param {PageLink[]} links
 */
function stopsAround(place, links) {
  const linksByNode = Map.groupBy(links, ({ node }) => /** @type {Node} */ (node));
  /** @type {TabStop[]} */
  let before = [];
  /** @type {TabStop[]} */
  let after = [];
  /** @type {Node[]} */
  const pending = [document.querySelector("dialog:modal") ?? document.body];
  for (let node; (node = pending.pop());) {
    const own = linksByNode.get(node) ?? [];
    if (node === place?.node) {
      before = [...after, ...own.filter(({ offset }) => offset < place.offset)];
      after = own.filter((link) => link.offset >= place.offset && link !== place);
    } else after.push(...(isTabStop(node) ? [node] : own));
    if (node instanceof Element && !node.hasAttribute("inert")) {
      for (const child of shownChildren(node).reverse()) pending.push(child);
    }
  }
  return { before, after };
}

/**
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
function isTabStop(node) {
  if (!(node instanceof HTMLElement)) return false;
  const isEditor = node.isContentEditable && !node.parentElement?.isContentEditable;
  const takesNoFocus =
    ":disabled, [inert], :is(a, audio, video):not([href], [controls], [tabindex])";
  return (node.tabIndex >= 0 || isEditor) && !node.matches(takesNoFocus);
}

/** @param {TabStop} stop */
function isShownStop(stop) {
  if (stop instanceof HTMLElement) return stop.checkVisibility({ visibilityProperty: true });
  return stop.rects().length > 0;
}
