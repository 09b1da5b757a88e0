/* exported Corrections */

/**
 * What the reader has made of one phrase's link.
 * @typedef {object} Correction
 * @property {Mention} mention As the backend found it.
 * @property {string} blockText Where it stands.
 * @property {Topic} topic What it means.
 * @property {boolean} isRemoved
 * @property {boolean} rejectsTopic It was the topic's link, so no other words get that link instead.
 */

/** The reader's corrections to one story. They hold no node, so they outlast a redraw. */
class Corrections {
  /** @type {Map<string, Correction>} */
  #byPhrase = new Map();
  /** @type {Map<string, KeptVerdict>} What the backend keeps of each, by its phrase. */
  verdicts = new Map();

  /** The titles that the reader has called wrong for this story. */
  get rejected() {
    return [...this.#byPhrase.values()].flatMap(({ mention, topic, isRemoved, rejectsTopic }) => [
      ...(rejectsTopic ? [mention.title] : []),
      ...(isRemoved && topic.title !== mention.title ? [topic.title] : []),
    ]);
  }

  /**
   * The correction of a mention's own words, or of a name that they are short for.
   * @param {Mention} mention
   */
  of({ text, title }) {
    return (
      this.#byPhrase.get(text) ??
      [...this.#byPhrase.values()].find(
        ({ mention }) => mention.title === title && mention.text.split(" ").includes(text),
      )
    );
  }

  /** @param {Mention} mention */
  allows(mention) {
    const correction = this.of(mention);
    return correction ? !correction.isRemoved : !this.rejected.includes(mention.title);
  }

  /**
   * A link that the reader has corrected stays, even at a density that would leave it out.
   * @param {string} blockText
   * @param {Mention[]} found
   */
  addTo(blockText, found) {
    const missing = [...this.#byPhrase.values()]
      .filter((correction) => correction.blockText === blockText)
      .map(({ mention }) => mention)
      .filter(({ start, end }) => found.every((other) => other.end <= start || end <= other.start));
    return [...found, ...missing].sort((first, second) => first.start - second.start);
  }

  /**
   * @param {Correction} correction
   * @returns {() => void} Undoes it.
   */
  set(correction) {
    const { mention, topic, isRemoved } = correction;
    const earlier = this.#byPhrase.get(mention.text);
    const put = (/** @type {Correction | undefined} */ value) =>
      void (value ? this.#byPhrase.set(mention.text, value) : this.#byPhrase.delete(mention.text));
    put(isRemoved || topic.title !== mention.title ? correction : undefined);
    return () => put(earlier);
  }
}
