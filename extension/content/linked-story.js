/* global Annotations, PageLink, batchesOf, chooseLinks, rectsOf, scrollToWords, segmentsOf */
/* exported LinkedStory */

/** One story of a page. It is a document of its own, with its own context, links and corrections. */
class LinkedStory {
  /** @type {Block[]} */
  blocks = [];
  /** @type {PageLink[]} One for each topic, in reading order. */
  links = [];
  /** @type {PageLink[]} Those, and the other mentions of their topics. */
  mentions = [];
  /** @type {string[]} The titles that the publisher links. */
  ownTitles = [];

  #annotations;
  /** @type {WeakMap<Block, PageLink[]>} */
  #found = new WeakMap();

  /**
   * @param {KnowledgeBase} wiki
   * @param {Corrections} corrections
   */
  constructor(wiki, corrections) {
    this.wiki = wiki;
    this.corrections = corrections;
    this.#annotations = new Annotations(wiki.wiki);
  }

  get text() {
    return this.blocks.map(({ text }) => text.toWellFormed()).join("\n\n");
  }

  /**
   * Take a new reading, keeping the blocks that are as they were, with their links.
   * @param {Block[]} blocks
   */
  adopt(blocks) {
    const known = new Map(this.blocks.map((block) => [block.pieces[0].node, block]));
    this.blocks = blocks.map((block) => {
      const old = known.get(block.pieces[0].node);
      return old && hasSamePieces(old, block) ? old : block;
    });
  }

  /** Let go of the page's nodes, and keep what the backend has said of their text. */
  leave() {
    this.blocks = this.links = this.mentions = [];
  }

  /** Ask about the text that is new, and yield after each reply. */
  fetch() {
    return this.#annotations.fetch(this.blocks, this.ownTitles);
  }

  /**
   * Bring `links` and `mentions` in line with what is known now.
   * @param {string[]} muted
   * @param {PageLinker} linker
   * @returns {Work<void>}
   */
  *choose(muted, linker) {
    const found = [];
    for (const block of this.blocks) {
      found.push(...this.#foundIn(block, linker));
      yield;
    }
    const barred = new Set([...muted, ...this.ownTitles]);
    this.mentions = found.filter((link) => link.isAllowed && !barred.has(link.title));
    this.links = chooseLinks(this.mentions, new Set(this.links));
  }

  /**
   * The part of the story that shares a block's context.
   * @param {Block} block
   * @returns {Pick<Verdict, "blocks" | "block">}
   */
  batchAround(block) {
    const batch = batchesOf(this.blocks, 0).find((batch) => batch.includes(block)) ?? [block];
    return { blocks: batch.map(({ text }) => text.toWellFormed()), block: batch.indexOf(block) };
  }

  /**
   * A place for the popup of a topic that has no link: the first words that read so.
   * @param {Topic & {text: string}} topic
   * @returns {(WikiTarget & Pick<PageLink, "scrollIntoView">) | null}
   */
  nameFor({ title, url, text: phrase }) {
    const block = phrase && this.blocks.find(({ text }) => indexOfWords(text, phrase) >= 0);
    if (!block) return null;
    const start = indexOfWords(block.text, phrase);
    const segments = segmentsOf(block.pieces, start, start + phrase.length);
    return {
      title,
      url,
      wiki: this.wiki,
      element: null,
      rects: () => rectsOf(segments),
      scrollIntoView: () => scrollToWords(segments),
    };
  }

  /**
   * @param {Block} block
   * @param {PageLinker} linker
   */
  #foundIn(block, linker) {
    const mentions = !this.#found.has(block) && this.#annotations.mentionsIn(block);
    if (mentions) {
      const links = this.corrections
        .addTo(block.text, mentions)
        .map((mention) => new PageLink(block, mention, this, linker))
        .filter(({ segments }) => segments.every(({ piece }) => piece.linkable));
      this.#found.set(block, links);
    }
    return this.#found.get(block) ?? [];
  }
}

/**
 * Where a phrase first stands, but not as the start or end of a longer word: "US" is not in "USB".
 * @param {string} text
 * @param {string} phrase
 */
function indexOfWords(text, phrase) {
  const literal = phrase.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return text.search(new RegExp(`(?<!\\p{LC})${literal}(?!\\p{LC})`, "u"));
}

/**
 * @param {Block} first
 * @param {Block} second
 */
function hasSamePieces({ pieces: first }, { pieces: second }) {
  return (
    first.length === second.length &&
    first.every(({ node, text, linkable }, index) => {
      const other = second[index];
      return node === other.node && text === other.text && linkable === other.linkable;
    })
  );
}
