/* global askBackground, askPage, buildButton, buildElement, byId, translate */
/* exported TopicList */

/** Who and what is in the story: its links, and the well-known names that got none. */
class TopicList {
  #tabId;
  /** The links that the list was last made for. */
  #madeFor = "";

  /** @param {number} tabId */
  constructor(tabId) {
    this.#tabId = tabId;
  }

  /** @param {PageStatus | null} status */
  async show(status) {
    const { storyTopics: linked = [], rejected = [], state } = status ?? {};
    const isRead = state === "linked" || linked.length > 0;
    // Building the same list again would take the keyboard's place in it away.
    const madeFor = JSON.stringify([isRead, linked, rejected]);
    if (madeFor === this.#madeFor) return;
    this.#madeFor = madeFor;
    // If the backend has stopped, the links are still listed, in reading order.
    const ranked = isRead
      ? await askBackground("rankTopics", { tabId: this.#tabId }).catch(() => [])
      : [];
    if (madeFor !== this.#madeFor) return;
    const items = topicsToList(ranked, linked, rejected).map((topic) =>
      this.#item(topic, linked.includes(topic.title)),
    );
    byId("topics").replaceChildren(...items);
    byId("story").hidden = !items.length;
  }

  /**
   * @param {StoryTopic} topic
   * @param {boolean} isLinked
   */
  #item({ title, url, text, mentions }, isLinked) {
    const reveal = () => askPage(this.#tabId, "reveal", { title, url, text }).then(() => close());
    const name = buildElement("bdi", { class: isLinked ? "linked" : "" }, title);
    const button = buildButton(name, reveal, {
      class: "quiet row",
      "aria-description": translate(isLinked ? "toolbarLinked" : "toolbarNotLinked"),
    });
    if (mentions > 1) {
      const count = translate("toolbarMentions", mentions.toLocaleString());
      button.append(buildElement("span", { class: "hint" }, count));
    }
    return buildElement("li", {}, button);
  }
}

/**
 * A ranking also holds doubtful readings of common words. So a topic with no link is listed only if
 * a news editor would link it, and the reader has not called it wrong.
 * @param {StoryTopic[]} ranked
 * @param {string[]} linked
 * @param {string[]} rejected
 * @returns {StoryTopic[]}
 */
function topicsToList(ranked, linked, rejected) {
  const sure = ranked.filter(
    ({ title, text }) => linked.includes(title) || (text && !rejected.includes(title)),
  );
  const unranked = linked.filter((title) => !ranked.some((topic) => topic.title === title));
  return [...sure, ...unranked.map((title) => ({ title, url: "", text: "", mentions: 0 }))];
}
