/* global buildButton, buildElement */

/** Long enough that a word being typed, or a slider being moved, makes one request. */
export const TYPING_PAUSE_MS = 150;

/**
 * A part of the page that shows the reply to its latest request, and drops the others.
 * Its state is empty, ready or failed, and the style sheet shows the children that fit.
 */
export class Pane {
  #element;
  #alert = buildElement("div", { class: "alert", role: "alert" });
  #latest = new AbortController();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    const bar = element.querySelector(":scope > .bar");
    if (bar) bar.after(this.#alert);
    else element.prepend(this.#alert);
    this.clear();
  }

  clear() {
    this.#latest.abort();
    this.#settle("empty");
  }

  /**
   * @template Reply
   * @param {(signal: AbortSignal) => Promise<Reply>} request
   * @param {(reply: Reply) => void} show
   * @param {{pause?: number, onFailure?: () => void}} [options]
   */
  async load(request, show, { pause = 0, onFailure } = {}) {
    this.#latest.abort();
    const { signal } = (this.#latest = new AbortController());
    this.#element.ariaBusy = "true";
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      signal.throwIfAborted();
      const reply = await request(signal);
      signal.throwIfAborted();
      this.#settle("ready");
      show(reply);
    } catch (error) {
      if (signal.aborted) return;
      this.#settle("failed");
      this.#alert.append(
        buildElement("span", {}, /** @type {Error} */ (error).message),
        buildButton("Try again", () => this.load(request, show, { onFailure })),
      );
      onFailure?.();
    }
  }

  /** @param {"empty" | "ready" | "failed"} state */
  #settle(state) {
    this.#element.dataset.state = state;
    this.#element.ariaBusy = null;
    this.#alert.replaceChildren();
  }
}
