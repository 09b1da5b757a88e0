import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { SEEDED, load } from "./load.js";

const { readableText, readingLength, readsAsSentence, segmentsOf } = load("content/spans.js");
const { BATCH_LENGTH, batchesOf } = load("content/annotations.js");
const { chooseLinks } = load("content/link-choice.js");
const { Corrections } = load("content/corrections.js");
const { titlesLinkedBy } = load("content/own-links.js");
const { kindOfNames } = load("content/furniture.js");

test("text reads with single spaces and no soft hyphens", () => {
  assert.equal(readableText("New\n\t York\u00a0Ci\u00adty"), "New York City");
});

test("a line's end in the source parts no unspaced words, and dense scripts count for more", () => {
  assert.equal(readableText("東\n  京 タワー\nTower"), "東京 タワー Tower");
  assert.deepEqual(["Tokyo", "東京", "도쿄"].map(readingLength), [5, 5, 5]);
});

test("a sentence is told from a label by its full stop, or in Thai and Lao by its length", () => {
  const sentences = ["It rained.", "雨です。」", "ភ្លៀងធ្លាក់។", "ཆར་པ་བབས།", "မိုးရွာသည်။"];
  const unstopped = ["เมื่อวานนี้ฝนตกหนักทั่วกรุงเทพตั้งแต่เวลา 9", "ມື້ວານນີ້ຝົນຕົກໜັກຢູ່ນະຄອນຫຼວງວຽງຈັນ"];
  for (const text of [...sentences, ...unstopped]) assert.ok(readsAsSentence(text), text);
  const labels = ["อ่านข่าวต่อ", "関連記事", "More on the floods in Bangkok (กรุงเทพ) this week"];
  for (const text of labels) assert.ok(!readsAsSentence(text), text);
});

test("any span of a block maps to the parts of its nodes that read the same", () => {
  const unit = fc.constantFrom("a", "京", "😀", " ", "\n", "\u00a0", "\u00ad", "\u200b");
  const property = fc.property(fc.array(fc.string({ unit })), fc.nat(), fc.nat(), (texts, a, b) => {
    const whole = readableText(texts.join(""));
    const [start, last] = [a % whole.length, b % whole.length].sort((x, y) => x - y);
    fc.pre(whole !== "" && whole[start] !== " " && whole[last] !== " ");
    const pieces = texts.map((text) => ({ text }));
    const covered = segmentsOf(pieces, start, last + 1).map((s) =>
      s.piece.text.slice(s.start, s.end),
    );
    assert.equal(readableText(covered.join("")), whole.slice(start, last + 1));
    assert.doesNotMatch(covered.join(""), /^[\s\u00ad\u200b]|[\s\u00ad\u200b]$/);
  });
  fc.assert(property, SEEDED);
});

test("batches hold each block once, and a long page starts at the visible one", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: BATCH_LENGTH + 5 }), { minLength: 1 });
  const property = fc.property(lengths, fc.nat(), (sizes, number) => {
    const blocks = sizes.map((length, index) => ({ index, text: { length } }));
    const visible = number % blocks.length;
    const batches = batchesOf(blocks, visible);
    const size = (batch) => batch.reduce((sum, { text }) => sum + text.length, 0);
    assert.deepEqual(
      batches.flat().sort((a, b) => a.index - b.index),
      blocks,
    );
    assert.ok(batches.every((batch) => batch.length === 1 || size(batch) <= BATCH_LENGTH));
    if (size(blocks) <= BATCH_LENGTH) assert.equal(batches.length, 1);
    else assert.equal(batches[0][0].index, visible);
  });
  fc.assert(property, SEEDED);
});

test("a topic is linked once: where it already is, else at its first mention", () => {
  const [a1, b1, a2, b2] = [..."ABAB"].map((title, id) => ({ id, title }));
  assert.deepEqual(chooseLinks([a1, b1, a2, b2], new Set([b2])), [a1, b2]);
});

test("a correction covers its phrase and the phrase's short forms, and bars the wrong topic", () => {
  const found = (text, start = 0) => ({ title: "Michael Jordan", text, start, end: start + 1 });
  const corrections = new Corrections();
  const topic = { title: "Michael B. Jordan" };
  const mention = found("Michael Jordan", 5);
  const undo = corrections.set({ mention, blockText: "A", topic, rejectsTopic: true });
  assert.equal(corrections.of(found("Jordan")).topic, topic);
  assert.ok(!corrections.allows(found("His Airness")));
  assert.deepEqual(corrections.addTo("A", [found("Jordan", 9)]), [mention, found("Jordan", 9)]);
  assert.deepEqual(corrections.addTo("B", []), []);
  undo();
  assert.ok(corrections.allows(found("His Airness")) && !corrections.of(mention));
});

test("correcting a surname leaves the link on the full name", () => {
  const found = (text) => ({ title: "George Washington", text });
  const corrections = new Corrections();
  corrections.set({ mention: found("Washington"), topic: { title: "Washington, D.C." } });
  const full = found("George Washington");
  assert.ok(corrections.allows(full) && !corrections.of(full));
});

test("a page's own links to the wiki are known in any spelling", () => {
  const anchors = [
    "http://en.m.wikipedia.org/wiki/AT%26T#History",
    "https://en.wikipedia.org/wiki/C++?oldid=1",
    "https://en.wikipedia.org/wiki/100%_Caf%C3%A9",
    "https://de.wikipedia.org/wiki/Paris",
    "https://en.wikipedia.org/wiki/",
  ].map((href) => ({ href }));
  const titles = titlesLinkedBy(anchors, "https://en.wikipedia.org/wiki/");
  assert.deepEqual(titles, ["AT&T", "C++", "100% Café"]);
});

test("class names are read as whole words, in any spelling", () => {
  const kinds = {
    furniture: ["ad-slot", "c-Byline__name", "relatedStories", "author-bio"],
    apart: ["comments", "CommentList"],
    plain: ["lead", "commentary", "has-sidebar", "post tag-social category-comment", "md:ad"],
  };
  for (const [kind, names] of Object.entries(kinds)) {
    for (const name of names) assert.equal(kindOfNames(name), kind, name);
  }
});
