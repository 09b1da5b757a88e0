/* global ARTICLE_LENGTH, findStandfirst, findStoryBlocks, proseLength, upwardsFrom */
/* exported findStories, wholePage */

/** Under a lesser heading than the first story's, less prose than this is a post or a box. */
const LESSER_STORY_LENGTH = 400;
/** Some sites set captions and whole paragraphs as headings. */
const LONGEST_HEADLINE = 200;

/**
 * The page's stories in reading order: one as a rule, and more with infinite scroll.
 * @param {PageReading} page
 * @returns {Work<StoryReading[]>}
 */
function* findStories(page) {
  const { blocks, posts } = yield* findStoryBlocks(page);
  const sections = cutAtHeadlines(page.blocks, new Set(blocks), posts);
  /** @type {StoryReading[]} */
  const stories = [];
  for (const { headline, before, blocks } of sections) {
    const standfirst = headline?.heading === 1 ? findStandfirst(headline, before) : [];
    const least = headline?.heading === 1 ? ARTICLE_LENGTH / 2 : LESSER_STORY_LENGTH;
    const last = stories.at(-1);
    const isOwnStory =
      !last || (proseLength(blocks) >= least && proseLength(last.blocks) >= ARTICLE_LENGTH / 2);
    if (isOwnStory) stories.push({ headline, blocks: [...standfirst, ...blocks] });
    else last.blocks = [...last.blocks, ...standfirst, ...blocks];
  }
  return stories;
}

/**
 * All that the reader sees outside headings and navigation, as one story.
 * @param {PageReading} page
 * @returns {StoryReading[]}
 */
function wholePage({ blocks: all }) {
  const blocks = all.filter(
    ({ heading, freeLength, region }) => !heading && freeLength && !region.element.closest("nav"),
  );
  return blocks.length ? [{ headline: all.find(({ heading }) => heading === 1), blocks }] : [];
}

/**
 * @param {Block[]} all
 * @param {Set<Block>} inStory
 * @param {Set<Region>} posts
 */
function cutAtHeadlines(all, inStory, posts) {
  /** @typedef {{headline?: Block, before: Block[], blocks: Block[]}} Section */
  /** @type {Section[]} */
  const sections = [{ before: [], blocks: [] }];
  for (const block of all) {
    const section = sections[sections.length - 1];
    if (inStory.has(block)) section.blocks.push(block);
    else if (block.heading && opensStory(block, section, posts)) {
      sections.push({ headline: block, before: [], blocks: [] });
    } else if (!section.blocks.length) section.before.push(block);
  }
  return sections.filter(({ blocks }) => blocks.length);
}

/**
 * Whether a heading is a new story's, and not that of a part of the story so far.
 * @param {Block} heading
 * @param {{headline?: Block, blocks: Block[]}} soFar
 * @param {Set<Region>} posts
 */
function opensStory({ heading: level, region, length }, { headline, blocks }, posts) {
  if (blocks.length && length > LONGEST_HEADLINE) return false;
  const articleAround = (/** @type {Region} */ start) =>
    upwardsFrom(start).findLast(({ element }) => element.localName === "article");
  const own = articleAround(region);
  if (!blocks.length) return level === 1 || Boolean(own && !headline);
  if (upwardsFrom(region).some((above) => posts.has(above))) return false;
  const earlier = articleAround((headline ?? blocks[0]).region);
  if (own && own === earlier) return false;
  const isAlike = own && earlier && own.element.classList[0] === earlier.element.classList[0];
  return level === 1 || Boolean(isAlike);
}
