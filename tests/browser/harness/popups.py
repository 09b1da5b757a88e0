from .accessibility import violations

IS_IN_VIEW = """element => {
    const { left, top, right, bottom } = element.getBoundingClientRect(), view = visualViewport;
    return left >= view.offsetLeft && right <= view.offsetLeft + view.width
        && top >= view.offsetTop && bottom <= view.offsetTop + view.height;
}"""


def popup_violations(tab):
    """Lets axe-core into the closed shadow root, once the popup has faded in."""
    tab.page.evaluate("""async () => {
        Object.defineProperty(popupRoot.host, "shadowRoot", { value: popupRoot });
        await Promise.all(popupRoot.getAnimations().map(({ finished }) => finished));
    }""")
    return violations(tab.page, "body, linkwise-popup")


def move_link(tab, title, across, down):
    """Shifts the story, so that a link is this share of the way across and down the window."""
    story = tab.page.locator("main")
    story.evaluate("main => main.style.cssText = 'position: fixed; inset: 0; width: 640px'")
    story.evaluate(
        """({ style }, [{ x, y, width, height }, across, down]) => {
            style.left = `${across * (innerWidth - width) - x}px`;
            style.top = `${down * (innerHeight - height) - y}px`;
        }""",
        [tab.link(title).bounding_box(), across, down],
    )
