/* global parseSettings, siteRules */
/* exported listsToFile, listsFromFile */

// The file holds the two lists only: one from a stranger cannot redirect the reader's text.

const LISTS_FORMAT = "linkwise-lists";

/** @param {Settings} settings */
function listsToFile(settings) {
  const { version, muted } = settings;
  const lists = { format: LISTS_FORMAT, version, sites: siteRules(settings), muted };
  return `${JSON.stringify(lists, null, 2)}\n`;
}

/**
 * @param {string} text
 * @returns {{sites: SiteRules, mute: WikiTitle[]} | null} Null where it is not such a file.
 */
function listsFromFile(text) {
  try {
    const lists = JSON.parse(text);
    const { sites, muted } = parseSettings(lists);
    return lists.format === LISTS_FORMAT ? { sites, mute: muted } : null;
  } catch {
    return null;
  }
}
