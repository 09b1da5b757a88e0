"""Makes the pictures in this folder again: python -m docs.images.take_screenshots [PART]

PART is extension, workbench or judging. The links are the real backend's.
The summary and its drawing are made up, and come from loopback.
"""

import io
import json
import os
import random
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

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
TITLE = "Europa (moon)"
EXTRACT = (
    "Europa is the smallest of the four large moons of Jupiter. Its crust of ice is crossed by "
    "long cracks, and is thought to float on a salty ocean, which makes it one of the likeliest "
    "places to look for life beyond Earth."
)


def draw_moon():
    size, chance = (640, 280), random.Random(1610)
    ice = Image.new("RGB", size, "#e4dccb")
    for _ in range(40):
        x, y = chance.randrange(100, 540), chance.randrange(-80, 360)
        radius, start = chance.randrange(90, 260), chance.randrange(360)
        box = [x - radius, y - radius, x + radius, y + radius]
        ImageDraw.Draw(ice).arc(box, start, start + 120, "#a8714b", chance.randrange(1, 4))
    disc = Image.new("L", size)
    ImageDraw.Draw(disc).ellipse([205, 25, 435, 255], fill=255)
    sky = Image.new("RGB", size, "#0b1026")
    sky.paste(ice.filter(ImageFilter.GaussianBlur(1)), mask=disc.filter(ImageFilter.SMOOTH))
    sky.save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def publish_summary(sites):
    summary = {
        "type": "standard",
        "description": "Moon of Jupiter",
        "extract": EXTRACT,
        "thumbnail": {"source": f"{sites.url}/moon.png", "width": 640, "height": 280},
    }
    sites.files[f"/{quote(TITLE.replace(' ', '_'))}"] = 200, {}, json.dumps(summary).encode()
    sites.files["/moon.png"] = 200, {"Content-Type": "image/png"}, draw_moon()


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
    toolbar.get_by_role("button", name=TITLE).wait_for()
    toolbar.locator("#recency:not(:empty)").wait_for()
    toolbar.locator("body").screenshot(path=FOLDER / "toolbar.png")
    tab.link(TITLE).click()
    tab.popup().card.wait_for_selector("canvas.painted")
    tab.page.evaluate("Promise.all(popupRoot.getAnimations().map(({ finished }) => finished))")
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
        page.get_by_role("option", name=TITLE).first.click()
        page.wait_for_function("() => document.querySelector('.summary img')?.naturalWidth")
        shoot(page, "judging.png")


def main():
    window = {"viewport": {"width": 1040, "height": 690}, "device_scale_factor": 1.5}
    wanted = sys.argv[1:] or ["extension", "workbench", "judging"]
    with Sites() as sites, tempfile.TemporaryDirectory() as home:
        publish_summary(sites)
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
