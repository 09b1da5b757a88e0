/* global KeptVerdict, askBackground, rectsOf, scrollToWords, segmentsOf, sensesOf */
/* exported PageLink */

/**
 * A mention in one block of the page.
 * @implements {WikiTarget}
 * @implements {Place}
 */
class PageLink {
  /** The reader chose this link's topic, so it shows even if the topic is linked elsewhere. */
  isChosen = false;

  #block;
  #mention;
  #linker;
  #known = new KeptVerdict();
  #wrong = new KeptVerdict();

  /**
   * @param {Block} block
   * @param {Mention} mention
   * @param {KnowledgeBase} wiki
   * @param {PageLinker} linker
   */
  constructor(block, mention, wiki, linker) {
    this.#block = block;
    this.#mention = mention;
    this.#linker = linker;
    this.wiki = wiki;
    this.title = mention.title;
    this.url = mention.url;
    this.segments = segmentsOf(block.pieces, mention.start, mention.end);
    this.phrase = mention.text;
    this.node = this.segments[0].piece.node;
    this.offset = this.segments[0].start;
  }

  /** The topic that the backend found, whatever the reader has made of it. */
  get foundTitle() {
    return this.#mention.title;
  }

  /** Its anchor, if it is marked. */
  get element() {
    return this.#linker.painter.list.anchorOf(this) ?? null;
  }

  /** Whether its words are still where they were read. */
  get isIntact() {
    return this.segments.every(
      ({ piece: { node, text } }) =>
        node.isConnected && node.data.startsWith(text) && !node.parentElement?.isContentEditable,
    );
  }

  rects() {
    return this.#linker.painter.shows(this) ? rectsOf(this.segments) : [];
  }

  focus() {
    this.#linker.painter.list.focus(this);
  }

  scrollIntoView() {
    scrollToWords(this.segments);
  }

  /** @type {ReaderActions} */
  actions = {
    senses: async () => {
      const { text, start, end } = this.#mention;
      const { blocks, block } = this.#linker.batchAround(this.#block);
      const before = [...blocks.slice(0, block), blocks[block].slice(0, start)].join("\n\n");
      const after = [blocks[block].slice(end), ...blocks.slice(block + 1)].join("\n\n");
      const senses = await sensesOf(this.wiki, before, text, after);
      return senses.filter(({ title }) => title !== this.title);
    },
    choose: (sense) => {
      const { title, url, isChosen } = this;
      this.#pointAt(sense, true);
      const correction = this.#verdict({
        verdict: "wrong",
        title: this.foundTitle,
        correct_title: sense.title,
      });
      const undo = () => this.#pointAt({ title, url }, isChosen);
      return this.#wrong.replace(sense.title === this.foundTitle ? null : correction, undo);
    },
    mute: async () => {
      const { title } = this;
      const topics = [{ wiki: this.wiki.wiki, title }];
      await askBackground("changeMuted", { mute: topics });
      const undo = () => askBackground("changeMuted", { unmute: topics });
      return this.#known.replace(this.#verdict({ verdict: "known", title }), undo);
    },
    unlink: async () => {
      const undo = this.#linker.dismiss(this.foundTitle);
      return this.#wrong.replace(this.#verdict({ verdict: "wrong", title: this.foundTitle }), undo);
    },
  };

  /**
   * @param {Answer} answer
   * @returns {Verdict}
   */
  #verdict(answer) {
    const { start, end } = this.#mention;
    return {
      ...answer,
      ...this.#linker.batchAround(this.#block),
      start,
      end,
      wiki: this.wiki.wiki,
    };
  }

  /**
   * @param {Topic} topic
   * @param {boolean} isChosen
   */
  #pointAt({ title, url }, isChosen) {
    Object.assign(this, { title, url, isChosen });
    this.#linker.redraw();
  }
}
