// Chromium starts here. Firefox loads the same scripts from the manifest's `background.scripts`.
importScripts(
  "/common/sites.js",
  "/common/settings.js",
  "/common/messaging.js",
  "/common/translate.js",
  "/background/settings-changes.js",
  "/background/secrets.js",
  "/background/requests.js",
  "/background/backend.js",
  "/background/wikipedia.js",
  "/background/story-topics.js",
  "/background/badge.js",
  "/background/styles.js",
  "/background/workbench.js",
  "/background/frames.js",
  "/background/main.js",
);
