"""Wikis in other scripts and languages, and a company's own, as `linkwise build` makes them."""

import random
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from linkwise import Linker
from linkwise.cli import main
from linkwise.knowledge.base import KnowledgeBase
from linkwise.wiki.dump import find_dumps
from linkwise.wiki.summaries import summary_url


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "données de l'équipe"))
    return lambda *arguments: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False
    )


# By language: the titles, a sentence for an article, a text, and the anchors that it should get.
SCRIPTS = {
    "zh": (
        ["北京", "北京大学", "长江", "上海"],
        "他去过{}，也喜欢{}。",
        "她在北京大学读书，后来沿长江到了上海。",
        {"北京大学": "北京大学", "长江": "长江", "上海": "上海"},
    ),
    "ja": (
        ["東京", "京都", "タイ", "ベルリン"],
        "彼は{}と{}へ行った。",
        "このタイトルの本は、ﾍﾞﾙﾘﾝと京都で売られた。",
        {"ﾍﾞﾙﾘﾝ": "ベルリン", "京都": "京都"},
    ),
    "th": (
        ["เชียงใหม่", "ภูเก็ต", "ลาว", "เลย"],
        "เขาไป{}และ{}แล้ว",
        "จากเชียงใหม่ไปภูเก็ตเป็นเวลาวันเดียว",
        {"เชียงใหม่": "เชียงใหม่", "ภูเก็ต": "ภูเก็ต"},
    ),
    "he": (
        ["תל אביב", "חיפה", "ירדן", "אילת"],
        "הוא נסע אל {} וגר ב{}.",
        "מן \u2067תל\u05beאביב\u2069 אל חֵיפָה, ואז באילת.",
        {"תל\u05beאביב": "תל אביב", "חֵיפָה": "חיפה", "באילת": "אילת"},
    ),
    "ar": (
        ["مصر", "بغداد", "نهر النيل", "تونس"],
        "سافر إلى {} و{}.",
        "من مصرف في بَغْدَاد\u200f إلى نهر النيل وتونس.",
        {"بَغْدَاد": "بغداد", "نهر النيل": "نهر النيل", "وتونس": "تونس"},
    ),
}


@pytest.mark.parametrize("language", SCRIPTS)
def test_unspaced_and_right_to_left_text_is_linked(build_wiki, language):
    titles, sentence, text, expected = SCRIPTS[language]
    pages = {
        title: sentence.format(f"[[{titles[place - 1]}]]", f"[[{titles[place - 2]}]]")
        for place, title in enumerate(titles)
    }
    links = Linker(build_wiki(pages, language=language)).annotate(text, threshold=0)
    assert {text[link.start : link.end]: link.title for link in links} == expected


@pytest.mark.slow
def test_a_wiki_without_spaces_trains_and_tells_senses_apart(made_up, write_dump, run):
    """The made-up wiki again, with two ideographs for each word and no space between."""
    words = sorted(set(re.findall(r"[a-z]+", str(made_up.pages).lower())) - {"category"})
    letters = iter(random.Random(1).sample(range(0x4E00, 0x9000), 2 * len(words)))
    spelling = {word: chr(next(letters)) + chr(next(letters)) for word in words}

    def translate(text):
        text = re.sub(r"[A-Za-z]+", lambda word: spelling.get(word[0].lower(), word[0]), text)
        return re.sub(r" (?!\()", "", text).replace(".", "。")

    pages = {translate(title): translate(text) for title, text in made_up.pages.items()}
    assert "Its model is" in run("build", write_dump(pages, language="zh"), "--whole").stdout
    linker = Linker.load()
    for field, sense in [("Astronomy", "planet"), ("Music", "band")]:
        topics = made_up.topics[field][:6]
        text = translate(" ".join(f"It was near {name} often." for name in [*topics, "Mercury"]))
        expected = [translate(title) for title in [*topics, f"Mercury ({sense})"]]
        assert [link.title for link in linker.annotate(text)] == expected


