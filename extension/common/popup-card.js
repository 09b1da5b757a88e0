/* global buildButton, buildElement */
/* exported PopupCard, noteOn, wikiBehind */

/** As long as the longest of Wikipedia's own previews. */
const EXTRACT_LENGTH = 525;
const LISTED_SENSES = 6;
const LISTED_FACTS = 5;
/** Wikimedia's sites under CC BY-SA. Of any other wiki, the licence is not known here. */
const SHARE_ALIKE_HOST = /\.wik(ipedia|ibooks|iquote|isource|iversity|ivoyage|tionary)\.org$/;

/** The longest that systems wait for the second click of a double click, unless told otherwise. */
const DOUBLE_CLICK_MS = 500;

/** @type {Record<string, string>} Messages, by the reason why a summary has no text. */
const REASON_MESSAGES = {
  offline: "popupOffline",
  private: "popupPrivate",
  unreachable: "popupWikiUnreachable",
  busy: "popupWikiBusy",
};

/**
 * Cut a long paragraph after a sentence, or else after a word.
 * @param {string} text
 */
function shortenExtract(text) {
  if (text.length <= EXTRACT_LENGTH) return text;
  const head = text.slice(0, EXTRACT_LENGTH);
  // Three small letters before the stop rule out initials and most abbreviations.
  const sentences = /^.*(?:[\p{Ll}\d)]{3}[.!?](?= \p{Lu})|。)/su.exec(head)?.[0] ?? "";
  if (sentences.length > EXTRACT_LENGTH / 2) return sentences;
  return `${head.replace(/\s+\S{0,30}$|[\ud800-\udbff]$/, "")}…`;
}

/**
 * @param {string} url Of one of the wiki's articles, or empty.
 * @param {Partial<WikiLabel>} [label] What is known of the wiki already.
 */
function wikiBehind(url, label) {
  const articleUrl = label?.article_url ?? "";
  const host = URL.parse(url || articleUrl)?.hostname ?? "";
  return {
    articleUrl,
    name: label?.name || (host.endsWith(".wikipedia.org") ? "Wikipedia" : host),
    language: label?.language ?? "",
    isShareAlike: SHARE_ALIKE_HOST.test(host),
  };
}

/**
 * The name of the message that credits a summary's text, or says why it has none.
 * @param {Summary} summary
 * @param {{isShareAlike: boolean}} wiki
 */
function noteOn({ source, extract, reason }, { isShareAlike }) {
  if (source === "missing") return "popupMissing";
  if (extract) return isShareAlike ? "popupCreditShareAlike" : "popupCredit";
  return REASON_MESSAGES[reason ?? ""] ?? "popupNoSummary";
}

/** What the popup shows: one method for each of its states. */
class PopupCard {
  #message;
  #picture = buildElement("div");
  #title = buildElement("h2", { id: "title" });
  #description = buildElement("p", { class: "description" });
  #body = buildElement("div", { id: "body", class: "body", "aria-live": "polite" });
  #notice = buildElement("div", { class: "notice", role: "status" });
  #actions = buildElement("div", { class: "actions" });
  #article = this.#outLink("", "");
  #wiki = wikiBehind("");

