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
  const inputsFor = (/** @type {string} */ place) =>
    parameters
      .filter((parameter) => parameter.in === place)
      .map((parameter) => {
        const { name, required } = parameter;
        const value = required ? String(exampleOf(parameter) ?? "") : "";
        return buildElement("input", { type: "text", name, value, ...PRIVATE });
      });
  const queryInputs = inputsFor("query");
  const headerInputs = inputsFor("header");
  const [mediaType, media] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const editor = media && bodyEditor(exampleOf(media), mediaType ?? "");

  const address = () => {
    const url = new URL(path, location.origin);
    url.search = String(new URLSearchParams(filled(queryInputs)));
    return url.href;
  };
  const headers = () => ({
    ...(editor && { "Content-Type": mediaType }),
    ...filled(headerInputs),
  });
  const curl = () => {
    const lines = Object.entries(headers()).flatMap((header) => ["-H", quote(header.join(": "))]);
    const body = editor ? ["--data-raw", quote(editor.value)] : [];
    return ["curl", "-X", method, quote(address()), ...lines, ...body].join(" ");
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
    ...[...queryInputs, ...headerInputs].map((input) =>
      buildElement("label", { class: "row" }, input.name, input),
    ),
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
    const request = { method, body: editor?.value, headers: headers() };
    void pane.load(
      async (signal) => describeReply(await send(address(), { ...request, signal })),
      (parts) => reply.replaceChildren(...parts),
    );
  });
  return form;
}

/** @param {HTMLInputElement[]} inputs */
const filled = (inputs) =>
  Object.fromEntries(inputs.filter(({ value }) => value).map(({ name, value }) => [name, value]));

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
