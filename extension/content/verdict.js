/* global askBackground */
/* exported KeptVerdict */

/**
 * One thing that the reader has said about a link, as the backend keeps it. The background decides
 * whether anything may be kept.
 */
class KeptVerdict {
  /** @type {Verdict | null} */
  #verdict = null;
  /** @type {Promise<number | null>} The backend's entry, once all requests so far have ended. */
  #id = Promise.resolve(null);

  /**
   * Does not wait for the backend: the reader's press takes effect whether it is kept or not.
   * @param {Verdict | null} verdict
   * @param {Undo} undoInBrowser
   * @returns {Change}
   */
  replace(verdict, undoInBrowser) {
    const previous = this.#verdict;
    return {
      isKept: this.#keep(verdict),
      undo: async () => {
        await undoInBrowser();
        await this.#keep(previous);
      },
    };
  }

  /** @param {Verdict | null} verdict */
  async #keep(verdict) {
    this.#verdict = verdict;
    const kept = this.#id.then(async (id) => {
      if (id !== null) await askBackground("eraseVerdict", { id });
      return verdict && askBackground("keepVerdict", verdict);
    });
    this.#id = kept.catch(() => null);
    return (await kept) !== null;
  }
}