def company_export(base="https://intranet.example/wiki/index.php?title=Acme:Home"):
    """As dumpBackup.php writes it with --full. Only the main namespace heeds a title's case."""
    pages = {
        "Acme:Home": (4, "Welcome."),
        "iDeploy": (0, "The tool iDeploy ships [[billing]] by the [[hr:on-call rota|rota]]."),
        "billing": (0, "The service that [[iDeploy]] ships to [[R&amp;D]] and a [[ghost]]."),
        "Billing": (0, "The team. See [[Project:Home]], [[R&amp;D]] and [[HR:Parental leave]]."),
        "R&amp;D": (0, "The lab that asks [[Billing|the billing team]] about a [[phantom]]."),
        "HR:On-call rota": (3000, "Who answers when [[iDeploy]] fails at night."),
        "HR:Parental leave": (3000, "Tell [[R&amp;D]] early."),
        "HR talk:Parental leave": (3001, "Ask [[billing]]."),
    }
    names = {4: "Acme", 14: "Category", 3000: "HR", 3001: "HR talk"}
    revision = "<revision><timestamp>{}-01-01T00:00:00Z</timestamp><text>{}</text></revision>"
    Path("acme export é.xml").write_text(
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en-GB"><siteinfo>'
        f"<sitename>Acme</sitename><dbname>my_wiki</dbname><base>{base}</base>"
        '<case>first-letter</case><namespaces><namespace key="0" case="case-sensitive"/>'
        + "".join(f'<namespace key="{key}">{name}</namespace>' for key, name in names.items())
        + "</namespaces></siteinfo>"
        + "".join(
            f"<page><title>{title}</title><ns>{namespace}</ns>"
            f"{revision.format(2020, 'A [[draft]].')}{revision.format(2025, text)}</page>"
            for title, (namespace, text) in pages.items()
        )
        + "</mediawiki>",
        "utf-8",
    )
    return "acme export é.xml"


def test_a_companys_export_links_to_its_own_site(run, monkeypatch):
    built = run("build", company_export(), "--namespace", "hr")
    assert "from all of my_wiki" in built.stdout and "too small to train on" in built.stdout
    linker = Linker.load()
    links = linker.annotate("We told R&D that iDeploy tracks parental leave.", threshold=0)
    assert [link.url for link in links] == [
        f"https://intranet.example/wiki/index.php?title={title}"
        for title in ("R%26D", "iDeploy", "HR:Parental_leave")
    ]
    knowledge = linker.knowledge
    assert knowledge.titles(list(range(knowledge.about.topics))) == [
        *("Billing", "HR:On-call rota", "HR:Parental leave", "R&D", "billing", "iDeploy")
    ]
    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    assert summary_url(knowledge.about.article_url) is None


def test_it_says_what_it_leaves_out_and_when_links_go_to_localhost(run):
    export = company_export("http://localhost/index.php/Acme:Home")
    said = run("build", export, "--no-train").stderr
    assert "left out: HR. --namespace" in said and "names http://localhost/index.php/ as" in said
    assert KnowledgeBase.load().find("HR:Parental leave") is None

    built = run("build", export, "--no-train", "--site-url", "https://acme.example")
    assert "localhost" not in built.output
    assert KnowledgeBase.load().url("R&D") == "https://acme.example/index.php/R%26D"
    assert "It has: Acme, HR." in run("build", export, "--namespace", "Sales").stderr


def test_a_dump_that_names_no_site_is_not_taken_for_wikipedia(run):
    page = "<page><title>A</title><revision><text>[[b]]</text></revision></page>"
    Path("bare.xml").write_text(f"<mediawiki>{page}</mediawiki>")
    assert "bare.xml names no site" in run("build", "bare.xml").stderr
    about = KnowledgeBase.load().about
    assert not about.is_wikimedia and "wikipedia" not in repr(about).lower()
    run("build", "bare.xml", "--site-url", "https://cy.wikipedia.org")
    about = KnowledgeBase.load().about
    assert about.is_wikimedia and (about.wiki, about.name) == ("cywiki", "Wikipedia")


def test_a_page_of_any_size_costs_only_itself(build_wiki):
    endless = "ω" * 2_200_000
    built = build_wiki({"A": f"[[b|{endless}]] {{{{", endless: "[[c]]", "D": "An [[otter]]."})
    assert [link.title for link in Linker(built).annotate("An otter.", threshold=0)] == ["Otter"]


@pytest.mark.slow
def test_every_real_dump_builds_or_says_that_it_is_too_small(shared_material, run):
    dumps = find_dumps([shared_material / "dump-formats"])
    results = {dump.name: run("build", dump, "--no-train", "--force") for dump in dumps}
    refused = {name: result.stderr for name, result in results.items() if result.exit_code}
    assert all(f"too little to learn from in {name}" in said for name, said in refused.items())
    assert len(results) - len(refused) >= 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dump", "text", "url", "least_f1"),
    [
        (
            "ltgwiki-articles-whole.xml",
            "Jis dzeivoj Daugpilī.",
            "https://ltg.wikipedia.org/wiki/Daugpi%C4%BCs",
            70,
        ),
        (
            "elwikivoyage-articles.xml.bz2",
            "Το πλοίο φεύγει για τη Χίο.",
            "http://localhost/elwv/index.php/%CE%A7%CE%AF%CE%BF%CF%82",
            60,
        ),
    ],
)
def test_whole_real_wikis_build_train_and_link(shared_material, run, dump, text, url, least_f1):
    built = run("build", shared_material / "dump-formats" / dump).stdout
    assert "from all of" in built and "Its model is" in built
    assert url in [link.url for link in Linker.load().annotate(text)]
    assert float(re.search(r"F1 +([\d.]+)", run("evaluate", "topics").stdout)[1]) >= least_f1
