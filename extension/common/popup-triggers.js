/* global buildElement */
/* exported PopupTriggers, buildLink, plainTargetOf */

/** Opening a popup may ask Wikipedia for a summary, so a passing pointer must not do it. */
const OPEN_DELAY_MS = 300;
/** Time enough to move from the link into the popup. */
const CLOSE_DELAY_MS = 300;

/**
 * @param {Topic} topic
 * @param {string} text
 */
function buildLink({ title, url }, text) {
  const attributes = {
    "data-linkwise": title,
    href: url,
    rel: "noreferrer",
    "aria-haspopup": "dialog",
  };
  return buildElement("a", attributes, text);
}

/** @type {WeakMap<Element, PopupTarget>} */
const plainTargets = new WeakMap();

/**
 * The link under an event, on a page that trusts its own markup.
 * @param {Event} event
 */
function plainTargetOf({ target }) {
  const element = target instanceof Element && target.closest("a[data-linkwise]");
  if (!(element instanceof HTMLAnchorElement)) return null;
  const known = plainTargets.get(element) ?? {
    title: element.dataset.linkwise ?? "",
    url: element.href,
    element,
    rects: () => Array.from(element.getClientRects()),
  };
  plainTargets.set(element, known);
  return known;
}

/** Opens and closes a popup as the reader points, tabs, taps and clicks. */
class PopupTriggers {
  #popup;
  #targetOf;
  #onPoint;
  #listening = new AbortController();
  /** @type {PopupTarget | "popup" | null} What the pointer or the focus rests on. */
  #restingOn = null;
  /** @type {PopupTarget | null} */
  #pointedAt = null;
  #timer = 0;
  /** Only focus that the reader moves opens a popup: not a script's, nor that after Escape. */
  #isTabbing = false;

  /**
   * @param {SummaryPopup} popup
   * @param {(event: Event) => PopupTarget | null} targetOf Gives one object for each link.
   * @param {(target: PopupTarget | null) => void} onPoint The pointer has moved onto a link, or off.
   */
  constructor(popup, targetOf = plainTargetOf, onPoint = () => {}) {
    this.#popup = popup;
    this.#targetOf = targetOf;
    this.#onPoint = onPoint;
    this.#on("pointermove", this.#onPointerMove);
    this.#on("pointerout", (event) => event.relatedTarget || this.#pointAt(null));
    this.#on("pointerdown", this.#onPointerDown);
    this.#on("mousedown", this.#onMouseDown);
    this.#on("click", this.#onClick);
    this.#on("auxclick", this.#onClick);
    this.#on("focusin", this.#onFocusIn);
    this.#on("focusout", this.#onFocusOut);
    this.#on("keydown", this.#onKeyDown);
    this.#on("keyup", () => (this.#isTabbing = false));
  }

  stop() {
    this.#listening.abort();
    clearTimeout(this.#timer);
    this.#popup.close();
  }

  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {(event: WindowEventMap[Type]) => unknown} handle
   */
  #on(type, handle) {
    // Only the reader opens popups: events that a page makes up are ignored.
    window.addEventListener(type, (event) => event.isTrusted && handle.call(this, event), {
      capture: true,
      signal: this.#listening.signal,
    });
  }

  /** @param {Event} event */
  #subjectOf(event) {
    return event.target === this.#popup.host ? "popup" : this.#targetOf(event);
  }

  /**
   * @param {PopupTarget | "popup" | null} subject
   * @param {number} [y]
   */
  #restOn(subject, y) {
    if (subject === this.#restingOn) return;
    this.#restingOn = subject;
    clearTimeout(this.#timer);
    const popup = this.#popup;
    if (subject === "popup" || subject === popup.target || popup.pinned) return;
    this.#timer = subject
      ? setTimeout(() => popup.pinned || popup.open(subject, { y }), OPEN_DELAY_MS)
      : setTimeout(() => popup.pinned || popup.close(), CLOSE_DELAY_MS);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    if (event.pointerType === "touch" || event.buttons) return;
    this.#pointAt(this.#subjectOf(event), event.clientY);
  }

  /**
   * @param {PopupTarget | "popup" | null} subject
   * @param {number} [y]
   */
  #pointAt(subject, y) {
    const target = subject === "popup" ? null : subject;
    if (target !== this.#pointedAt) this.#onPoint((this.#pointedAt = target));
    this.#restOn(subject, y);
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    clearTimeout(this.#timer);
    const subject = this.#subjectOf(event);
    if (subject !== "popup" && subject !== this.#popup.target) this.#popup.close();
  }

  /**
   * On plain text, the middle button would start to scroll.
   * @param {MouseEvent} event
   */
  #onMouseDown(event) {
    if (event.button === 1 && this.#targetOf(event)) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const target = this.#subjectOf(event);
    if (!target || target === "popup" || event.button > 1) return;
    const isOnAnchor = event.composedPath().some((node) => node === target.element);
    // A double click selects a word, and a drag that selects text ends in a click too.
    const hasSelected = !event.button && (event.detail > 1 || !getSelection()?.isCollapsed);
    if (hasSelected && !isOnAnchor) return this.#popup.close();
    clearTimeout(this.#timer);
    // Keeps the page's router and its click tracking off links that are not its own.
    event.stopPropagation();
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
      if (!isOnAnchor) open(target.url, "_blank", "noreferrer");
      return this.#popup.close();
    }
    event.preventDefault();
    this.#popup.open(target, { pin: true, y: event.clientY });
  }

  /** @param {FocusEvent} event */
  #onFocusIn(event) {
    const subject = this.#subjectOf(event);
    if (subject === "popup" || !this.#isTabbing) return;
    if (subject !== this.#popup.target) this.#popup.close();
    this.#restOn(subject);
  }

  /** @param {FocusEvent} event */
  #onFocusOut(event) {
    if (event.relatedTarget !== this.#popup.host && this.#targetOf(event)) this.#restOn(null);
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    this.#isTabbing = event.key === "Tab";
    if (event.key !== "Escape") return;
    clearTimeout(this.#timer);
    if (!this.#popup.target) return;
    event.preventDefault();
    event.stopPropagation();
    this.#popup.close();
  }
}
