"""`linkwise build WIKI`, against a mirror on loopback that misbehaves on request."""

import bz2
import hashlib
import shutil
import threading
from collections import defaultdict, namedtuple
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build import parse
from linkwise.knowledge.locations import chosen
from linkwise.wiki import download, exports, wikimedia

WIKI = "madeupwiki"
THIS_MONTH, LAST_MONTH, *_ = exports.recent_months(datetime.now(UTC).date())
PAGE_RANGES = ["p1p8", "p9p99", "p100p999"]  # as text, the last sorts first
FIRST, SECOND, THIRD = NAMES = [f"{WIKI}-{LAST_MONTH}-{pages}.xml.bz2" for pages in PAGE_RANGES]

Request = namedtuple("Request", "method name headers")


class Mirror(ThreadingHTTPServer):
    """Serves `files`. Each GET of a name uses up one of `faults[name]`, which changes the reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), MirrorHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/wikimedia"
        self.files = {}
        self.faults = defaultdict(list)
        self.requests = []
        self.ignores_range = False

    @staticmethod
    def path(name, month=LAST_MONTH):
        return f"/wikimedia/other/mediawiki_content_current/{WIKI}/{month}/xml/bzip2/{name}"

    def publish(self, files, month=LAST_MONTH):
        sums = "".join(
            f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files)
        )
        for name, data in {**files, "SHA256SUMS": sums.encode()}.items():
            self.files[self.path(name, month)] = data

    def ranges(self, name):
        """The Range header of each GET of a file."""
        return [asked.headers["Range"] for asked in self.requests if asked[:2] == ("GET", name)]

    def downloads(self):
        return [name for method, name, _ in self.requests if method == "GET" and ".xml" in name]


class MirrorHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror, name = self.server, self.path.rpartition("/")[2]
        mirror.requests.append(Request(self.command, name, self.headers))
        status, body = (200, mirror.files[self.path]) if self.path in mirror.files else (404, b"")
        headers = {}
        if self.headers["Range"] and not mirror.ignores_range:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            status, body = 206, body[start:]
        headers["Content-Length"] = len(body)
        if self.command == "GET" and mirror.faults[name]:
            status, headers, body = mirror.faults[name].pop(0)(status, headers, body)
        with suppress(ConnectionError):  # the client may have had enough
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


def drop_after(count):
    return lambda status, headers, body: (status, headers, body[:count])


def answer(status, headers=None):
    return lambda *_: (status, headers or {}, b"")


def corrupt(status, headers, body):
    return status, headers, body[:-1] + bytes([body[-1] ^ 1])


@pytest.fixture(scope="module")
def parts(made_up, write_dump):
    pages = list(made_up.pages.items())
    return {
        name: bz2.compress(write_dump(dict(pages[start::3])).read_bytes())
        for start, name in enumerate(NAMES)
    }


@pytest.fixture(autouse=True)
def mirror(parts, tmp_path, monkeypatch):
    with Mirror() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        server.publish(parts)
        monkeypatch.setenv("LINKWISE_MIRROR", server.url)
        monkeypatch.setenv("LINKWISE_OFFLINE", "0")
        monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    seconds = []
    monkeypatch.setattr(download, "sleep", seconds.append)
    return seconds


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "home" / "downloads" / WIKI / str(LAST_MONTH)


@pytest.fixture
def build(run):
    return lambda *arguments: run("build", *arguments, "--workers", 1, "--no-train")


@pytest.fixture
def fetch(build, monkeypatch):
    """The command without the build, which is slow."""

    def only_fetch(dumps, *_):
        list(dumps.in_turn(dumps.paths))
        return []

    monkeypatch.setattr("linkwise.cli.build.dumps._site_of", lambda *_: None)
    monkeypatch.setattr("linkwise.cli.build.dumps.build_and_train", only_fetch)
    return lambda *options: build(WIKI, *options)


def dumps_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.xml*")}


def error_of(result):
    assert result.exit_code != 0
    return result.stderr.rpartition("Error: ")[2]


def test_a_name_is_downloaded_through_faults_and_built(
    build, mirror, folder, parts, knowledge, monkeypatch
):
    monkeypatch.setenv("LINKWISE_CONTACT", "reader@example.org")
    mirror.faults[FIRST] = [drop_after(100)]
    mirror.faults[SECOND] = [answer(429)]
    mirror.faults[THIRD] = [corrupt]
    result = build(WIKI)
    assert f"{WIKI} of {LAST_MONTH}: 3 of 3 files" in result.stderr
    assert f"To download: {sum(map(len, parts.values())) / 1000:.1f} kB" in result.stderr
    assert "To store" in result.stderr and "Downloading" in result.stderr
    assert dumps_in(folder) == parts
    about = KnowledgeBase(chosen(None)).about
    assert (about.is_partial, about.topics) == (False, knowledge.about.topics)
    [agent] = {asked.headers["User-Agent"] for asked in mirror.requests}
    assert agent.startswith("Linkwise/") and "(reader@example.org)" in agent
    assert "will have no Wikidata ids" in result.stderr


@pytest.mark.parametrize("root", ["/wikimedia", "/wikimedia/dumps"])
def test_page_props_are_taken_too(build, mirror, folder, page_props, root):
    path = f"{root}/{WIKI}/latest/{WIKI}-latest-page_props.sql.gz"
    for wikidata in ("Q638", "Q1234567"):
        mirror.files[path] = page_props(("Music", "wikibase_item", wikidata))
        build(WIKI)
        built = KnowledgeBase.load()
        assert built.page_facts([built.require("Music")])[0].wikidata == wikidata
    assert len(list(folder.glob("*page_props*"))) == 1


@pytest.mark.parametrize("fault", [answer(403), corrupt], ids=["refused", "damaged"])
def test_a_build_goes_on_without_page_props(build, mirror, page_props, fault):
    name = f"{WIKI}-latest-page_props.sql.gz"
    mirror.files[f"/wikimedia/{WIKI}/latest/{name}"] = page_props(("Music", "disambiguation", ""))
    mirror.faults[name] = [fault] * 9
    result = build(WIKI)
    assert "goes on without Wikidata ids" in result.stderr and "Built " in result.stdout


def test_a_file_is_parsed_while_the_next_one_arrives(build, mirror, monkeypatch):
    asked, parsed, waits = threading.Event(), threading.Event(), []
    parse_batch = parse.parse_batch

    def parse_once_asked(*given):
        waits.append(asked.wait(30))
        parsed.set()
        return parse_batch(*given)

    def reply_once_parsed(*reply):
        asked.set()
        waits.append(parsed.wait(30))
        return reply

    monkeypatch.setattr(parse, "parse_batch", parse_once_asked)
    mirror.faults[SECOND] = [reply_once_parsed]
    assert build(WIKI).exit_code == 0 and all(waits)


def test_where_room_is_short_parsed_files_go_and_are_not_fetched_again(
    build, mirror, folder, knowledge, monkeypatch
):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with monkeypatch.context() as patch:
        patch.setattr("linkwise.knowledge.build.store.store", interrupt)
        assert "each file is deleted once" in build(WIKI, "--no-disk-check").stderr
    assert dumps_in(folder) == {}
    build(WIKI, "--no-disk-check")
    assert mirror.downloads() == NAMES
    assert KnowledgeBase.load().about.topics == knowledge.about.topics


def test_part_of_a_wiki_replaces_neither_the_whole_nor_its_download(build, mirror, folder, parts):
    build(WIKI)
    renamed = {name.replace(str(LAST_MONTH), str(THIS_MONTH)): parts[name] for name in parts}
    mirror.publish(renamed, THIS_MONTH)
    assert f"holds all of {WIKI}" in error_of(build(WIKI, "--parts", 1))
    assert mirror.downloads() == NAMES
    assert "from part of" in build(WIKI, "--parts", 1, "--force").stdout
    assert dumps_in(folder) == parts


def test_parts_takes_the_first_files_by_number_and_makes_the_build_partial(build, mirror):
    build(WIKI, "--parts", 2)
    assert mirror.downloads() == [FIRST, SECOND]
    about = KnowledgeBase(chosen(None)).about
    assert (about.is_partial, about.sources) == (True, [FIRST, SECOND])


def test_more_parts_than_there_are_is_the_whole_wiki(build):
    assert f"from all of {WIKI}" in build(WIKI, "--parts", 9).stdout


def test_the_newest_month_is_taken_once_all_of_it_is_there(fetch, mirror):
    name = f"{WIKI}-{THIS_MONTH}-p1p9.xml.bz2"
    mirror.publish({name: b"new"}, THIS_MONTH)
    for missing in (name, "SHA256SUMS"):
        data = mirror.files.pop(mirror.path(missing, THIS_MONTH))
        assert f"of {LAST_MONTH}:" in fetch().stderr
        mirror.files[mirror.path(missing, THIS_MONTH)] = data
    assert f"of {THIS_MONTH}:" in fetch().stderr


def test_the_mirror_option_wins_over_the_setting(fetch, mirror, monkeypatch):
    monkeypatch.setenv("LINKWISE_MIRROR", f"{mirror.url}/empty")
    assert f"{mirror.url}/empty/other/" in error_of(fetch())
    assert fetch("--mirror", f"{mirror.url}/").exit_code == 0


def test_a_mirror_that_is_no_address_fails_at_once(fetch, pauses):
    assert "http://" in error_of(fetch("--mirror", "/no/address"))
    assert pauses == []


def test_redirects_are_followed(fetch, mirror, folder, parts):
    mirror.files["/moved"] = parts[FIRST]
    mirror.faults[FIRST] = [drop_after(100), answer(302, {"Location": "/moved"})]
    fetch()
    assert mirror.ranges("moved") == ["bytes=100-"]
    assert dumps_in(folder) == parts


def test_dropped_connections_are_resumed_for_as_long_as_bytes_arrive(fetch, mirror, folder, parts):
    drops = 2 * download.MAX_FAILURES
    mirror.faults[FIRST] = [drop_after(10)] * drops
    fetch()
    assert mirror.ranges(FIRST) == [None, *(f"bytes={10 * (n + 1)}-" for n in range(drops))]
    assert dumps_in(folder) == parts


def test_a_reply_of_no_stated_length_that_ends_early_is_resumed(fetch, mirror, folder, parts):
    mirror.faults[FIRST] = [lambda status, _, body: (status, {}, body[:100])]
    fetch()
    assert mirror.ranges(FIRST) == [None, "bytes=100-"]
    assert dumps_in(folder) == parts


def test_a_host_may_ignore_range(fetch, mirror, folder, parts):
    mirror.ignores_range = True
    mirror.faults[FIRST] = [drop_after(200), drop_after(100)]
    fetch()
    assert mirror.ranges(FIRST) == [None, "bytes=200-", "bytes=200-"]
    assert dumps_in(folder) == parts


def test_a_host_that_ignores_range_and_always_drops_is_given_up(fetch, mirror):
    mirror.ignores_range = True
    mirror.faults[FIRST] = [drop_after(100)] * 99
    assert FIRST in error_of(fetch())
    assert len(mirror.ranges(FIRST)) == download.MAX_FAILURES


def test_the_next_run_goes_on_where_a_failed_one_stopped(fetch, mirror, folder, parts, pauses):
    mirror.faults[SECOND] = [drop_after(100), *[answer(503)] * (download.MAX_FAILURES - 1)]
    assert "503" in error_of(fetch())
    assert pauses == [1, 2, 4, 8, 16, 32, 64, 128, 256]
    assert dumps_in(folder) == {FIRST: parts[FIRST], f"{SECOND}.part": parts[SECOND][:100]}
    mirror.requests.clear()
    fetch()
    assert (mirror.downloads(), mirror.ranges(SECOND)) == ([SECOND, THIRD], ["bytes=100-"])
    assert dumps_in(folder) == parts


def test_a_run_that_stopped_just_before_verifying_fetches_nothing(fetch, mirror, folder, parts):
    folder.mkdir(parents=True)
    (folder / f"{FIRST}.part").write_bytes(parts[FIRST])
    assert "To download: 0 bytes" in fetch("--parts", 1).stderr
    assert (mirror.downloads(), dumps_in(folder)) == ([], {FIRST: parts[FIRST]})


@pytest.mark.parametrize("name", ["SHA256SUMS", FIRST], ids=["list", "dump"])
@pytest.mark.parametrize(("asked", "pause"), [("120", 120), ("soon", 1)])
def test_a_429_is_waited_out(fetch, mirror, pauses, name, asked, pause):
    mirror.faults[name] = [answer(429, {"Retry-After": asked})]
    result = fetch()
    assert (result.exit_code, pauses) == (0, [pause])
    assert f"429 Too Many Requests. Trying again in {pause} s." in result.stderr


def test_retry_after_may_be_a_date(fetch, mirror, pauses, monkeypatch):
    now = datetime(2030, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(wikimedia, "time", SimpleNamespace(time=now.timestamp))
    later = format_datetime(now + timedelta(seconds=90), usegmt=True)
    mirror.faults[FIRST] = [answer(429, {"Retry-After": later})]
    fetch()
    assert pauses == [90]


@pytest.mark.parametrize(("status", "headers"), [(403, {}), (429, {"Retry-After": "86400"})])
def test_a_lasting_refusal_is_not_retried(fetch, mirror, pauses, status, headers):
    mirror.faults[FIRST] = [answer(status, headers)]
    assert f"{FIRST}: the host answered {status}" in error_of(fetch())
    assert pauses == []


def test_a_file_that_is_always_corrupt_is_refused_by_name(build, mirror, folder, parts):
    mirror.faults[SECOND] = [corrupt] * 99
    assert f"{SECOND} did not match its checksum" in error_of(build(WIKI))
    assert dumps_in(folder) == {FIRST: parts[FIRST]}
    assert chosen(None) is None


def test_a_reply_that_is_too_long_is_cut_off(fetch, mirror, folder, parts, monkeypatch):
    sizes, digest_of = [], download.digest_of
    monkeypatch.setattr(
        download, "digest_of", lambda path: sizes.append(path.stat().st_size) or digest_of(path)
    )
    mirror.faults[FIRST] = [lambda *_: (200, {}, bytes(4_000_000))]
    fetch()
    assert max(sizes) < 1_000_000
    assert dumps_in(folder) == parts


@pytest.mark.parametrize("name", [SECOND, f"{SECOND}.part"], ids=["finished", "unfinished"])
def test_a_download_that_was_damaged_on_disk_is_replaced(fetch, folder, parts, name):
    folder.mkdir(parents=True)
    (folder / name).write_bytes(b"damaged")
    assert "Fetching it again" in fetch().stderr
    assert dumps_in(folder) == parts


@pytest.mark.parametrize("prefix", ["../", "..\\", "{tmp_path}/", "C:", "%2e%2e%2f", "sub/"])
def test_a_listed_name_cannot_lead_out_of_the_folder(fetch, mirror, tmp_path, prefix):
    mirror.publish({prefix.format(tmp_path=tmp_path) + FIRST: b"data"})
    assert "not the name of an export's file" in error_of(fetch())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("damage", [lambda _: b"", lambda _: b"<html>Hi", lambda sums: sums[1:]])
def test_a_damaged_list_is_refused(fetch, mirror, damage):
    path = mirror.path("SHA256SUMS")
    mirror.files[path] = damage(mirror.files[path])
    assert "SHA256SUMS is damaged" in error_of(fetch())


def test_other_listed_files_are_skipped_and_a_single_page_is_not(fetch, mirror):
    single = f"{WIKI}-{LAST_MONTH}-p9r70r70.xml.bz2"
    mirror.publish({"_SUCCESS": b"", FIRST: b"1", single: b"2", THIRD: b"3"})
    fetch()
    assert mirror.downloads() == [FIRST, single, THIRD]


def test_a_full_disk_stops_it_before_the_download(fetch, mirror, parts, monkeypatch):
    free = 2 * sum(map(len, parts.values()))  # enough to download, but not to build
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert f"{free / 1000:.1f} kB free" in error_of(fetch())
    assert mirror.downloads() == []
    assert fetch("--no-disk-check").exit_code == 0


def test_two_builds_do_not_write_to_one_download(fetch, mirror, folder):
    folder.mkdir(parents=True)
    with FileLock(folder / ".lock"):
        assert "Another build" in error_of(fetch())
    assert mirror.downloads() == []


def test_only_older_months_are_deleted_and_only_after_a_build(build, folder):
    older = folder.with_name("2020-01-01")
    others = [folder.with_name("2999-01-01"), folder.with_name("1-mine")]
    others.append(folder.parents[1] / "otherwiki" / older.name)
    for each in (older, *others):
        each.mkdir(parents=True)
    Path("notes.txt").write_text("Not a knowledge base.")
    assert "notes.txt" in error_of(build(WIKI, "--kb", "notes.txt"))
    assert older.exists()
    assert f"Deleted the older download {older}" in build(WIKI).stdout
    assert not older.exists()
    assert all(each.exists() for each in (folder, *others))


def test_offline_nothing_is_asked_and_a_kept_download_still_builds(
    build, mirror, folder, monkeypatch
):
    build(WIKI)
    mirror.requests.clear()
    monkeypatch.setenv("LINKWISE_OFFLINE", "1")
    assert "LINKWISE_OFFLINE" in error_of(build(WIKI))
    result = build(folder)
    assert "Checking files" in result.stderr and "Built " in result.stdout
    assert mirror.requests == []


def test_a_dump_on_disk_with_a_wrong_checksum_is_refused_by_name(build, folder, parts):
    build(WIKI)
    (folder / SECOND).write_bytes(parts[THIRD])
    assert f"{SECOND} does not match its checksum" in error_of(build(folder))


@pytest.mark.parametrize(
    "sources",
    [[f"{WIKI}.xml"], [f"./{WIKI}"], [f"{WIKI}/"], ["dumps"], [WIKI, "dewiki"]],
    ids=" ".join,
)
def test_a_mistyped_file_is_not_a_download(build, mirror, sources):
    assert "There is no file or folder" in error_of(build(*sources))
    assert mirror.requests == []


def test_a_folder_wins_over_a_wiki_of_its_name(build, mirror):
    Path(WIKI).mkdir()
    assert "holds no .xml" in error_of(build(WIKI))
    assert "--parts needs a wiki's name" in error_of(build(WIKI, "--parts", 1))
    assert mirror.requests == []


def test_an_unknown_wiki_is_named(build):
    error = error_of(build("unknownwiki"))
    assert "no file or folder unknownwiki" in error and "no complete export" in error
