/* global isMenu, kindOf, readableText, readingLength */
/* exported PageReader, PROSE_LENGTH, holdsProse, shownChildren, shownParent */

/** The least text that can be a sentence of a story. */
const PROSE_LENGTH = 40;
/** Text this many pixels outside the page was put there to hide it. */
const FAR_OUTSIDE = 500;

/** Never read, and so never sent. */
const UNREAD_TAGS = new Set(
  `audio button canvas iframe input label linkwise-links linkwise-popup math noscript object pre
   rp rt script select style svg template textarea video`.split(/\s+/),
);
const UNREAD_ROLES = /^(button|code|combobox|searchbox|textbox)$/;
/** Part of a sentence, but no place for a link. */
const UNLINKABLE_TAGS = new Set(["a", "code", "kbd", "samp", "summary", "time", "var"]);

/**
 * What an element's text inherits from the elements around it.
 * @typedef {{region: Region, linkable: boolean, anchor: HTMLAnchorElement | null, isTime: boolean,
 *   heading: number, isShown: boolean}} Surroundings
 */

/** @param {Node} node */
function holdsProse({ textContent }) {
  return readingLength(textContent?.slice(0, PROSE_LENGTH) ?? "") >= PROSE_LENGTH;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isHidden(element, style) {
  if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") {
    return true;
  }
  if (element.matches("[aria-hidden=true], [hidden=until-found], details:not([open])")) return true;
  if (style.position !== "absolute" && style.overflowY !== "hidden") return false;
  if (element === document.body || style.display === "contents") return false;
  // Collapsed, or kept for screen readers only.
  const { width, height, left, right } = element.getBoundingClientRect();
  const isFarAway =
    right + scrollX < -FAR_OUTSIDE ||
    (style.direction === "rtl" && left + scrollX > innerWidth + FAR_OUTSIDE);
  return (Math.min(width, height) <= 1 && style.overflowY !== "visible") || isFarAway;
}

/**
 * The children as they are shown: through open shadow roots and their slots.
 * @param {Element} element
 * @returns {Node[]}
 */
function shownChildren(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  const children = [];
  let child = (element.shadowRoot ?? element).firstChild;
  for (; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Text | Element} node
 * @returns {Element | null}
 */
function shownParent({ assignedSlot, parentElement, parentNode }) {
  return assignedSlot ?? parentElement ?? /** @type {ShadowRoot} */ (parentNode)?.host ?? null;
}

/** Reads a page's visible text into blocks. */
class PageReader {
  /** @type {PageReading} */
  #page = { regions: [], blocks: [], shadowRoots: [], hidden: [] };
  /** @type {Block | null} The block being filled. */
  #block = null;

  /**
   * @param {Element} root
   * @returns {Work<PageReading>}
   */
  *read(root) {
    /** @type {Region} */
    const region = { element: root, parent: null, kind: "plain" };
    this.#page.regions.push(region);
    const outermost = { region, linkable: true, anchor: null, isTime: false, heading: 0 };
    /** @type {[Node | null, Surroundings][]} Null stands for the end of a block. */
    const pending = [[root, { ...outermost, isShown: true }]];
    for (let next; (next = pending.pop());) {
      const [node, around] = next;
      if (!node) this.#endBlock();
      else if (node instanceof Text && around.isShown) this.#addText(node, around);
      else if (node instanceof Element) {
        const inside = this.#enter(node, around);
        if (!inside) continue;
        if (inside.region !== around.region) pending.push([null, around]);
        for (const child of shownChildren(node).reverse()) pending.push([child, inside]);
        yield;
      }
    }
    this.#endBlock();
    return this.#page;
  }

  /**
   * @param {Element} element
   * @param {Surroundings} around
   * @returns {Surroundings | null} Null where the element's text is not to be read.
   */
  #enter(element, around) {
    const tag = element.localName;
    if (tag === "br" || tag === "hr") this.#endBlock();
    if (!(element instanceof HTMLElement) || UNREAD_TAGS.has(tag)) return null;
    if (!element.firstChild && !element.shadowRoot && tag !== "slot") return null;
    const role = element.getAttribute("role") ?? "";
    if (element.isContentEditable || UNREAD_ROLES.test(role)) return null;
    const kind = kindOf(element);
    if (kind !== "plain" && isMenu(element)) return null;
    const style = getComputedStyle(element);
    if (isHidden(element, style)) {
      if (holdsProse(element)) this.#page.hidden.push(element);
      return null;
    }
    if (element.shadowRoot) this.#page.shadowRoots.push(element.shadowRoot);

    const inside = { ...around };
    const isInline = /^(inline|ruby|contents)/.test(style.display) && tag !== "li";
    // Custom elements are inline unless styled, even those that hold whole paragraphs.
    if (!isInline || (kind !== "plain" && element.querySelector("p, div"))) {
      this.#endBlock();
      inside.region = { element, parent: around.region, kind };
      this.#page.regions.push(inside.region);
    } else if (kind !== "plain") inside.linkable = false;
    // Only this element's own text is hidden: its children may set a size again.
    inside.isShown = style.fontSize !== "0px";
    if (UNLINKABLE_TAGS.has(tag) || role === "link") inside.linkable = false;
    if (element instanceof HTMLAnchorElement) inside.anchor = element;
    if (tag === "time") inside.isTime = true;
    if (/^h[1-6]$/.test(tag) || role === "heading") inside.heading = Number(tag[1]) || 2;
    return inside;
  }

  /**
   * @param {Text} node
   * @param {Surroundings} around
   */
  #addText(node, { region, linkable, anchor, isTime, heading }) {
    const text = node.data;
    const { length } = text.trim();
    if (!length && !this.#block) return;
    this.#block ??= {
      region,
      pieces: [],
      text: "",
      length: 0,
      linkedLength: 0,
      freeLength: 0,
      heading,
      anchors: [],
      hasTime: false,
    };
    this.#block.pieces.push({ node, text, linkable });
    const shownLength = length && readingLength(readableText(text));
    if (anchor && length) {
      if (this.#block.anchors.at(-1) !== anchor) this.#block.anchors.push(anchor);
      const staysOnPage = (anchor.getAttribute("href") ?? "#").startsWith("#");
      if (!staysOnPage) this.#block.linkedLength += shownLength;
    }
    this.#block.hasTime ||= isTime;
    if (linkable) this.#block.freeLength += shownLength;
  }

  #endBlock() {
    const block = this.#block;
    if (!block) return;
    block.text = readableText(block.pieces.map(({ text }) => text).join("")).trimEnd();
    block.length = readingLength(block.text);
    this.#page.blocks.push(block);
    this.#block = null;
  }
}
