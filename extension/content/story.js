/* global PROSE_LENGTH, isCreditLine, readsAsSentence */
/* exported findStory, proseIn */

// Finds the story among a page's blocks: start at the region with the most prose, grow while that
// adds more prose than clutter, then add the paragraphs elsewhere that are built like the story's.

/** How much of a block's prose counts for its parent region, its grandparent, and so on. */
const SEED_WEIGHTS = [1, 0.6, 0.4, 0.3];
/** How likely prose within each kind of region is to be the story all the same. */
const KIND_WEIGHTS = { plain: 1, furniture: 0.25, apart: 0.01 };
/** The same, for prose outside the `article` or `main` element that holds the headline. */
const AWAY_FROM_HEADLINE = 0.4;
/** Paragraphs this long, right beside the story, are more of it whatever their wrapper's name. */
const CONTINUATION_LENGTH = 1200;
/** A wider region must add this share of prose, net of its clutter. */
const LEAST_GAIN = 0.2;
/** A linked headline with less prose than this is a teaser for another page. */
const TEASER_LENGTH = 450;
/** With a link in it, text that breaks off is the start of some other story. */
const BROKEN_OFF = /(\.\.\.|…)\]?$/;

/**
 * A region's totals. `prose` and `clutter` leave out the furniture within it.
 * @typedef {object} Tally
 * @property {number} prose
 * @property {number} clutter
 * @property {number} seed
 * @property {boolean} hasHeadline
 * @property {boolean} hasLinkedHeading
 * @property {boolean} hasLinkedLine
 */

/**
 * How much of a block is running text.
 * @param {Block} block
 */
function proseIn({ text, length, heading, linkedLength, freeLength }) {
  if (heading || linkedLength > 0.7 * length || freeLength < PROSE_LENGTH / 2) return 0;
  if (linkedLength > PROSE_LENGTH / 2 && BROKEN_OFF.test(text)) return 0;
  const isSentence = length >= (readsAsSentence(text) ? 1 : 3) * PROSE_LENGTH;
  return isSentence ? Math.min(freeLength, length) : 0;
}

/**
 * @param {Region | null} region
 * @returns {Generator<Region>} The region, then its ancestors.
 */
function* upwardsFrom(region) {
  for (; region; region = region.parent) yield region;
}

class StoryFinder {
  #page;
  /** @type {Map<Region, Tally>} */
  #tallies = new Map();

  /** @param {PageReading} page */
  constructor(page) {
    this.#page = page;
  }

  /** @returns {Work<Block[]>} */
  *find() {
    yield* this.#count();
    this.#markTeasers();
    yield* this.#count();
    const seed = this.#bestSeed();
    if (!seed) return [];
    this.#pardon(seed);
    yield* this.#count();
    return yield* this.#collect(this.#grow(seed));
  }

  /** @param {Region} region */
  #tally(region) {
    return /** @type {Tally} */ (this.#tallies.get(region));
  }

  *#count() {
    const { regions, blocks } = this.#page;
    for (const region of regions) {
      const flags = { hasHeadline: false, hasLinkedHeading: false, hasLinkedLine: false };
      this.#tallies.set(region, { prose: 0, clutter: 0, seed: 0, ...flags });
    }
    for (const block of blocks) {
      const tally = this.#tally(block.region);
      const prose = proseIn(block);
      tally.prose += prose;
      if (!prose) tally.clutter += block.heading ? block.linkedLength : block.length;
      tally.hasHeadline ||= block.heading === 1;
      const isLink = block.linkedLength > 0.8 * block.length;
      tally.hasLinkedHeading ||= isLink && block.heading > 1;
      tally.hasLinkedLine ||= isLink && block.length > PROSE_LENGTH / 2;
      if (prose) this.#spreadSeedScore(block.region, prose);
      yield;
    }
    for (const region of regions.toReversed()) {
      if (!region.parent) continue;
      const [tally, parent] = [this.#tally(region), this.#tally(region.parent)];
      parent.hasHeadline ||= tally.hasHeadline;
      // A teaser's link is often named as a title, which makes it furniture itself.
      parent.hasLinkedLine ||= tally.hasLinkedLine;
      if (region.kind !== "plain") continue;
      parent.prose += tally.prose;
      parent.clutter += tally.clutter;
      parent.hasLinkedHeading ||= tally.hasLinkedHeading;
    }
  }

