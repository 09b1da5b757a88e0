/* global Failure */
/* exported Backend */

/** Firefox drops a background request after 30 s, with no error to report. */
const REQUEST_TIMEOUT_MS = 20_000;
const HEALTH_TIMEOUT_MS = 5_000;
const DEFAULT_RETRY_SECONDS = 30;
const LONGEST_RETRY_SECONDS = 3600;

/** @type {Map<string, KnowledgeBase[]>} Each backend's wikis, as of its last health check. */
const knownWikis = new Map();

/** The client of shared/openapi.yaml, and the only code that uses the network. */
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
    knownWikis.set(this.#address, wikis);
    return wikis;
  }

  /**
   * Asks for every mention, since only the page knows which of them can hold a link.
   * @param {AnnotateRequest & Pick<Settings, "density">} request
   * @returns {Promise<Mention[]>}
   */
  async annotate(request) {
    const { links } = await this.#post("annotate", { ...request, every_mention: true });
    return this.#onTheWiki(request.wiki, links);
  }

  /**
   * @param {Phrase} phrase
   * @returns {Promise<Topic[]>}
   */
  async senses(phrase) {
    return this.#onTheWiki(phrase.wiki, (await this.#post("senses", phrase)).senses);
  }

  /**
   * @param {WikiTitle} topic
   * @returns {Promise<Summary>}
   */
  async summary({ wiki, title }) {
    const summary = await this.#json(`summary?${new URLSearchParams({ wiki, title })}`);
    return { ...summary, related: await this.#onTheWiki(wiki, summary.related) };
  }

  /** @param {WikiTitle} topic */
  async picture({ wiki, title }) {
    const response = await this.#fetch(`picture?${new URLSearchParams({ wiki, title })}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }

  /**
   * @param {Verdict} verdict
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
    const response = await fetch(`${this.#address}/api/v1/${path}`, {
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      credentials: "omit",
      referrerPolicy: "no-referrer",
      // A redirect would carry the text and the token to a host that the reader did not choose.
      redirect: "error",
      // The disk cache would be a record of the popups that were opened.
      cache: "no-store",
      ...init,
      headers: { ...init?.headers, ...(this.#token && { Authorization: `Bearer ${this.#token}` }) },
    }).catch((error) => {
      throw new Failure("backendDown", error.message);
    });
    if (!response.ok) throw await failureIn(response);
    return response;
  }
}

/** @param {Response} response */
async function failureIn(response) {
  const { status, headers } = response;
  const message = (await response.json().catch(() => null))?.error?.message ?? `HTTP ${status}`;
  if (status !== 429) {
    return new Failure(status === 401 ? "backendLocked" : "backendFailed", message);
  }
  const seconds = parseInt(headers.get("Retry-After") ?? "");
  const retryAfter = Math.min(seconds > 0 ? seconds : DEFAULT_RETRY_SECONDS, LONGEST_RETRY_SECONDS);
  return new Failure("backendBusy", message, retryAfter);
}
