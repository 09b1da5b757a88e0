/* global askBackground */
/* exported Annotations, batchesOf */

/** A whole news story fits in one request, and so shares one context. */
const BATCH_LENGTH = 30_000;
/** Of those that have left the story. */
const REMEMBERED_BLOCKS = 2000;
const NAMING_BLOCKS = 20;

/**
 * Group blocks into requests, starting with the one that the reader is looking at.
 * @template {{text: string}} T
 * @param {T[]} blocks In reading order.
 * @param {number} firstVisible
 * @returns {T[][]}
 */
function batchesOf(blocks, firstVisible) {
  const total = blocks.reduce((sum, { text }) => sum + text.length, 0);
  const runs =
    total > BATCH_LENGTH ? [blocks.slice(firstVisible), blocks.slice(0, firstVisible)] : [blocks];
  const batches = [];
  for (const run of runs) {
    let length = Infinity;
    for (const block of run) {
      if (length + block.text.length > BATCH_LENGTH) {
        batches.push(/** @type {T[]} */ ([]));
        length = 0;
      }
      batches[batches.length - 1].push(block);
      length += block.text.length;
    }
  }
  return batches;
}

/**
 * The earlier blocks that new text needs beside it: those that give the full name for a surname or
 * an abbreviation in it.
 * @param {string} text
 * @param {Map<string, Mention[]>} earlier By the text of their block.
 */
function blocksNaming(text, earlier) {
  if (!earlier.size) return [];
  const words = new Set(text.match(/\p{Lu}[\p{L}-]+/gu));
  const all = [...earlier].flatMap(([block, found]) =>
    found.map(({ title, text: name }) => ({ title, name, block })),
  );
  const needed = new Set();
  for (const mentions of Map.groupBy(all, ({ title }) => title).values()) {
    const full = mentions.find(({ name }) => name.includes(" "));
    const isShortened = mentions.some(({ name }) => words.has(name.split(" ").at(-1) ?? ""));
    if (full && isShortened && !text.includes(full.name)) needed.add(full.block);
  }
  return /** @type {string[]} */ ([...needed]).slice(0, NAMING_BLOCKS);
}

/** What the backend has found in one story's text. Each block is asked about once. */
class Annotations {
  #wiki;
  /** @type {Map<string, Mention[]>} By the text of their block. */
  #mentions = new Map();

  /** @param {string} wiki */
  constructor(wiki) {
    this.#wiki = wiki;
  }

  /**
   * @param {Block} block
   * @returns {Mention[] | undefined} Only those that stand on the words that they quote.
   */
  mentionsIn({ text: own }) {
    return this.#mentions
      .get(own)
      ?.filter(({ start, end, text }) => text && own.slice(start, end) === text);
  }

  /**
   * Ask about the blocks that are new, and yield after each reply.
   * @param {Block[]} story
   * @param {string[]} exclude
   */
  async *fetch(story, exclude) {
    if (this.#mentions.size > story.length + REMEMBERED_BLOCKS) this.#mentions = this.#known(story);
    const unread = story.filter(({ text }) => !this.#mentions.has(text));
    const isLong = batchesOf(unread, 0).length > 1;
    const isInView = (/** @type {Block} */ { region }) =>
      region.element.getBoundingClientRect().bottom > 0;
    for (const batch of batchesOf(unread, isLong ? Math.max(unread.findIndex(isInView), 0) : 0)) {
      const texts = batch.map(({ text }) => text);
      const context = blocksNaming(texts.join(" "), this.#known(story));
      const blocks = [...context, ...texts].map((text) => text.toWellFormed());
      const mentions = await askBackground("annotate", { wiki: this.#wiki, blocks, exclude });
      const byBlock = Map.groupBy(mentions, ({ block }) => block - context.length);
      texts.forEach((text, index) => this.#mentions.set(text, byBlock.get(index) ?? []));
      yield;
    }
  }

  /** @param {Block[]} story */
  #known(story) {
    const read = story.filter(({ text }) => this.#mentions.has(text));
    return new Map(read.map(({ text }) => [text, this.#mentions.get(text) ?? []]));
  }
}
