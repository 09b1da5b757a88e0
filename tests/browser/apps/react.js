import * as React from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import { hookedApp } from "./story-app.js";

const app = (state) => hookedApp(React.createElement, React, state);

window.serverHtml = (state) => renderToString(app(state));
window.mount = (root, state) => createRoot(root).render(app(state));
window.hydrate = (root, state) => void hydrateRoot(root, app(state));

// As Next.js and Remix do, React may own the whole document, with Linkwise's elements in its body.
const { createElement: h } = React;
const page = (state) => h("html", { lang: "en" }, h("head"), h("body", null, app(state)));

window.serverDocument = (state) => `<!doctype html>${renderToString(page(state))}`;
window.hydrateDocument = (state) => void hydrateRoot(document, page(state));
