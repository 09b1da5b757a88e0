/* exported runInSlices, nextFrame, nextLayout, firstFrame */

const SLICE_MS = 8;

/** @param {TaskPriority} priority */
function nextTask(priority = "user-visible") {
  return scheduler.postTask(() => {}, { priority });
}

/** Waits until the page is shown and laid out, when reading its styles costs least. */
async function nextFrame() {
  await new Promise((resolve) => requestAnimationFrame(resolve));
  await nextTask();
}

/** Resolves between the next frame's layout and its painting, when reading styles forces no work. */
function nextLayout() {
  return new Promise((resolve) => {
    const observer = new ResizeObserver(() => resolve(observer.disconnect()));
    observer.observe(document.documentElement);
  });
}

/** The first frame in which the whole document is there. */
async function firstFrame() {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
  }
  await nextFrame();
}

/**
 * Do long work in short tasks, so that the page stays responsive.
 * @template Result
 * @param {Work<Result>} work
 * @param {AbortSignal} signal
 * @param {TaskPriority} [priority] "user-blocking" goes before the page's own work, but after input.
 */
async function runInSlices(work, signal, priority) {
  for (;;) {
    signal.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await nextTask(priority);
  }
}
