/* global parseSettings */
/* exported settingsToFile, changeFromFile */

const FILE_FORMAT = "linkwise-lists";
/**
 * Not the backend's address or the consent to learn, so a stranger's file can neither redirect the
 * reader's text nor have their answers kept.
 * @type {(keyof Preferences)[]}
 */
const EXPORTED_PREFERENCES = [
  "enabled",
  "scope",
  "density",
  "linkStyle",
  "linksWellKnown",
  "showsPictures",
];

/** @param {Settings} settings */
function settingsToFile(settings) {
  const { version, sites, remoteSites, muted } = settings;
  const preferences = Object.fromEntries(EXPORTED_PREFERENCES.map((key) => [key, settings[key]]));
  const file = { format: FILE_FORMAT, version, ...preferences, sites, remoteSites, muted };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/**
 * @param {string} text
 * @returns {SettingsChange | null} Null where it is not such a file.
 */
function changeFromFile(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return null;
  }
  if (file?.format !== FILE_FORMAT) return null;
  const settings = parseSettings(file);
  const { sites, remoteSites, muted: mute } = settings;
  // Up to version 2, a file held only the muted topics and the site list that was in force.
  if (!("remoteSites" in file)) return { sites, mute };
  // A damaged value leaves the reader's own as it is: the default may send more sites' text.
  const sound = EXPORTED_PREFERENCES.filter((key) => file[key] === settings[key]);
  const preferences = Object.fromEntries(sound.map((key) => [key, settings[key]]));
  return { ...preferences, siteLists: { sites, remoteSites }, mute };
}
