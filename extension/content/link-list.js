/* global TabOrder, adoptStyle, buildElement, buildLink, translate */
/* exported LinkList */

const LIST_TAG = "linkwise-links";
const LIST_STYLE = `
  :host { all: initial !important; display: contents !important; }
  nav, a { position: fixed; top: 0; left: 0; width: 1px; height: 1px; outline: none; }
  nav { pointer-events: none; user-select: none; }
  @media print { nav { display: none; } }`;

/**
 * A highlight takes no focus and is not announced, so each link also has an unseen anchor here, for
 * the keyboard and for screen readers. The anchors hold no text, which could be copied or found.
 */
class LinkList {
  #host = document.createElement(LIST_TAG);
  #root = this.#host.attachShadow({ mode: "open" });
  #list = buildElement("nav", { "aria-label": translate("addedLinks"), tabindex: "-1" });
  /** @type {Map<PageLink, HTMLAnchorElement>} In reading order. */
  #anchors = new Map();
  /** @type {WeakMap<EventTarget, PageLink>} */
  #links = new WeakMap();
  /** @type {PageLink | null} The last to have the focus. Tab carries on from it, even if it is gone. */
  #current = null;
  #signal;

  /**
   * @param {() => void} onChange A link has gained or lost the focus, or its popup.
   * @param {AbortSignal} signal
   */
  constructor(onChange, signal) {
    this.#signal = signal;
    adoptStyle(this.#root, LIST_STYLE);
    this.#root.append(this.#list);
    this.#list.addEventListener("focusin", ({ target }) => target && this.#followFocus(target));
    for (const type of ["focusin", "focusout"]) this.#list.addEventListener(type, onChange);
    new MutationObserver(onChange).observe(this.#list, {
      subtree: true,
      attributeFilter: ["aria-expanded"],
    });
    new TabOrder(this, signal);
  }

  get links() {
    return [...this.#anchors.keys()];
  }

  /** The link that has the focus, or had it until it was removed. */
  get focused() {
    return this.#root.activeElement && this.#current;
  }

  /** @param {PageLink} link */
  anchorOf(link) {
    return this.#anchors.get(link);
  }

  /** @param {EventTarget} anchor */
  linkOf(anchor) {
    return this.#links.get(anchor);
  }

  /** @param {PageLink[]} links In reading order. */
  show(links) {
    const earlier = this.#anchors;
    this.#anchors = new Map(links.map((link) => [link, earlier.get(link) ?? this.#build(link)]));
    if (links.length && !this.#host.isConnected) this.#attach();
    // An empty list stays for as long as it holds the keyboard's place.
    if (!links.length && (!this.focused || this.#signal.aborted)) this.#host.remove();
    if (this.focused && !this.#anchors.has(this.focused)) this.focus(this.focused);
    for (const [link, anchor] of earlier) if (!this.#anchors.has(link)) anchor.remove();
    // An anchor that is moved loses the focus, so those in place are left alone.
    let next = this.#list.firstChild;
    for (const [{ title, url }, anchor] of this.#anchors) {
      if (anchor === next) next = anchor.nextSibling;
      else this.#list.insertBefore(anchor, next);
      anchor.href = url;
      anchor.dataset.linkwise = anchor.ariaDescription = title;
    }
  }

  /**
   * Put the keyboard's place at a mention, without scrolling.
   * @param {PageLink} link
   */
  focus(link) {
    if (this.#signal.aborted) return;
    this.#attach();
    this.#current = link;
    // Or the move would stay within the shadow root, and the popup would not hear of it.
    /** @type {HTMLElement | null} */ (this.#root.activeElement)?.blur();
    (this.#anchors.get(link) ?? this.#list).focus({ preventScroll: true });
  }

  /** Frameworks that hydrate a whole document expect strangers at the end of its body. */
  #attach() {
    if (document.readyState === "loading") {
      const options = { once: true, signal: this.#signal };
      return document.addEventListener("readystatechange", () => this.show(this.links), options);
    }
    // Everything outside a modal dialog is inert.
    const parent = document.querySelector("dialog:modal") ?? document.body;
    if (this.#host.parentNode !== parent) parent.append(this.#host);
  }

  /** @param {PageLink} link */
  #build(link) {
    const anchor = buildLink(link, "");
    anchor.ariaLabel = link.phrase;
    anchor.tabIndex = -1;
    this.#links.set(anchor, link);
    return anchor;
  }

  /**
   * Screen readers move the focus themselves, and magnifiers show the box that has it.
   * @param {EventTarget} anchor
   */
  #followFocus(anchor) {
    const link = this.#links.get(anchor);
    if (!link) return;
    if (link !== this.#current) link.scrollIntoView();
    this.#current = link;
    const { left, top, width, height } = link.rects()[0] ?? new DOMRect();
    for (const [name, pixels] of Object.entries({ left, top, width, height })) {
      this.#anchors.get(link)?.style.setProperty(name, `${pixels}px`);
    }
  }
}
