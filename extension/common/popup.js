/*
 * The summary popup. It uses no extension API and no inline style, script or <img>, so it works in
 * an ordinary page under a strict policy too. Such a page loads these classic scripts, in this
 * order:
 *
 *   dom.js  popup-position.js  popup-card.js  popup.js  popup-triggers.js
 *
 * and then runs:
 *
 *   const popup = new SummaryPopup({
 *     css,                                        // the text of popup.css
 *     message: (name) => messages[name].message,  // from _locales/en/messages.json
 *     loadSummary: async (title) => summary,      // the reply of /api/v1/summary
 *     loadPicture: async (title) => blob,         // the reply of /api/v1/picture
 *     wikiOf: (target) => knowledgeBase,          // optional: its name and language
 *   });
 *   new PopupTriggers(popup);
 *
 * From then on hover, focus and a plain click open the popup on every link, present or future,
 * made by `buildLink({title, url}, text)`. The types are in types.d.ts.
 */

/* global PopupCard, adoptStyle, choosePopupSide, placePopup, roomBeside */
/* exported SummaryPopup */

/** A summary that comes within this time is shown without the loading state flashing first. */
const LOADING_GRACE_MS = 200;
/** The side is chosen for a popup this tall, so that it need not flip when it fills. */
const FILLED_POPUP_HEIGHT = 380;

/** @type {Record<string, string>} Messages, by the code of an error. */
const FAILURE_MESSAGES = { backendLocked: "popupLocked", backendBusy: "popupBusy" };

class SummaryPopup {
  /** @type {PopupTarget | null} */
  target = null;
  /** A pinned popup stays when the pointer leaves it. */
  pinned = false;
  host = document.createElement("linkwise-popup");

  #options;
  #root = this.host.attachShadow({ mode: "closed" });
  #card;
  /** Counts what was asked for, so that a late reply to an earlier request is dropped. */
  #turn = 0;
  /** @type {Side | null} Null while nothing is on screen. */
  #side = null;
  /** @type {Box} */
  #linkBox = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {Box | undefined} */
  #frameView;
  /** Which line of a link that wraps the popup stands by. */
  #line = 0;
  /** @type {Element | null} */
  #focusedBefore = null;
  /** The reader removed the link, and the popup stays to offer Undo. */
  #outlivesLink = false;
  #whileOpen = new AbortController();

