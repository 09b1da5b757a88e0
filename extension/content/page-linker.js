/* global Annotations, Failure, Pacer, PageLink, PageReader, PageWatcher, Painter, askBackground, batchesOf,
   chooseLinks, declaresArticle, findStory, isArticle, isLinkwisePage, isPrivatePage, languagesOf,
   mutedTitles, runInSlices, titlesLinkedIn, wikiFor */
/* exported PageLinker */

const LONGEST_PAUSE_MS = 3000;
/** A page that never stops changing rests this many times as long as it took to read. */
const PAUSE_PER_READING = 20;

/** Keeps the links of one page in step with its text, from when it is switched on until `stop`. */
class PageLinker {
  /** @type {PageState} */
  state = "working";
  painter;

  #onStatus;
  #watcher;
  #running = new AbortController();
  /** @type {Block[]} */
  #story = [];
  /** @type {Annotations | null} Null until a story has been given a wiki. */
  #annotations = null;
  /** @type {WeakMap<Block, PageLink[]>} */
  #candidates = new WeakMap();
  /**
   * Titles not to link: the reader's muted ones, those removed here, and the page's own.
   * @type {{muted: WikiTitle[], dismissed: Set<string>, linked: string[]}}
   */
  #barred = { muted: [], dismissed: new Set(), linked: [] };
  /** @type {Promise<KnowledgeBase[]> | null} */
  #wikis = null;
  /** The page that the reader wants linked whatever it looks like. */
  #forcedPath = "";
  #pacer = new Pacer(() => this.#updateAndReport(), this.#running.signal);
  #drawing = Promise.resolve();

  /** @param {() => void} onStatus */
  constructor(onStatus) {
    this.#onStatus = onStatus;
    const { signal } = this.#running;
    this.painter = new Painter(signal);
    const onChange = () => this.painter.dropBroken() && this.refresh();
    this.#watcher = new PageWatcher(onChange, () => this.refresh(), signal);
  }

  /** The links on show, in reading order. */
  get links() {
    return this.painter.links;
  }

  /** @returns {Story | null} Only text that may go to the backend. */
  get story() {
    const text = this.#story.map(({ text }) => text.toWellFormed()).join("\n\n");
    return text && this.#annotations ? { text, wiki: this.#annotations.wiki.wiki } : null;
  }

  stop() {
    this.#running.abort();
  }

  /** Read the page again soon, and link what is new. */
  refresh() {
    this.#pacer.request();
  }

  linkAnyway() {
    this.#forcedPath = pathOfPage();
  }

