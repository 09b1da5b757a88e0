/* global IS_TOP, PageSession, answerRequests, frameIsLarge */

async function start() {
  if (!IS_TOP) await frameIsLarge();
  const session = new PageSession();
  /** @type {Handlers<PageRequests>} */
  const handlers = {
    status: () => session.status(),
    story: () => session.story(),
    retry: ({ anyway }) => session.retry(anyway),
    reveal: (topic) => session.reveal(topic),
    lookUp: ({ selectionText }) => session.lookUp(selectionText),
    admitFrame: (frame) => session.admitFrame(frame),
    noteFrame: ({ frameId, status }) => session.noteFrame(frameId, status),
  };
  answerRequests(handlers);
}

if (/html/.test(document.contentType) && window.parent === window.top) void start();
