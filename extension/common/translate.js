/* exported translate */

/**
 * @param {string} name A key of _locales/en/messages.json.
 * @param {...string} values
 */
function translate(name, ...values) {
  return chrome.i18n.getMessage(name, values);
}
