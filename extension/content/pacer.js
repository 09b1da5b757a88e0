/* global nextFrame */
/* exported Pacer */

/** Changes to a page come in bursts. */
const LEAST_PAUSE_MS = 100;

/** Runs an update whenever one is asked for, but one at a time, and with a rest between them. */
class Pacer {
  #update;
  #signal;
  /** When the next update may start; 0 before the first rest. */
  #restUntil = 0;
  #isDue = false;
  #isRunning = false;

  /**
   * @param {() => Promise<void>} update
   * @param {AbortSignal} signal
   */
  constructor(update, signal) {
    this.#update = update;
    this.#signal = signal;
  }

  request() {
    this.#isDue = true;
    if (!this.#isRunning) void this.#runWhileDue();
  }

  /** @param {number} milliseconds */
  rest(milliseconds) {
    this.#restUntil = performance.now() + milliseconds;
  }

  async #runWhileDue() {
    this.#isRunning = true;
    while (this.#isDue && !this.#signal.aborted) {
      const pause = Math.max(this.#restUntil - performance.now(), LEAST_PAUSE_MS);
      if (this.#restUntil) await new Promise((resolve) => setTimeout(resolve, pause));
      if (this.#restUntil || document.hidden) await nextFrame();
      this.#isDue = false;
      await this.#update();
    }
    this.#isRunning = false;
  }
}
