/* global PROSE_LENGTH, findPosts, isCreditLine, isLivePage, leadsToStory, proseIn,
   readsAsSentence, upwardsFrom */
/* exported findStoryBlocks */

// Finds the story among a page's blocks: start at the region with the most prose, grow while that
// adds more prose than clutter, then add the paragraphs elsewhere that are built like the story's.

/** How much of a block's prose counts for its parent region, its grandparent, and so on. */
const SEED_WEIGHTS = [1, 0.6, 0.4, 0.3];
/** How likely prose within each kind of region is to be the story all the same. */
const KIND_WEIGHTS = { plain: 1, furniture: 0.25, teaser: 0.25, apart: 0.01 };
/** The same, for prose outside the `article` or `main` element that holds the headline. */
const AWAY_FROM_HEADLINE = 0.4;
/** Paragraphs this long, right beside the story, are more of it whatever their wrapper's name. */
const CONTINUATION_LENGTH = 1200;
/** A wider region must add this share of prose, net of its clutter. */
const LEAST_GAIN = 0.2;
/** A linked headline with less prose than this is a teaser for another page. */
const TEASER_LENGTH = 450;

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

/** @param {Block} block */
function isLinkedLine({ length, linkedLength, heading }) {
  return linkedLength > 0.8 * length && (heading > 1 || length > PROSE_LENGTH / 2);
}

class StoryFinder {
  #page;
  /** @type {Map<Region, Tally>} */
  #tallies = new Map();
  /** @type {Map<Region, {isNamedLive: boolean}>} */
  posts;
  #isLive;
  /** @type {Set<Block>} The lines that are links, and may be the headlines of other pages. */
  #pointers;

  /** @param {PageReading} page */
  constructor(page) {
    this.#page = page;
    this.posts = findPosts(page);
    this.#isLive = this.posts.size > 0 && isLivePage(page);
    this.#pointers = new Set(page.blocks.filter(isLinkedLine).filter(leadsToStory));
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

  /** @param {Region} region */
  #isLivePost(region) {
    const post = this.posts.get(region);
    return Boolean(post && (post.isNamedLive || this.#isLive));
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
      const isLink = this.#pointers.has(block);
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
      // A post's time, byline and buttons may well be longer than its text.
      const isPost = this.#isLivePost(region) || (this.posts.has(region) && !tally.hasLinkedLine);
      if (!isPost) parent.clutter += tally.clutter;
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
    const settled = new Set();
    for (const region of this.#page.regions.toReversed()) {
      const { prose, hasHeadline, hasLinkedHeading, hasLinkedLine } = this.#tally(region);
      const isCard = hasLinkedLine && /^(article|li)$/.test(region.element.localName);
      const isTeaser =
        (hasLinkedHeading || isCard) && !hasHeadline && prose > 0 && prose < TEASER_LENGTH;
      const isInPost = () => upwardsFrom(region).some((above) => this.#isLivePost(above));
      if (isTeaser && !settled.has(region) && region.kind !== "apart" && !isInPost()) {
        region.kind = "teaser";
      }
      if (isTeaser || settled.has(region) || this.#isLivePost(region)) settled.add(region.parent);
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
    const wrappers = upwardsFrom(seed).filter(({ kind }) => kind !== "plain");

    const names = new Set(wrappers.map(({ element }) => element.className).filter(Boolean));
    for (const region of this.#page.regions) {
      const { element, kind, parent } = region;
      const continues =
        kind === "furniture" &&
        element.localName === "div" &&
        (parent === seed || parent === seed.parent) &&
        this.#tally(region).seed >= CONTINUATION_LENGTH;
      const { hasHeadline, prose } = this.#tally(region);
      const isNextStory = kind === "furniture" && hasHeadline && prose >= TEASER_LENGTH;
      if (continues || isNextStory || wrappers.includes(region) || names.has(element.className)) {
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
   * A live blog's posts may lie apart from its introduction. A ticker beside a story is no part of it.
   * @param {Region} root
   */
  #postsBeside(root) {
    const posts = [...this.posts.keys()].filter((post) => this.#isLivePost(post));
    const prose = posts.reduce((sum, post) => sum + this.#tally(post).prose, 0);
    return new Set(this.#isLive || prose > this.#tally(root).prose / 2 ? posts : []);
  }

  /**
   * @param {Region} root
   * @returns {Work<Block[]>}
   */
  *#collect(root) {
    const livePosts = this.#postsBeside(root);
    /** @type {Map<Region | null, {inRoot: boolean, path: string}>} Only regions outside furniture. */
    const places = new Map([[null, { inRoot: false, path: "" }]]);
    for (const region of this.#page.regions) {
      const above = places.get(region.parent);
      if (!above || region.kind !== "plain") continue;
      // A story that is loaded later may lie at another depth, but is built the same within.
      const tag = region.element.localName;
      const path = tag === "article" ? tag : `${above.path}/${tag}`;
      const inRoot = above.inRoot || region === root || livePosts.has(region);
      places.set(region, { inRoot, path });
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
 * @returns {Work<{blocks: Block[], posts: Set<Region>}>} The blocks of all its stories in reading
 *   order, and the posts of its live blog.
 */
function* findStoryBlocks(page) {
  const finder = new StoryFinder(page);
  return { blocks: yield* finder.find(), posts: new Set(finder.posts.keys()) };
}
