/* exported chooseLinks */

/**
 * One link for each topic: the one that is already shown, so that links never jump, else the first.
 * @template {Pick<PageLink, "title" | "foundTitle" | "isChosen">} T
 * @param {T[]} candidates In reading order.
 * @param {Set<T>} shown
 * @param {Set<string>} barred Titles.
 * @returns {Set<T>}
 */
function chooseLinks(candidates, shown, barred) {
  const taken = new Set();
  const chosen = new Set();
  const preferred = [
    ...candidates.filter((link) => link.isChosen),
    ...candidates.filter((link) => shown.has(link)),
    ...candidates,
  ];
  for (const link of preferred) {
    const titles = [link.title, link.foundTitle];
    if (titles.some((title) => barred.has(title))) continue;
    if (taken.has(link.title) && !link.isChosen) continue;
    chosen.add(link);
    for (const title of titles) taken.add(title);
  }
  return chosen;
}
