"""Makes the pictures in this folder again: python -m docs.images.take_screenshots [PART]

PART is extension, workbench or judging. The links are the real backend's.
The summary and its drawing are made up, and come from loopback.
"""

import io
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.extension.backend import serve
from PIL import Image, ImageDraw, ImageFilter
from tests.browser.harness.chromium import launch
from tests.browser.harness.servers import Sites, serve_app

from linkwise import Linker
from linkwise.evaluation.judging.records import RunLink, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.tasks import Task
from linkwise.text.documents import parse
from linkwise.web.access import Access
from linkwise.web.judging.app import create_app
from linkwise.web.judging.clock import Clock

FOLDER = Path(__file__).parent
EXTRACT = (
    "Jupiter is the fifth planet from the Sun, and more massive than all the other planets put "
    "together. It is a gas giant, made mostly of hydrogen and helium, whose banded clouds hold a "
    "storm wider than Earth."
)


def draw_planet():
    bands = Image.new("RGB", (640, 320))
    colours = ["#b9a283", "#e6d5b8", "#b9774d", "#f1e6d0", "#c08457", "#e0cba8", "#a8906f"]
    for index, colour in enumerate(colours):
        ImageDraw.Draw(bands).rectangle([0, 34 + 36 * index, 640, 320], fill=colour)
    ImageDraw.Draw(bands).ellipse([340, 192, 396, 224], fill="#b3502f")
    disc = Image.new("L", bands.size)
    ImageDraw.Draw(disc).ellipse([195, 38, 445, 282], fill=255)
    sky = Image.new("RGB", bands.size, "#0b1026")
    sky.paste(bands.filter(ImageFilter.GaussianBlur(5)), mask=disc.filter(ImageFilter.BLUR))
    sky.save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def publish_summary(sites, title):
    summary = {
        "type": "standard",
        "description": "Fifth planet from the Sun",
        "extract": EXTRACT,
        "thumbnail": {"source": f"{sites.url}/planet.png", "width": 640, "height": 320},
    }
    sites.files[f"/{title}"] = 200, {}, json.dumps(summary).encode()
    sites.files["/planet.png"] = 200, {"Content-Type": "image/png"}, draw_planet()


def shoot_extension(browser, sites, backend):
    browser.change(
        sites={"example.org": False}, mute=[{"wiki": "enwiki", "title": "United States"}]
    )
    options = browser.open_own("options")
    options.get_by_text("example.org").wait_for()
    options.locator("main").screenshot(path=FOLDER / "options.png", scale="css")

    browser.change(backend=backend)
    tab = browser.open(sites.publish((FOLDER / "story.html").read_text(), host="post.test"))
    tab.settled()
    toolbar = tab.toolbar()
    jupiter = toolbar.get_by_role("button", name=re.compile("^Jupiter"))
    jupiter.wait_for()
    toolbar.locator("#recency:not(:empty)").wait_for()
    toolbar.locator("body").screenshot(path=FOLDER / "toolbar.png")
    # The toolbar lists so well-known a name whether or not it gets a link.
    jupiter.evaluate("button => button.click()")
    tab.popup().card.wait_for_selector("canvas.painted")
    tab.page.screenshot(path=FOLDER / "story.png", animations="disabled")


def shoot(page, name):
    picture = Image.open(io.BytesIO(page.screenshot(scale="css", animations="disabled")))
    picture.convert("RGB").quantize(dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def shoot_workbench(browser, backend):
    browser.change(backend=backend)
    page = browser.open(backend).page
    page.set_viewport_size({"width": 1280, "height": 900})
    page.locator(".senses").wait_for()
    shoot(page, "workbench.png")
    page.emulate_media(color_scheme="dark")
    page.get_by_role("link", name="Topics").click()
    page.locator(".ranking").wait_for()
    shoot(page, "workbench-topics.png")


def shoot_judging(browser, folder):
    """The pool before any judgment: its links, each with the other senses of its phrase."""
    linker = Linker.load("starter")
    text = "\n\n".join(parse((FOLDER / "story.html").read_text(), "html").blocks)
    pool = [
        RunLink(Subject(link.start, link.end, sense.title), True)
        for link in linker.annotate(text, explain=True)
        for sense in link.explanation.senses[:2]
    ]
    store = Store.create(folder / "study.sqlite", linker.knowledge)
    store.add({"probe": text})
    store.pool({"linkwise": {"probe": pool}})
    with serve_app(create_app(store, linker, Access(), dict.fromkeys(Task, 0), Clock())) as url:
        page = browser.open(url).page
        page.set_viewport_size({"width": 1280, "height": 760})
        page.get_by_label("Your name").fill("first judge")
        page.keyboard.press("Enter")
        page.get_by_role("option", name=re.compile(r"^Jupiter\s*,")).first.click()
        page.wait_for_function("() => document.querySelector('.summary img')?.naturalWidth")
        shoot(page, "judging.png")


def main():
    window = {"viewport": {"width": 1040, "height": 650}, "device_scale_factor": 1.5}
    wanted = sys.argv[1:] or ["extension", "workbench", "judging"]
    with Sites() as sites, tempfile.TemporaryDirectory() as home:
        publish_summary(sites, "Jupiter")
        settings = {
            "LINKWISE_HOME": home,
            "LINKWISE_OFFLINE": "0",
            "LINKWISE_SUMMARY_URL": f"{sites.url}/",
            "LINKWISE_PICTURE_HOSTS": sites.url,
        }
        os.environ.update(settings)
        with serve(**settings) as backend, launch(**window) as browser:
            if "extension" in wanted:
                shoot_extension(browser, sites, backend)
            if "workbench" in wanted:
                shoot_workbench(browser, backend)
            if "judging" in wanted:
                shoot_judging(browser, Path(home))


main()
