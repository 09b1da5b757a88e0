/* exported chooseLinks */

/**
 * One link for each topic: the one that is already shown, so that links never jump, else the first.
 * A link that the reader has corrected stays, even if its new topic has another.
 * @template {Pick<PageLink, "title" | "isCorrected">} T
 * @param {T[]} mentions In reading order.
 * @param {Set<T>} shown
 * @returns {T[]} In reading order.
 */
function chooseLinks(mentions, shown) {
  const chosen = new Set(mentions.filter((mention) => mention.isCorrected));
  const taken = new Set(Array.from(chosen, ({ title }) => title));
  for (const mention of [...mentions.filter((mention) => shown.has(mention)), ...mentions]) {
    if (taken.has(mention.title)) continue;
    chosen.add(mention);
    taken.add(mention.title);
  }
  return mentions.filter((mention) => chosen.has(mention));
}
