/* exported stylesFor */

// Web-accessible files would let any page detect the extension, so styles travel as text.

/** @type {Record<string, Promise<string>>} */
const ownFiles = {};

/** @param {string} path */
function readOwnFile(path) {
  return (ownFiles[path] ??= fetch(chrome.runtime.getURL(path)).then((file) => file.text()));
}

/**
 * @param {Settings["linkStyle"]} linkStyle
 * @returns {Promise<Styles>}
 */
async function stylesFor(linkStyle) {
  const paths = [
    "common/popup.css",
    `content/styles/${linkStyle}.css`,
    "content/styles/states.css",
  ];
  const [popup, ...links] = await Promise.all(paths.map(readOwnFile));
  return { popup, links: links.join("\n") };
}
