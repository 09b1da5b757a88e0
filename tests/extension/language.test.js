import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./load.js";

const { languagesOf, wikiFor } = load("content/language.js");

test("languages match across the spellings of their codes", () => {
  for (const pair of ["en en-GB", "iw he", "no nb", "zh-Hant zh", "el_gr el"]) {
    const [page, language] = pair.split(" ");
    assert.equal(wikiFor([page], [{ language: "de" }, { language }])?.language, language);
  }
  assert.equal(wikiFor(["de", "und", "", "{{lang}}"], [{ language: "en" }]), undefined);
});

test("the likeliest language chooses, and then the order of the wikis", () => {
  const wikis = ["lv", "ltg", "ltg"].map((language) => ({ language }));
  assert.equal(wikiFor(["ltg", "lv"], wikis), wikis[1]);
});

test("a page's `lang` counts only where the detector cannot know", async () => {
  const judge = (lang, language, isReliable) => {
    globalThis.chrome = {
      i18n: { detectLanguage: () => ({ isReliable, languages: [{ language }] }) },
    };
    return languagesOf(["Text"], { closest: () => ({ getAttribute: () => lang }) });
  };
  assert.deepEqual(await judge("en", "de", true), ["de"]);
  assert.deepEqual(await judge("EL", "de", false), ["el", "de"]);
  assert.deepEqual(await judge("ltg", "lv", true), ["ltg", "lv"]);
});
