/* global adoptStyle */
/* exported LinkSheets */

/** Styles each document or shadow root that holds a link. */
class LinkSheets {
  #css = "";
  /** @type {Map<Document | ShadowRoot, () => void>} What takes each root's sheet away. */
  #sheets = new Map();

  /** @param {string} css */
  setStyle(css) {
    if (css === this.#css) return;
    this.#css = css;
    const roots = [...this.#sheets.keys()];
    this.removeAll();
    for (const root of roots) this.addFor(root);
  }

  /** @param {Node} node */
  addFor(node) {
    const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
    if (!this.#sheets.has(root)) this.#sheets.set(root, adoptStyle(root, this.#css));
  }

  removeAll() {
    for (const remove of this.#sheets.values()) remove();
    this.#sheets.clear();
  }
}