  /**
   * @param {(name: string) => string} message
   * @param {() => void} close
   */
  constructor(message, close) {
    // Not a placeholder of the browser's, since ordinary pages read these messages too.
    this.#message = (/** @type {string} */ name, subject = "") =>
      message(name).replace(/\{(\w+)\}/g, (_, key) => (key === "wiki" ? this.#wiki.name : subject));
    const closeButton = buildButton("", close, {
      class: "close",
      "aria-label": message("popupClose"),
    });
    this.element = buildElement(
      "div",
      {
        class: "card",
        popover: "manual",
        role: "dialog",
        tabindex: "-1",
        dir: "auto",
        "aria-labelledby": "title",
        "aria-describedby": "body",
      },
      this.#picture,
      buildElement("div", { class: "heading" }, this.#title, closeButton, this.#description),
      this.#body,
      buildElement(
        "div",
        { class: "base" },
        this.#notice,
        buildElement("div", { class: "footer" }, this.#article, this.#actions),
      ),
    );
    this.element.addEventListener("click", (event) => this.#absorbSecondClick(event));
    // Select All must not take the popup along, but the reader may select in it.
    this.element.addEventListener("pointerdown", () => this.element.classList.add("selectable"));
    this.element.addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (code === "KeyA" && (ctrlKey || metaKey)) this.element.classList.remove("selectable");
    });
  }

  /**
   * Start afresh, and say which wiki the topics to come are from.
   * @param {Topic} topic
   * @param {WikiLabel} [wiki]
   */
  reset({ url }, wiki) {
    this.element.className = "card";
    this.#wiki = wikiBehind(url, wiki);
    this.#article.textContent = this.#message("popupOpenArticle");
    // The language chooses the shapes of Han characters, and a screen reader's voice.
    this.#title.lang = this.#description.lang = this.#wiki.language;
  }

  /** @param {Topic} topic */
  showLoading(topic) {
    const lines = [1, 2, 3].map(() => buildElement("span"));
    const label = this.#message("popupLoading");
    const skeleton = buildElement("div", { class: "skeleton", role: "img", "aria-label": label });
    skeleton.append(...lines);
    this.#show("loading", topic, skeleton);
  }

  /**
   * @param {Topic} topic
   * @param {Summary} summary
   * @returns {HTMLCanvasElement | null} Room for the picture, so that nothing moves when it comes.
   */
  showSummary(topic, summary) {
    const note = noteOn(summary, this.#wiki);
    if (summary.source === "missing") {
      this.showMessage("missing", topic, note);
      return null;
    }
    if (!summary.extract) {
      const why = this.#remark(note, ...(summary.retry_after ? ["popupRetrying"] : []));
      this.#show("no-summary", topic, why, ...this.#factsOf(summary));
      this.#description.textContent = summary.description;
      return null;
    }
    const lang = this.#wiki.language;
    this.#show(
      "summary",
      topic,
      buildElement("p", { class: "extract", dir: "auto", lang }, shortenExtract(summary.extract)),
      buildElement("p", { class: "credit" }, this.#message(note)),
    );
    this.#description.textContent = summary.description;
    return summary.picture && this.#reservePicture(summary.picture);
  }

  /**
   * @param {string} state
   * @param {Topic} topic
   * @param {string} name The name of a message.
   */
  showMessage(state, topic, name) {
    this.#show(state, topic, this.#remark(name));
  }

  /**
   * A link to the wiki's own search. The wiki learns the phrase only if the reader follows it.
   * @param {string} phrase
   */
  offerSearch(phrase) {
    const search = URL.parse(`${this.#wiki.articleUrl}Special:Search`);
    if (!search) return;
    search.searchParams.set("search", phrase);
    const link = this.#outLink(this.#message("popupSearch", phrase), search.href);
    this.#body.append(buildElement("p", { class: "search" }, link));
  }

  /** For a low window: a wider card with a small picture leaves more room for the text. */
  flatten() {
    this.element.classList.add("flat");
    const banner = this.#picture.querySelector("canvas");
    if (!banner) return;
    banner.classList.replace("banner", "thumbnail");
    this.#body.prepend(banner);
  }

  /**
   * @param {Topic} topic
   * @param {Sense[]} senses
   * @param {(sense: Topic) => void} choose
   */
  showSenses(topic, senses, choose) {
    const items = senses.slice(0, LISTED_SENSES).map((sense) => {
      const title = buildElement("b", {}, sense.title);
      const button = buildButton(title, () => choose(sense), { lang: this.#wiki.language });
      const what = this.#describe(sense);
      if (what) button.append(buildElement("small", { dir: "auto" }, what));
      return buildElement("li", {}, button);
    });
    const prompt = this.#remark(items.length ? "popupChooseSense" : "popupNoOtherSense");
    this.#show("senses", topic, prompt, buildElement("ul", { class: "senses" }, ...items));
  }

  /** @param {Record<string, () => void>} actions Handlers, by the name of their label. */
  setActions(actions) {
    this.#actions.replaceChildren(
      ...Object.entries(actions).map(([name, act]) => buildButton(this.#message(name), act)),
    );
  }

  /**
   * @param {string} name
   * @param {() => void} undo
   */
  offerUndo(name, undo) {
    const text = buildElement("span", {}, this.#message(name));
    this.#notice.replaceChildren(text, buildButton(this.#message("popupUndo"), undo));
    return text;
  }

  focusUndo() {
    this.#notice.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} notice As `offerUndo` gave it. Once it has gone, this shows nothing.
   * @param {boolean} isKept
   */
  sayIfKept(notice, isKept) {
    const text = this.#message(isKept ? "popupKept" : "popupNotKept");
    notice.append(buildElement("small", { class: isKept ? "kept" : "lost" }, text));
  }

  /** @returns {HTMLElement[]} In tab order. */
  controls() {
    const all = /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("a, button"));
    return Array.from(all).filter((control) => !control.hidden);
  }

  /**
   * A button changes the card under the pointer. The rest of a double click would then press
   * another button, or land on the page and close the popup, so a shield takes it.
   * @param {MouseEvent} event
   */
  #absorbSecondClick({ target, detail: clicks, clientX, clientY }) {
    const isButton = target instanceof Element && target.closest("button");
    if (!clicks || !isButton || !this.element.isConnected) return;
    const shield = buildElement("div", { class: "shield" });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    shield.addEventListener("mousedown", (event) => event.preventDefault());
    shield.addEventListener("pointerleave", () => shield.remove());
    setTimeout(() => shield.remove(), DOUBLE_CLICK_MS);
    this.element.append(shield);
  }

  /** @param {Sense} sense */
  #describe({ description, related }) {
    if (description || !related?.length) return description;
    return this.#message("popupRelatedTo", related.join(" · "));
  }

  /** @param {Summary} summary */
  #factsOf(summary) {
    /** @type {(name: string, items: (Node | string)[]) => Node[]} */
    const facts = (name, items) => {
      const shown = items.slice(0, LISTED_FACTS).map((item) => buildElement("li", {}, item));
      const heading = buildElement("h3", {}, this.#message(name));
      return shown.length ? [heading, buildElement("ul", { class: "facts" }, ...shown)] : [];
    };
    const related = summary.related.map(({ title, url }) => this.#outLink(title, url));
    return [...facts("popupCategories", summary.categories), ...facts("popupRelated", related)];
  }

  /**
   * @param {string} state
   * @param {Topic} topic
   * @param {...Node} body
   */
  #show(state, topic, ...body) {
    // Replacing a focused button would drop the keyboard back into the page.
    if (this.element.matches(":focus-within")) this.element.focus({ preventScroll: true });
    this.element.dataset.state = state;
    this.#title.textContent = topic.title;
    this.#article.href = topic.url;
    this.#article.hidden = !topic.url;
    for (const part of [this.#picture, this.#description, this.#notice, this.#actions]) {
      part.replaceChildren();
    }
    this.#body.replaceChildren(...body);
  }

  /** @param {{width: number, height: number}} size */
  #reservePicture({ width, height }) {
    // A canvas, because a page's policy may forbid every source of an <img>.
    const canvas = buildElement("canvas", { "aria-hidden": "true" });
    canvas.style.aspectRatio = `${width} / ${height}`;
    const isBanner = width >= 300 && width > 1.2 * height && !this.element.matches(".flat");
    canvas.className = isBanner ? "banner" : "thumbnail";
    (isBanner ? this.#picture : this.#body).prepend(canvas);
    return canvas;
  }

  /** @param {...string} names */
  #remark(...names) {
    const text = names.map((name) => this.#message(name)).join(" ");
    return buildElement("p", { class: "remark" }, text);
  }

  /**
   * @param {string} label
   * @param {string} href
   */
  #outLink(label, href) {
    return buildElement("a", { href, target: "_blank", rel: "noreferrer" }, label);
  }
}
