/* global askBackground */
/* exported handStoryToWorkbench */

/** On the backend's own page: if the toolbar opened it for a story, pass that story in. */
function handStoryToWorkbench() {
  const root = document.documentElement;
  const handOverIfReady = async () => {
    if (root.dataset.workbench !== "ready") return;
    observer.disconnect();
    const story = await askBackground("takeStory", {});
    if (story) window.postMessage({ linkwise: "story", ...story }, location.origin);
  };
  const observer = new MutationObserver(handOverIfReady);
  observer.observe(root, { attributeFilter: ["data-workbench"] });
  void handOverIfReady();
}
