// Runs before a page's own scripts: notes when links first appear, and any layout shift after that.
window.observed = { firstLink: null, shift: 0 };

const watcher = new MutationObserver(() => {
  if (document.readyState === "loading" || !document.querySelector("linkwise-links")) return;
  window.observed.firstLink = performance.now();
  watcher.disconnect();
});
watcher.observe(document, { subtree: true, childList: true });

new PerformanceObserver((shifts) => {
  for (const { startTime, value } of shifts.getEntries()) {
    if (startTime >= (window.observed.firstLink ?? Infinity)) window.observed.shift += value;
  }
}).observe({ type: "layout-shift" });
