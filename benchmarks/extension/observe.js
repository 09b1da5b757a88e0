// Runs before a page's own scripts: notes when links first appear, and any layout shift after that.
window.observed = { firstLink: null, shift: 0 };

function look() {
  const hasElements =
    document.readyState !== "loading" && document.querySelector("[data-linkwise]");
  // Version 1 drew most links as elements.
  if (!CSS.highlights.has("linkwise") && !hasElements) return;
  window.observed.firstLink = performance.now();
  watcher.disconnect();
  clearInterval(timer);
}
const watcher = new MutationObserver(look);
watcher.observe(document, { subtree: true, childList: true });
// Nothing reports a new highlight.
const timer = setInterval(() => CSS.highlights.size && look(), 4);

new PerformanceObserver((shifts) => {
  for (const { startTime, value } of shifts.getEntries()) {
    if (startTime >= (window.observed.firstLink ?? Infinity)) window.observed.shift += value;
  }
}).observe({ type: "layout-shift" });
