// "Try it": an example to edit, send to this server, or take away as a curl command.

/* global buildButton, buildElement, onSubmit */
/** @import {Operation} from "./contract.js" */

import { hint } from "../common/elements.js";
import { Pane } from "../common/pane.js";
import { copy, report } from "../common/saving.js";
import { send } from "../common/server.js";
import { exampleOf } from "./contract.js";

const PRIVATE = { autocomplete: "off", spellcheck: "false" };

/** @param {Operation} operation */
export function trialOf({ method, path, summary, parameters, requestBody }) {
  const inputs = new Map(
    parameters
      .filter((parameter) => parameter.in === "query")
      .map((parameter) => {
        const value = parameter.required ? String(exampleOf(parameter) ?? "") : "";
        return [parameter.name, buildElement("input", { type: "text", value, ...PRIVATE })];
      }),
  );
  const [mediaType, media] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const editor = media && bodyEditor(exampleOf(media), mediaType ?? "");

  const address = () => {
    const query = Array.from(inputs, ([name, { value }]) => [name, value]);
    const url = new URL(path, location.origin);
    url.search = String(new URLSearchParams(query.filter(([, value]) => value)));
    return url.href;
  };
  const curl = () => {
    const body = editor
      ? ["-H", quote(`Content-Type: ${mediaType}`), "--data-raw", quote(editor.value)]
      : [];
    return ["curl", "-X", method, quote(address()), ...body].join(" ");
  };

  // No other request changes anything, and the reader's model would learn from this one.
  const changesFeedback = method !== "GET" && path.endsWith("/feedback");
  const status = buildElement("span", { class: "hint", role: "status" });
  const reply = buildElement("div", { class: "when-ready", "aria-live": "polite" });
  const outcome = buildElement("div", {}, reply);
  const pane = new Pane(outcome);
  const form = buildElement(
    "form",
    { class: "trial" },
    buildElement("h3", { class: "label" }, "Try it"),
    ...Array.from(inputs, ([name, input]) => buildElement("label", { class: "row" }, name, input)),
    editor ?? null,
    buildElement(
      "div",
      { class: "row" },
      buildElement("button", { class: "main" }, "Send"),
      buildButton("Copy as curl", () => report(status, copy(Promise.resolve(curl())))),
      status,
    ),
    outcome,
  );
  onSubmit(form, () => {
    if (changesFeedback && !confirm(`${summary}? This is not a rehearsal.`)) return;
    const body = editor && { body: editor.value, headers: { "Content-Type": mediaType } };
    void pane.load(
      async (signal) => describeReply(await send(address(), { method, signal, ...body })),
      (parts) => reply.replaceChildren(...parts),
    );
  });
  return form;
}

/**
 * @param {any} example
 * @param {string} mediaType
 */
function bodyEditor(example, mediaType) {
  const isForm = mediaType === "application/x-www-form-urlencoded";
  const text = isForm ? String(new URLSearchParams(example)) : writeExample(example);
  return buildElement("textarea", { "aria-label": "Body", rows: "7", ...PRIVATE }, text);
}

/** @param {unknown} example */
const writeExample = (example = {}) =>
  typeof example === "string" ? example : JSON.stringify(example, null, 2);

/** @param {Response} response */
async function describeReply(response) {
  const type = response.headers.get("Content-Type") ?? "";
  const status = hint(`${response.status} ${response.statusText} · ${type}`);
  status.classList.toggle("trouble", !response.ok);
  if (/^image\/(?!svg)/.test(type)) {
    return [status, hint(`A picture of ${(await response.blob()).size} bytes.`)];
  }
  const text = type.includes("json") ? writeExample(await response.json()) : await response.text();
  return [status, buildElement("pre", { tabindex: "0" }, text)];
}

/** @param {string} word For a POSIX shell. */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
