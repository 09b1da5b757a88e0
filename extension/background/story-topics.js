/* exported rankTopics */

/** Longer than any news story. The toolbar should not wait for a whole book to be ranked. */
const RANKED_LENGTH = 60_000;

/**
 * Who and what is in a story, most central first.
 * @param {Backend} backend
 * @param {Story} story
 * @returns {Promise<StoryTopic[]>}
 */
async function rankTopics(backend, { wiki, text: whole }) {
  const text = whole.slice(0, RANKED_LENGTH).toWellFormed();
  const [ranked, names] = await Promise.all([
    backend.topics({ wiki, text }),
    backend.annotate({ wiki, blocks: [text], exclude: [], density: "normal", taste: "news" }),
  ]);
  return ranked.map(({ title, url, mentions }) => {
    const name = names.find((mention) => mention.title === title);
    return { title, url, mentions, text: name?.text ?? "" };
  });
}
