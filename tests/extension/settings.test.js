import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { SEEDED, load, readSource } from "./load.js";

const {
  applyChange,
  changeFromFile,
  isBackendPage,
  isOnThisMachine,
  isSiteOn,
  linksFrame,
  linksSite,
  mutedTitles,
  parseBackend,
  parseSettings,
  parseSite,
  readableSite,
  settingsToFile,
} = load(
  "common/sites.js",
  "common/site-names.js",
  "common/settings.js",
  "background/settings-changes.js",
  "options/settings-file.js",
);
const defaults = parseSettings(undefined);
const changed = (...changes) => changes.reduce(applyChange, defaults);
const REMOTE = "https://linkwise.example";
const PARIS = { wiki: "enwiki", title: "Paris" };
const fixture = (name) => readSource(`../tests/extension/fixtures/${name}.json`);

test("anything stored parses to whole settings, which parse to themselves", () => {
  const fields = Object.fromEntries(Object.keys(defaults).map((name) => [name, fc.jsonValue()]));
  const property = fc.property(fc.oneof(fc.jsonValue(), fc.record(fields)), (stored) => {
    const settings = parseSettings(stored);
    for (const name in defaults) assert.equal(typeof settings[name], typeof defaults[name]);
    assert.deepEqual(parseSettings(settings), settings);
  });
  fc.assert(property, SEEDED);
});

test("a damaged field falls back alone", () => {
  const settings = parseSettings({ density: 7, sites: { "a.org": false, "b.org": "x" } });
  assert.deepEqual(settings, { ...defaults, sites: { "a.org": false } });
});

test("a change keeps what a later version wrote", () => {
  const later = applyChange(parseSettings({ version: 9, theme: "sepia" }), { mute: [PARIS] });
  assert.deepEqual([later.version, later.theme, later.muted], [9, "sepia", [PARIS]]);
});

for (const [version, wiki] of [
  [1, ""],
  [2, "enwiki"],
]) {
  test(`settings and exported lists of version ${version} open with nothing lost`, () => {
    const stored = JSON.parse(fixture(`settings-${version}`));
    const muted = [{ wiki, title: "Paris" }];
    assert.deepEqual(parseSettings(stored), { ...defaults, ...stored, version: 3, muted });
    assert.deepEqual(changeFromFile(fixture(`lists-${version}`)), {
      sites: stored.sites,
      mute: muted,
    });
  });
}

test("a title is muted, and unmuted, in one wiki", () => {
  const french = { ...PARIS, wiki: "frwiki" };
  const { muted } = changed({ mute: [PARIS, french, french] }, { unmute: [PARIS] });
  assert.deepEqual([mutedTitles(muted, "enwiki"), mutedTitles(muted, "frwiki")], [[], ["Paris"]]);
});

test("the backend's pages are its own under any name of this machine", () => {
  for (const host of ["127.0.0.1", "localhost", "[::1]"]) {
    assert.ok(isBackendPage(defaults, `http://${host}:8573/#topics`), host);
    assert.ok(!linksSite(defaults, `http://${host}:8573/static/reference.html`), host);
    assert.ok(linksSite(defaults, `http://${host}:857/`), host);
  }
  assert.ok(linksSite(defaults, "http://news.example:8573/"));
});

test("a backend under a path has only the pages below it", () => {
  const settings = changed({ backend: `${REMOTE}/links` });
  const isOwn = (path) => isBackendPage(settings, REMOTE + path);
  assert.deepEqual(["/links", "/links/?a", "/links-blog", "/"].map(isOwn), [
    true,
    true,
    false,
    false,
  ]);
});

test("a site follows the rule of its nearest domain", () => {
  const settings = changed({ sites: { "www.paper.org": false, "sport.paper.org": true } });
  const isLinked = (host) => linksSite(settings, `https://${host}/story`);
  for (const host of ["paper.org", "www.paper.org", "a.b.paper.org", "paper.org."]) {
    assert.equal(isLinked(host), false, host);
  }
  for (const host of ["live.sport.paper.org", "newspaper.org", "paper.org.uk", "constructor"]) {
    assert.equal(isLinked(host), true, host);
  }
});

test("a frame follows its page, unless its own site is off", () => {
  const settings = changed({ scope: "chosen", sites: { "paper.org": true, "off.org": false } });
  const frames = ["https://live.org/", "about:srcdoc", "https://a.off.org/", defaults.backend];
  const linkedIn = (page) => frames.filter((frame) => linksFrame(settings, page, frame));
  assert.deepEqual(linkedIn("https://paper.org/"), frames.slice(0, 2));
  assert.deepEqual(linkedIn("https://other.org/"), []);
});

