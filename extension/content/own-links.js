/* exported titlesLinkedIn */

/**
 * For each story, the articles of a wiki that the publisher links, up to the next story's start.
 * @param {StoryReading[]} stories
 * @param {ParentNode[]} roots
 * @param {string} articleUrl What the address of every article starts with.
 */
function titlesLinkedIn(stories, roots, articleUrl) {
  const selector = `a[href*="${CSS.escape(new URL(articleUrl).pathname)}"]`;
  const links = roots
    .flatMap((root) => Array.from(root.querySelectorAll(selector)))
    .filter((link) => link instanceof HTMLAnchorElement);
  const starts = stories.map(({ headline, blocks }) => (headline ?? blocks[0]).region.element);
  const byStory = Map.groupBy(links, (link) =>
    starts.findLastIndex(
      (start, index) =>
        !index || start.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING,
    ),
  );
  return stories.map((_, index) => titlesLinkedBy(byStory.get(index) ?? [], articleUrl));
}

/**
 * @param {{href: string}[]} anchors
 * @param {string} articleUrl
 */
function titlesLinkedBy(anchors, articleUrl) {
  /** @type {(address: string) => string} Without the scheme, or the `m.` of the mobile site. */
  const bare = (address) => address.replace(/^https?:\/\/([^./]+\.)(m\.)?/, "$1");
  const prefix = bare(articleUrl);
  const titles = new Set();
  for (const anchor of anchors) {
    const address = bare(anchor.href);
    if (!address.startsWith(prefix)) continue;
    // This decoder, unlike decodeURIComponent, does not throw at a stray percent sign.
    const name = address.slice(prefix.length).split(/[?#]/)[0].replace(/[+&]/g, encodeURIComponent);
    const title = new URLSearchParams(`title=${name}`).get("title")?.replaceAll("_", " ");
    if (title) titles.add(title);
  }
  return /** @type {string[]} */ ([...titles]);
}