  /** @param {PopupOptions<any>} options */
  constructor(options) {
    this.#options = options;
    this.#card = new PopupCard(options.message, () => this.close());
    adoptStyle(this.#root, options.css);
    this.#root.append(this.#card.element);
    this.#card.element.addEventListener("keydown", (event) => this.#onKeyDown(event));
    // The page's own shortcuts and click handlers must not act on what is done in here.
    for (const type of ["click", "keydown", "keyup", "keypress"]) {
      this.#card.element.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /**
   * @param {PopupTarget} target
   * @param {{pin?: boolean, y?: number}} how `pin` also moves the focus in; `y` is the pointer's.
   */
  open(target, { pin = false, y = NaN } = {}) {
    if (target !== this.target) {
      this.close();
      this.target = target;
      this.#focusedBefore = document.activeElement;
      this.#line = Math.max(
        0,
        target.rects().findIndex((rect) => rect.top <= y && y <= rect.bottom),
      );
      this.#card.reset(target, this.#options.wikiOf?.(target));
      void this.#showFirst(target);
    }
    if (pin) {
      this.pinned = true;
      if (this.#side) this.#card.element.focus({ preventScroll: true });
    }
  }

  close() {
    if (!this.target) return;
    this.target.element?.setAttribute("aria-expanded", "false");
    if (this.#root.activeElement) this.#returnFocus(this.target);
    this.#turn++;
    this.#whileOpen.abort();
    this.host.remove();
    this.target = this.#side = null;
    this.pinned = this.#outlivesLink = false;
  }

  /** Call when the link may have moved, been drawn anew or gone. */
  followTarget() {
    if (!this.target || !this.#side) return;
    this.#present(false);
    const isGone = !this.target.rects().length && !this.#outlivesLink;
    if (isGone || this.#linkBox.bottom < 0 || this.#linkBox.top > innerHeight) this.close();
  }

  /** @param {PopupTarget} target */
  async #showFirst(target) {
    if (this.#options.frameView) this.#frameView = await this.#options.frameView(target);
    if (target === this.target) await this.#showTopic(target);
  }

  /** @param {PopupTarget} target */
  #returnFocus(target) {
    const element = target.element ?? this.#focusedBefore;
    if (target.focus) target.focus();
    else if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  }

  /**
   * @param {PopupTarget} target
   * @param {Change} [choice] Given when the reader has just chosen this topic.
   */
  async #showTopic(target, choice) {
    const turn = ++this.#turn;
    if (!target.url) return this.#showUnknown(target);
    const finish = () => {
      this.#offerActions(target);
      if (choice) this.#offerUndo(target, "popupChanged", choice);
      this.#present();
    };
    const grace = setTimeout(() => {
      if (turn !== this.#turn) return;
      this.#card.showLoading(target);
      finish();
    }, LOADING_GRACE_MS);
    const { reply: summary, failure } = await attempt(
      this.#options.loadSummary(target.title, target),
    );
    clearTimeout(grace);
    if (turn !== this.#turn) return;
    const wait = summary ? summary.retry_after : failure?.retryAfter;
    if (wait) setTimeout(() => turn === this.#turn && this.#showTopic(target, choice), 1000 * wait);
    const canvas = summary && this.#card.showSummary(target, summary);
    if (!summary) {
      const why = wait ? "popupBusyRetrying" : failureMessage(failure);
      this.#card.showMessage("unreachable", target, why);
    }
    finish();
    if (canvas) await this.#paintPicture(canvas, target);
  }

  /** @param {PopupTarget} target A phrase that names no known topic. */
  #showUnknown(target) {
    const reason = target.failure ? failureMessage(target.failure) : "popupUnknownPhrase";
    this.#card.showMessage("unknown", target, reason);
    this.#card.offerSearch(target.title);
    this.#present();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {PopupTarget} target
   */
  async #paintPicture(canvas, target) {
    try {
      const bitmap = await createImageBitmap(await this.#options.loadPicture(target.title, target));
      canvas.width = bitmap.width;
      canvas.height = bitmap.height;
      canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
      bitmap.close();
      canvas.classList.add("painted");
    } catch {
      canvas.remove();
      if (this.#side) this.#place();
    }
  }

  /** @param {PopupTarget} target */
  #offerActions(target) {
    const { actions } = target;
    if (!actions) return;
    const { mute } = actions;
    this.#card.setActions({
      ...(mute && { popupMute: () => this.#removeLink(target, "popupMuted", mute) }),
      popupWrongArticle: () => this.#showSenses(target, actions),
    });
  }

  /**
   * @param {PopupTarget} target
   * @param {ReaderActions} actions
   */
  async #showSenses(target, { senses, choose, unlink }) {
    const turn = ++this.#turn;
    this.pinned = true;
    const { reply: others, failure } = await attempt(senses());
    if (turn !== this.#turn) return;
    if (others) this.#card.showSenses(target, others, (s) => this.#showTopic(target, choose(s)));
    else this.#card.showMessage("unreachable", target, failureMessage(failure));
    if (target.phrase) this.#card.offerSearch(target.phrase);
    this.#card.setActions({
      ...(unlink && { popupUnlink: () => this.#removeLink(target, "popupUnlinked", unlink) }),
      popupBack: () => this.#showTopic(target),
    });
    this.#present();
  }

  /**
   * @param {PopupTarget} target
   * @param {string} notice
   * @param {() => Promise<Change>} remove
   */
  async #removeLink(target, notice, remove) {
    const turn = ++this.#turn;
    this.pinned = this.#outlivesLink = true;
    const change = await remove();
    if (turn !== this.#turn) return;
    this.#card.showMessage("removed", target, notice);
    this.#offerUndo(target, "popupRemoved", change);
    this.#present();
    this.#card.focusUndo();
  }

  /**
   * @param {PopupTarget} target
   * @param {string} name Of a message.
   * @param {Change} change
   */
  #offerUndo(target, name, { undo, isKept = Promise.resolve(false) }) {
    const notice = this.#card.offerUndo(name, async () => {
      const { failure } = await attempt(Promise.resolve(undo()));
      if (this.target !== target) return;
      if (!failure) return this.#showTopic(target);
      this.#turn++;
      this.#card.showMessage("unreachable", target, "popupNotErased");
      this.#present();
    });
    void attempt(isKept).then(({ reply, failure }) => {
      if (!reply && !failure) return;
      this.#card.sayIfKept(notice, !failure);
      if (notice.isConnected) this.#place();
    });
  }

  /**
   * Put the card on screen if it is not there yet, and fit it to its content.
   * @param {boolean} isNewContent
   */
  #present(isNewContent = true) {
    const link = this.target?.element;
    const isOpening = !this.#side;
    if (isOpening) {
      // Everything outside a modal dialog is inert.
      const holder = document.querySelector("dialog:modal") ?? document.body;
      // React forgives a stranger's node at the end of <body>, but not at the end of <html>.
      (holder ?? document.documentElement).append(this.host);
      this.#card.element.showPopover();
      this.#followScrolling();
    }
    link?.setAttribute("aria-expanded", "true");
    this.#place(isNewContent);
    if (isOpening && this.pinned) this.#card.element.focus({ preventScroll: true });
  }

  #followScrolling() {
    this.#whileOpen = new AbortController();
    const options = { signal: this.#whileOpen.signal, capture: true, passive: true };
    const follow = () => this.followTarget();
    for (const source of [window, visualViewport]) {
      source?.addEventListener("scroll", follow, options);
      source?.addEventListener("resize", follow, options);
    }
  }

  /** @param {boolean} mayFlatten Not while the reader scrolls: the card would change its shape. */
  #place(mayFlatten = false) {
    const card = this.#card.element;
    const rects = this.target?.rects() ?? [];
    // A link that was just muted has no box: stay where it was.
    if (rects.length) {
      const { left, right } = rects[this.#line] ?? rects[0];
      this.#linkBox = { left, right, top: rects[0].top, bottom: rects[rects.length - 1].bottom };
    }
    const view = this.#frameView ?? visibleBox();
    const { scrollTop, style } = card;
    style.zoom = "";
    style.zoom = String(1 / card.currentCSSZoom);
    style.maxWidth = `${view.right - view.left - 16}px`;
    style.maxHeight = "";
    const isLoading = card.dataset.state === "loading";
    const expected = isLoading ? FILLED_POPUP_HEIGHT : card.offsetHeight;
    this.#side ??= choosePopupSide(this.#linkBox, view, expected);
    if (mayFlatten && expected > roomBeside(this.#linkBox, view, this.#side)) this.#card.flatten();
    const size = { width: card.offsetWidth, height: card.offsetHeight + 1 };
    const box = placePopup(this.#linkBox, view, size, this.#side, card.matches(":dir(rtl)"));
    style.left = `${box.left}px`;
    style.top = `${box.top}px`;
    style.maxHeight = `${box.height}px`;
    card.scrollTop = scrollTop;
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    // A key that is held down would press "I know this", Undo, and so on in turn.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key !== "Tab") return;
    // Tab stays inside.
    event.preventDefault();
    const controls = this.#card.controls();
    const index = controls.findIndex((control) => control === this.#root.activeElement);
    controls.at(event.shiftKey ? Math.max(index, 0) - 1 : (index + 1) % controls.length)?.focus();
  }
}

/**
 * @template Reply
 * @param {Promise<Reply>} request
 * @returns {Promise<{reply?: Reply, failure?: any}>}
 */
function attempt(request) {
  return request.then(
    (reply) => ({ reply }),
    (failure) => ({ failure }),
  );
}

/** @param {any} failure */
function failureMessage(failure) {
  return FAILURE_MESSAGES[failure?.code] ?? "popupUnreachable";
}

/** @returns {Box} The part of the window in view, which pinch zoom makes smaller. */
function visibleBox() {
  const { offsetLeft, offsetTop, width, height } = /** @type {VisualViewport} */ (visualViewport);
  return {
    left: offsetLeft,
    top: offsetTop,
    right: offsetLeft + width,
    bottom: offsetTop + height,
  };
}