  /**
   * @param {Promise<Styles>} styles Drawing waits for them; reading the page need not.
   * @param {WikiTitle[]} muted
   */
  configure(styles, muted) {
    this.#barred.muted = muted;
    this.#drawing = this.#drawing.then(async () =>
      this.painter.sheets.setStyle((await styles).links),
    );
    this.redraw();
  }

  /**
   * Unlink a topic on this page only.
   * @param {string} title
   * @returns {Undo}
   */
  dismiss(title) {
    this.#barred.dismissed.add(title);
    this.redraw();
    return () => {
      this.#barred.dismissed.delete(title);
      this.redraw();
    };
  }

  /**
   * The part of the story that shares a block's context.
   * @param {Block} block
   * @returns {Pick<Verdict, "blocks" | "block">}
   */
  batchAround(block) {
    const batch = batchesOf(this.#story, 0).find((batch) => batch.includes(block)) ?? [block];
    return { blocks: batch.map(({ text }) => text.toWellFormed()), block: batch.indexOf(block) };
  }

  /** Bring the page's links in line with what is known now. */
  redraw() {
    const { signal } = this.#running;
    this.#drawing = this.#drawing
      .then(() => runInSlices(this.#draw(), signal))
      .then(this.#onStatus, (error) => void (signal.aborted || reportError(error)));
  }

  async #updateAndReport() {
    const state = await this.#update().catch((error) => this.#stateAfter(error));
    this.redraw();
    await this.#drawing;
    this.state = state;
    this.#onStatus();
  }

  /** @returns {Promise<PageState>} */
  async #update() {
    if (isLinkwisePage()) return "ownPage";
    // On a page that is sure to need it, the answer can come while the page is read.
    if (declaresArticle()) this.#askWikis().catch(() => {});
    const { page, story } = await this.#read();
    const wiki = await this.#wikiOrRefusal(page, story);
    this.#adopt(typeof wiki === "string" ? [] : story);
    if (typeof wiki === "string") return wiki;

    if (wiki.wiki !== this.#annotations?.wiki.wiki) {
      this.#annotations = new Annotations(wiki);
      this.#candidates = new WeakMap();
      this.#barred.dismissed.clear();
    }
    this.#barred.linked = titlesLinkedIn([document, ...page.shadowRoots], wiki.article_url);
    const unlinked = this.#story.filter((block) => !this.#candidates.has(block));
    const replies = this.#annotations.fetch(unlinked, this.#barred.linked);
    while (!this.#running.signal.aborted && !(await replies.next()).done) this.redraw();
    return "linked";
  }

  #askWikis() {
    return (this.#wikis ??= askBackground("wikis", {}));
  }

  async #read() {
    const { signal } = this.#running;
    const started = performance.now();
    const root = document.body ?? document.documentElement;
    const page = await runInSlices(new PageReader().read(root), signal);
    const story = await runInSlices(findStory(page), signal);
    this.#watcher.follow(page);
    const pause = PAUSE_PER_READING * (performance.now() - started);
    this.#pacer.rest(Math.min(pause, LONGEST_PAUSE_MS));
    return { page, story };
  }

  /**
   * @param {PageReading} page
   * @param {Block[]} story
   * @returns {Promise<KnowledgeBase | PageState>} The wiki to link to, or why nothing may be sent.
   */
  async #wikiOrRefusal(page, story) {
    const isForced = this.#forcedPath === pathOfPage();
    if (!isForced && isPrivatePage(page, story)) return "private";
    if (isForced ? !story.length : !isArticle(story)) return "notArticle";
    const [languages, wikis] = await Promise.all([
      languagesOf(
        story.map(({ text }) => text),
        story[0].region.element,
      ),
      this.#askWikis(),
    ]);
    return wikiFor(languages, wikis) ?? (isForced ? wikis[0] : "otherLanguage");
  }

  /**
   * Take a new reading of the story, keeping the blocks that are as they were, with their links.
   * @param {Block[]} story
   */
  #adopt(story) {
    const known = new Map(this.#story.map((block) => [block.pieces[0].node, block]));
    this.#story = story.map((block) => {
      const old = known.get(block.pieces[0].node);
      return old && hasSamePieces(old, block) ? old : block;
    });
  }

  /** @param {Block} block */
  #candidatesIn(block) {
    const mentions = !this.#candidates.has(block) && this.#annotations?.mentionsIn(block);
    if (mentions && this.#annotations) {
      const { wiki } = this.#annotations;
      const links = mentions
        .map((mention) => new PageLink(block, mention, wiki, this))
        .filter(({ segments }) => segments.every(({ piece }) => piece.linkable));
      this.#candidates.set(block, links);
    }
    return this.#candidates.get(block) ?? [];
  }

  /** @returns {Work<void>} */
  *#draw() {
    const story = this.#story;
    const candidates = [];
    for (const block of story) {
      candidates.push(this.#candidatesIn(block));
      yield;
    }
    const { muted, dismissed, linked } = this.#barred;
    const barred = new Set([
      ...mutedTitles(muted, this.#annotations?.wiki.wiki ?? ""),
      ...dismissed,
      ...linked,
    ]);
    const mentions = candidates.flat();
    const chosen = chooseLinks(mentions, new Set(this.links), barred);
    const links = mentions.filter((link) => chosen.has(link));
    this.painter.show(links, links);
  }

  /**
   * @param {unknown} error
   * @returns {PageState}
   */
  #stateAfter(error) {
    this.#wikis = null;
    if (error instanceof Failure) {
      if (error.code === "backendBusy") {
        this.#pacer.rest(1000 * error.retryAfter);
        this.refresh();
      }
      return error.code === "refused" ? "backendFailed" : error.code;
    }
    // The site was switched off, or the extension was updated under this page.
    if (chrome.runtime?.id && !this.#running.signal.aborted) reportError(error);
    this.stop();
    return "off";
  }
}

/** With its fragment only where that is an app's route, not a place in the page. */
function pathOfPage() {
  const { pathname, search, hash } = location;
  return pathname + search + (hash.includes("/") ? hash : "");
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
