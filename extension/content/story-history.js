/* global Corrections */
/* exported StoryHistory, pathOfPage */

/** Of those that have left the page, for a reader who goes back. */
const REMEMBERED_STORIES = 30;

/** With its fragment only where that is an app's route, not a place in the page. */
function pathOfPage() {
  const { pathname, search, hash } = location;
  return pathname + search + (hash.includes("/") ? hash : "");
}

/**
 * A live blog changes its headline, infinite scroll changes the address, and an update changes the
 * text. So a story is the same while any two of the three are.
 * @param {Omit<KnownStory, "corrections">} first
 * @param {Omit<KnownStory, "corrections">} second
 * @returns {number} How many of them are.
 */
function likeness(first, second) {
  if (first.wiki !== second.wiki) return 0;
  const shared = [...first.texts].filter((text) => second.texts.has(text)).length;
  const sharesText = shared > Math.min(first.texts.size, second.texts.size) / 2;
  return [first.headline === second.headline, first.path === second.path, sharesText].filter(
    Boolean,
  ).length;
}

/** The stories that a page has shown, so that each is known again when the page draws it anew. */
class StoryHistory {
  /** @type {KnownStory[]} The latest first. */
  #known = [];

  /**
   * @param {StoryReading[]} readings
   * @param {string} wiki
   * @returns {KnownStory[]} One for each reading.
   */
  recognise(readings, wiki) {
    const others = new Set(this.#known);
    const shown = readings.map(({ headline, blocks }) => {
      const texts = new Set(blocks.map(({ text }) => text));
      const seen = { wiki, path: pathOfPage(), headline: headline?.text ?? "", texts };
      const byLikeness = Map.groupBy(others, (known) => likeness(known, seen));
      const [known] = byLikeness.get(3) ?? byLikeness.get(2) ?? [];
      if (!known) return { ...seen, corrections: new Corrections() };
      others.delete(known);
      return Object.assign(known, { headline: seen.headline, texts });
    });
    this.#known = [...shown, ...[...others].slice(0, REMEMBERED_STORIES)];
    return shown;
  }
}
