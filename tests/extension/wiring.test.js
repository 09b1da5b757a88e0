// Classic scripts have no imports to check, so these tests do that job.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { EXTENSION, readSource } from "./load.js";

const manifest = JSON.parse(readSource("manifest.json"));
const messages = JSON.parse(readSource("_locales/en/messages.json"));
const files = readdirSync(EXTENSION, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function declared(path, kind) {
  const lists = matches(readSource(path), new RegExp(String.raw`/\* ${kind} ([^*]+)\*/`, "g"));
  return lists.flatMap((names) => names.match(/\w+/g));
}

const contexts = [
  manifest.background.scripts,
  ...manifest.content_scripts.map(({ js }) => js),
  ...files
    .filter((path) => path.endsWith(".html"))
    .map((page) =>
      matches(readSource(page), /<script [^>]*src="(.+?)"/g).map((src) =>
        posix.join(page, "..", src),
      ),
    ),
];

test("each script is loaded after those that it takes names from", () => {
  for (const scripts of contexts) {
    const given = new Set();
    for (const path of scripts) {
      for (const name of declared(path, "global")) assert.ok(given.has(name), `${path}: ${name}`);
      for (const name of declared(path, "exported")) given.add(name);
    }
  }
});

test("every script is loaded somewhere", () => {
  const loaded = new Set([manifest.background.service_worker, ...contexts.flat()]);
  assert.deepEqual(loaded, new Set(files.filter((path) => path.endsWith(".js"))));
});

test("Chromium and Firefox load the same background", () => {
  const imported = matches(readSource(manifest.background.service_worker), /"\/(.+?)"/g);
  assert.deepEqual(imported, manifest.background.scripts);
});

test("the messages are exactly those in use", () => {
  const sources = files.filter((path) => /\.(js|html)$/.test(path)).map(readSource);
  const kinds = new Set(matches(Object.keys(messages).join(" "), /\b([a-z]+)[A-Z]/g));
  const states = matches(/type PageState =[^;]+/.exec(readSource("types.d.ts"))[0], /"(\w+)"/g).map(
    (state) => `state${state[0].toUpperCase()}${state.slice(1)}`,
  );
  const named = [
    ...matches(sources.join(), /(?:data-message=|translate\()"(\w+)"/g),
    ...matches(sources.join(), new RegExp(`"((?:${[...kinds].join("|")})[A-Z]\\w+)"`, "g")),
    ...matches(readSource("common/popup.js"), /\b(popup[A-Z]\w+):/g),
    ...matches(readSource("manifest.json"), /__MSG_(\w+)__/g),
    ...states,
  ];
  assert.deepEqual(new Set(named), new Set(Object.keys(messages)));
});

test("docs/privacy.md explains each permission, and no file is open to pages", () => {
  const { permissions, host_permissions, optional_host_permissions, content_scripts } = manifest;
  const asked = [
    permissions,
    host_permissions,
    optional_host_permissions,
    content_scripts[0].matches,
  ];
  const privacy = readSource("../docs/privacy.md");
  for (const permission of asked.flat()) {
    assert.ok(privacy.includes(`\`${permission}\``), permission);
  }
  assert.equal(manifest.web_accessible_resources, undefined);
  assert.equal(manifest.externally_connectable, undefined);
});
