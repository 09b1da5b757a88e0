// Which of the server's knowledge bases is in use.

/* global buildElement */
/** @import {Wiki} from "./types.js" */

import { field, part } from "../common/elements.js";
import { count } from "../common/figures.js";
import { exploreIn, follow } from "./views.js";

const picker = field("wiki");
/** @type {Wiki[]} */
let wikis = [];

export const currentWiki = () => wikis.find(({ wiki }) => wiki === picker.value) ?? wikis[0];

/**
 * @template {object} Fields
 * @param {Fields} fields Of a request.
 */
export const inWiki = (fields) => ({ ...fields, wiki: currentWiki().wiki });

/** @param {unknown} name A wiki's name or a language tag. One that is not here changes nothing. */
export function chooseWiki(name) {
  const tag = String(name).toLowerCase();
  const chosen =
    wikis.find(({ wiki, language }) => name === wiki || tag === language) ??
    wikis.find(({ language }) => tag.startsWith(`${language}-`));
  if (!chosen || chosen === currentWiki()) return;
  picker.value = chosen.wiki;
  picker.dispatchEvent(new Event("change"));
}

/**
 * @param {{version: string, knowledge_bases: Wiki[]}} health
 * @param {() => void} onChange
 */
export function startWikis({ version, knowledge_bases }, onChange) {
  wikis = knowledge_bases;
  picker.append(
    ...wikis.map(({ wiki, name }) => buildElement("option", { value: wiki }, `${name} (${wiki})`)),
  );
  part("picker").hidden = wikis.length < 2;
  const describe = () => {
    const { topics, name, wiki, names_until } = currentWiki();
    part("about").replaceChildren(
      `Linkwise ${version} · ${count(topics, "topic")} of `,
      buildElement("bdi", {}, name),
      ` (${wiki}), with names up to ${names_until}`,
    );
  };
  const noteChange = () => {
    describe();
    onChange();
  };
  describe();
  picker.addEventListener("change", () => {
    noteChange();
    exploreIn(picker.value);
  });
  follow([], (place) => {
    const { wiki } = wikis.find(({ wiki }) => wiki === place.wiki) ?? wikis[0];
    if (wiki === picker.value) return;
    picker.value = wiki;
    noteChange();
  });
}
