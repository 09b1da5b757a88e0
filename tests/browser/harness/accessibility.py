from .servers import REPOSITORY


def violations(page, scope="html"):
    """What axe-core finds wrong in a page, or in a part of it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((REPOSITORY / "node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("async scope => (await axe.run(scope)).violations", scope)
    return [(violation["id"], node["html"]) for violation in found for node in violation["nodes"]]