test("null forgets a rule, and only chosen sites leaves the others off", () => {
  const rules = { sites: { "a.org": true, "b.org": true } };
  const settings = changed(rules, { scope: "chosen" }, { sites: { "b.org": null } });
  assert.deepEqual([isSiteOn(settings, "a.org"), isSiteOn(settings, "b.org")], [true, false]);
});

test("each remote backend starts with every site off, and the local list survives", () => {
  const on = { sites: { "a.org": true } };
  const local = { sites: { "a.org": true, "b.org": false } };
  assert.equal(isSiteOn(changed(local, { backend: REMOTE }), "a.org"), false);
  assert.equal(isSiteOn(changed({ backend: REMOTE }, on), "a.org"), true);
  assert.equal(isSiteOn(changed({ backend: REMOTE }, on, { backend: "c.org" }), "a.org"), false);
  const back = changed(local, { backend: REMOTE }, { backend: defaults.backend });
  assert.deepEqual(back.sites, local.sites);
});

test("only loopback is this machine", () => {
  for (const host of ["localhost", "127.0.0.1:1", "[::1]", "127.1"]) {
    assert.ok(isOnThisMachine(`http://${host}`), host);
  }
  for (const host of ["127.0.0.1.example", "localhost.example", "192.168.0.2"]) {
    assert.ok(!isOnThisMachine(`http://${host}`), host);
  }
});

test("typed sites and addresses are tidied, or refused", () => {
  assert.equal(parseSite(" https://WWW.Paper.org:8080/a?b "), "paper.org");
  assert.equal(parseSite("*.bücher.de"), "xn--bcher-kva.de");
  for (const typed of ["", "two words", "__proto__", "123", "1.5", "0x7f", "http://2026/"]) {
    assert.equal(parseSite(typed), null, typed);
  }
  assert.equal(parseSite("192.168.0.2:8080"), "192.168.0.2");
  assert.equal(parseSite("163.com"), "163.com");
  assert.equal(parseBackend("localhost:9000/"), "http://localhost:9000");
  assert.equal(parseBackend(`${REMOTE}/linkwise/?x`), `${REMOTE}/linkwise`);
  for (const typed of ["", "8573", "file:///a", "javascript:alert(1)", "http://me:pw@a.org"]) {
    assert.equal(parseBackend(typed), null);
  }
});

test("a site is shown in its own letters", () => {
  const alphabets = ["abü-é1", "новсти", "日本語の新聞", "ελληνικά", "😀x"];
  const labels = fc
    .constantFrom(...alphabets)
    .chain((letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1 }));
  const property = fc.property(labels, labels, (first, second) => {
    const name = `${first}.${second}.org`;
    assert.equal(readableSite(new URL(`http://${name}`).hostname), name);
  });
  fc.assert(property, SEEDED);
  for (const site of ["[::1]", "xn--99999999.org", "xn--a_b.org"]) {
    assert.equal(readableSite(site), site);
  }
});

test("an export holds every setting but the backend's address and the consent to learn", () => {
  const settings = parseSettings(JSON.parse(fixture("settings-3")));
  const same = Object.keys(defaults).filter((key) =>
    isDeepStrictEqual(settings[key], defaults[key]),
  );
  assert.deepEqual(same, ["version"], "the fixture must change every setting");
  assert.equal(settingsToFile(settings), fixture("lists-3"));
  const { backend, learns } = defaults;
  assert.deepEqual(changed(changeFromFile(fixture("lists-3"))), { ...settings, backend, learns });
});

test("a file sets no address and no consent, and its damaged values change nothing", () => {
  const own = changed({ scope: "chosen" });
  const file = { ...JSON.parse(settingsToFile(own)), backend: REMOTE, learns: true, scope: 7 };
  assert.deepEqual(applyChange(own, changeFromFile(JSON.stringify(file))), own);
  for (const other of ["", "null", "[]", '{"sites": {}}']) {
    assert.equal(changeFromFile(other), null);
  }
});

test("a site that was on for this machine is not imported as on for another", () => {
  const file = settingsToFile(changed({ sites: { "a.org": true } }));
  assert.equal(isSiteOn(changed({ backend: REMOTE }, changeFromFile(file)), "a.org"), false);
});
