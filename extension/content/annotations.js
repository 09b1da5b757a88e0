/* global askBackground */
/* exported Annotations, batchesOf */

/** A whole news story fits in one request, and so shares one context. */
const BATCH_LENGTH = 30_000;
const REMEMBERED_BLOCKS = 20_000;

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

/** What the backend has found in a page's text, in one wiki. No text is sent twice. */
class Annotations {
  /** @type {Map<string, Mention[]>} By the text of their block. */
  #mentions = new Map();

  /** @param {KnowledgeBase} wiki */
  constructor(wiki) {
    this.wiki = wiki;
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
   * @param {Block[]} blocks
   * @param {string[]} exclude
   */
  async *fetch(blocks, exclude) {
    if (this.#mentions.size > REMEMBERED_BLOCKS) this.#mentions.clear();
    const unread = blocks.filter(({ text }) => !this.#mentions.has(text));
    const firstVisible = unread.findIndex(
      ({ region }) => region.element.getBoundingClientRect().bottom > 0,
    );
    for (const batch of batchesOf(unread, Math.max(firstVisible, 0))) {
      const blocks = batch.map(({ text }) => text.toWellFormed());
      const mentions = await askBackground("annotate", { wiki: this.wiki.wiki, blocks, exclude });
      const byBlock = Map.groupBy(mentions, ({ block }) => block);
      batch.forEach(({ text }, index) => this.#mentions.set(text, byBlock.get(index) ?? []));
      yield;
    }
  }
}