  /**
   * @param {Region} start
   * @param {number} prose
   */
  #spreadSeedScore(start, prose) {
    const isParagraph = start.element.localName === "p" && start.kind === "plain";
    let level = 0;
    for (const region of upwardsFrom(isParagraph ? start.parent : start)) {
      this.#tally(region).seed += prose * SEED_WEIGHTS[level++];
      if (level === SEED_WEIGHTS.length || region.kind !== "plain") return;
    }
  }

  /** Marks the smallest region that holds both a linked heading and its blurb. */
  #markTeasers() {
    /** @type {Set<Region | null>} */
    const holdsTeaser = new Set();
    for (const region of this.#page.regions.toReversed()) {
      const { prose, hasHeadline, hasLinkedHeading, hasLinkedLine } = this.#tally(region);
      const isCard = hasLinkedLine && /^(article|li)$/.test(region.element.localName);
      const isTeaser =
        (hasLinkedHeading || isCard) && !hasHeadline && prose > 0 && prose < TEASER_LENGTH;
      if (isTeaser && !holdsTeaser.has(region) && region.kind === "plain") {
        region.kind = "furniture";
      }
      if (isTeaser || holdsTeaser.has(region)) holdsTeaser.add(region.parent);
    }
  }

  #bestSeed() {
    /** @type {Map<Region | null, number>} */
    const weights = new Map();
    const home = this.#page.regions.findLast(
      (region) => this.#tally(region).hasHeadline && region.element.matches("article, main"),
    );
    let best = null;
    let bestScore = 0;
    const outside = home ? AWAY_FROM_HEADLINE : 1;
    for (const region of this.#page.regions) {
      const { seed, hasHeadline } = this.#tally(region);
      // Whatever its name, a region with the headline in it wraps the story.
      const own = hasHeadline ? 1 : KIND_WEIGHTS[region.kind];
      const weight = region === home ? 1 : Math.min(own, weights.get(region.parent) ?? outside);
      weights.set(region, weight);
      if (seed * weight > bestScore) [best, bestScore] = [region, seed * weight];
    }
    return bestScore >= PROSE_LENGTH ? best : null;
  }

  /**
   * The regions around the story are not furniture, and nor are others named just like them.
   * @param {Region} seed
   */
  #pardon(seed) {
    const wrappers = Array.from(upwardsFrom(seed)).filter(({ kind }) => kind !== "plain");

    const names = new Set(wrappers.map(({ element }) => element.className).filter(Boolean));
    for (const region of this.#page.regions) {
      const { element, kind, parent } = region;
      const continues =
        kind === "furniture" &&
        element.localName === "div" &&
        (parent === seed || parent === seed.parent) &&
        this.#tally(region).seed >= CONTINUATION_LENGTH;
      if (continues || wrappers.includes(region) || names.has(element.className)) {
        region.kind = "plain";
      }
    }
  }

  /** @param {Region} seed */
  #grow(seed) {
    let root = seed;
    for (const region of upwardsFrom(seed)) {
      const [wider, held] = [this.#tally(region), this.#tally(root)];
      const gain = wider.prose - held.prose - (wider.clutter - held.clutter);
      if (gain > LEAST_GAIN * held.prose) root = region;
      const isWholeStory =
        region.element.localName === "article" && wider.prose > CONTINUATION_LENGTH;
      if (wider.hasHeadline || isWholeStory) break;
    }
    return root;
  }

  /**
   * @param {Region} root
   * @returns {Work<Block[]>}
   */
  *#collect(root) {
    /** @type {Map<Region | null, {inRoot: boolean, path: string}>} Only regions outside furniture. */
    const places = new Map([[null, { inRoot: false, path: "" }]]);
    for (const region of this.#page.regions) {
      const above = places.get(region.parent);
      if (!above || region.kind !== "plain") continue;
      // A story that is loaded later may lie at another depth, but is built the same within.
      const tag = region.element.localName;
      const path = tag === "article" ? tag : `${above.path}/${tag}`;
      places.set(region, { inRoot: above.inRoot || region === root, path });
      yield;
    }
    const candidates = this.#page.blocks.filter(
      (block) => places.has(block.region) && isStoryText(block),
    );
    /** @type {(block: Block) => string} */
    const buildOf = ({ region }) =>
      [places.get(region)?.path, region.parent?.element.className, region.element.className].join();
    /** @type {Map<string, number>} */
    const proseByBuild = new Map();
    for (const block of candidates) {
      if (!places.get(block.region)?.inRoot) continue;
      const build = buildOf(block);
      proseByBuild.set(build, (proseByBuild.get(build) ?? 0) + proseIn(block));
      yield;
    }
    const usual = this.#tally(root).prose / 4;
    return candidates.filter(
      (block) =>
        places.get(block.region)?.inRoot || (proseByBuild.get(buildOf(block)) ?? 0) > usual,
    );
  }
}

/**
 * Within a story: rules out labels, bylines, credits and lines that only point elsewhere.
 * @param {Block} block
 */
function isStoryText(block) {
  const { text, length, heading, linkedLength, freeLength, region } = block;
  if (heading || !freeLength || isCreditLine(text)) return false;
  if (readsAsSentence(text)) return linkedLength < 0.8 * length;
  const isItem = /^(li|dd|td)$/.test(region.element.localName);
  return linkedLength < 0.5 * length && length >= (isItem ? 1 : 2.5) * PROSE_LENGTH;
}

/**
 * @param {PageReading} page
 * @returns {Work<Block[]>} The story's blocks, in reading order.
 */
function findStory(page) {
  return new StoryFinder(page).find();
}
