/* global Failure, TRACELESS, base64Of, feedbackKey, isOnThisMachine, secondsToWait, translate */
/* exported Backend */

/** Firefox drops a background request after 30 s, with no error to report. */
const REQUEST_TIMEOUT_MS = 20_000;
const HEALTH_TIMEOUT_MS = 5_000;
const RANKED_TOPICS = 40;

/** @type {Map<string, KnowledgeBase[]>} Each backend's wikis, as of its last health check. */
const knownWikis = new Map();

/** The client of shared/openapi.yaml. */
class Backend {
  #address;
  #token;

  /**
   * @param {string} address
   * @param {string} token Empty for none.
   */
  constructor(address, token) {
    this.#address = address;
    this.#token = token;
  }

  /** @returns {Promise<KnowledgeBase[]>} At least one. */
  async wikis() {
    const signal = AbortSignal.timeout(HEALTH_TIMEOUT_MS);
    const listed = (await this.#json("health", { signal }))?.knowledge_bases;
    const wikis = (Array.isArray(listed) ? listed : []).filter((wiki) =>
      /^https?:$/.test(URL.parse(wiki?.article_url)?.protocol ?? ""),
    );
    if (!wikis.length) throw new Failure("backendFailed", "The reply names no wiki.");
    // An upgrade replaces the extension's files at once, but a running server only when it restarts.
    if (!wikis[0].tastes) throw new Failure("backendFailed", translate("backendOld"));
    knownWikis.set(this.#address, wikis);
    return wikis;
  }

  /**
   * Asks for every mention, since only the page knows which of them can hold a link.
   * @param {AnnotateRequest & Pick<Settings, "density"> & {taste: Taste}} request
   * @returns {Promise<Mention[]>}
   */
  async annotate(request) {
    const { links } = await this.#post("annotate", { ...request, every_mention: true });
    return this.#onTheWiki(request.wiki, links);
  }

  /**
   * @param {Story} story
   * @returns {Promise<Omit<StoryTopic, "text">[]>} The most central first.
   */
  async topics(story) {
    const { topics } = await this.#post("topics", { ...story, limit: RANKED_TOPICS });
    return this.#onTheWiki(story.wiki, topics);
  }

  /**
   * @param {Phrase} phrase
   * @returns {Promise<Sense[]>}
   */
  async senses(phrase) {
    const { senses } = await this.#post("senses", { ...phrase, describe: true });
    return this.#onTheWiki(phrase.wiki, senses);
  }

  /**
   * @param {WikiTitle} topic
   * @param {boolean} pictures Whether a stored paragraph should have one too.
   * @param {boolean} direct Whether the backend may name an `upstream` for the browser to ask.
   * @returns {Promise<{known: Summary, upstream: Upstream | null}>}
   */
  async summary({ wiki, title }, pictures, direct) {
    const query = new URLSearchParams({
      wiki,
      title,
      direct: `${direct}`,
      pictures: `${pictures}`,
    });
    const { upstream, ...known } = await this.#json(`summary?${query}`);
    known.related = await this.#onTheWiki(wiki, known.related);
    return { known, upstream: direct ? upstream : null };
  }

  /** @param {WikiTitle} topic */
  async picture({ wiki, title }) {
    return base64Of(await this.#fetch(`picture?${new URLSearchParams({ wiki, title })}`));
  }

  /**
   * @param {Verdict & {taste: Taste}} verdict
   * @returns {Promise<number>} The id of its entry.
   */
  async giveFeedback(verdict) {
    return (await this.#post("feedback", verdict)).id;
  }

  /** @returns {Promise<FeedbackEntry[]>} */
  async feedback() {
    return (await this.#json("feedback")).feedback;
  }

  /** @param {number} id */
  async eraseFeedback(id) {
    await this.#fetch(`feedback?${new URLSearchParams({ id: String(id) })}`, { method: "DELETE" });
  }

  async eraseAllFeedback() {
    await this.#fetch("feedback", { method: "DELETE" });
  }

  /**
   * Whatever a backend replies, no link may lead anywhere but to its wiki.
   * @template {Topic} T
   * @param {string} name
   * @param {T[]} topics
   */
  async #onTheWiki(name, topics) {
    const isNamed = (/** @type {KnowledgeBase} */ { wiki }) => wiki === name;
    const wiki = knownWikis.get(this.#address)?.find(isNamed) ?? (await this.wikis()).find(isNamed);
    if (!wiki) return [];
    const prefix = new URL(wiki.article_url).href;
    return topics.filter(({ url }) => URL.parse(url)?.href.startsWith(prefix));
  }

  /**
   * @param {string} path
   * @param {object} request
   */
  #post(path, request) {
    return this.#json(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...request, offsets: "utf-16" }),
    });
  }

  /**
   * @param {string} path
   * @param {RequestInit} [init]
   */
  async #json(path, init) {
    const response = await this.#fetch(path, init);
    return response.json().catch(() => {
      throw new Failure("backendFailed", "The reply is not JSON.");
    });
  }

  /**
   * @param {string} path
   * @param {RequestInit} [init]
   */
  async #fetch(path, init) {
    const headers = new Headers(init?.headers);
    if (this.#token) headers.set("Authorization", `Bearer ${this.#token}`);
    if (path.startsWith("feedback") && isOnThisMachine(this.#address)) {
      headers.set("Linkwise-Key", await feedbackKey());
    }
    const response = await fetch(`${this.#address}/api/v1/${path}`, {
      ...TRACELESS,
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      // A redirect would carry the text and the token to a host that the reader did not choose.
      redirect: "error",
      ...init,
      headers,
    }).catch((error) => {
      throw new Failure("backendDown", error.message);
    });
    if (!response.ok) throw await failureIn(response);
    return response;
  }
}

/** @param {Response} response */
async function failureIn(response) {
  const { status } = response;
  const message = (await response.json().catch(() => null))?.error?.message ?? `HTTP ${status}`;
  if (status !== 429) {
    return new Failure(status === 401 ? "backendLocked" : "backendFailed", message);
  }
  return new Failure("backendBusy", message, secondsToWait(response));
}
