/* global KeptVerdict, askBackground, rectsOf, scrollToWords, segmentsOf, sensesOf */
/* exported PageLink */

/**
 * A mention in one block of the page.
 * @implements {WikiTarget}
 * @implements {Place}
 */
class PageLink {
  #block;
  #mention;
  #story;
  #linker;

  /**
   * @param {Block} block
   * @param {Mention} mention
   * @param {LinkedStory} story
   * @param {PageLinker} linker
   */
  constructor(block, mention, story, linker) {
    this.#block = block;
    this.#mention = mention;
    this.#story = story;
    this.#linker = linker;
    this.wiki = story.wiki;
    this.segments = segmentsOf(block.pieces, mention.start, mention.end);
    this.phrase = mention.text;
    this.node = this.segments[0].piece.node;
    this.offset = this.segments[0].start;
  }

  get title() {
    return (this.#correction?.topic ?? this.#mention).title;
  }

  get url() {
    return (this.#correction?.topic ?? this.#mention).url;
  }

  /** Whether the reader's corrections leave it its popup. */
  get isAllowed() {
    return this.#story.corrections.allows(this.#mention);
  }

  /** Whether this is the very place where the reader chose another topic. */
  get isCorrected() {
    const { blockText, mention } = this.#correction ?? {};
    return blockText === this.#block.text && mention?.start === this.#mention.start;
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

  /** @returns {ReaderActions} */
  get actions() {
    return {
      senses: () => this.#otherSenses(),
      choose: ({ title, url }) => this.#repeated().#correct({ title, url }, false),
      mute: () => this.#mute(),
      unlink: async () => this.#repeated().#correct({ title: this.title, url: this.url }, true),
    };
  }

  get #correction() {
    return this.#story.corrections.of(this.#mention);
  }

  /** What is said of a later mention in the same words holds for the link that it repeats. */
  #repeated() {
    return this.#story.links.find(({ phrase }) => phrase === this.phrase) ?? this;
  }

  async #otherSenses() {
    const { text, start, end } = this.#mention;
    const { blocks, block } = this.#story.batchAround(this.#block);
    const before = [...blocks.slice(0, block), blocks[block].slice(0, start)].join("\n\n");
    const after = [blocks[block].slice(end), ...blocks.slice(block + 1)].join("\n\n");
    const senses = await sensesOf(this.wiki, before, text, after);
    return senses.filter(({ title }) => title !== this.title);
  }

  /**
   * @param {Topic} topic
   * @param {boolean} isRemoved
   * @returns {Change}
   */
  #correct(topic, isRemoved) {
    const { corrections, links } = this.#story;
    const mention = this.#mention;
    const rejectsTopic = this.#correction?.rejectsTopic ?? links.includes(this);
    const blockText = this.#block.text;
    const undo = corrections.set({ mention, blockText, topic, isRemoved, rejectsTopic });
    this.#linker.redraw();

    const kept = corrections.verdicts.get(this.phrase) ?? new KeptVerdict();
    corrections.verdicts.set(this.phrase, kept);
    const verdict = this.#verdict({ verdict: "wrong", title: mention.title });
    if (!isRemoved) verdict.correct_title = topic.title;
    return kept.replace(verdict.correct_title === mention.title ? null : verdict, () => {
      undo();
      this.#linker.redraw();
    });
  }

  async #mute() {
    const { title } = this;
    const topics = [{ wiki: this.wiki.wiki, title }];
    const verdict = this.#verdict({ verdict: "known", title });
    await askBackground("changeMuted", { mute: topics });
    const undo = () => askBackground("changeMuted", { unmute: topics });
    return new KeptVerdict().replace(verdict, undo);
  }

  /**
   * @param {Answer} answer
   * @returns {Verdict}
   */
  #verdict(answer) {
    const { start, end } = this.#mention;
    return { ...answer, ...this.#story.batchAround(this.#block), start, end, wiki: this.wiki.wiki };
  }
}
