"""The graph of topics as SVG and as GraphML."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from linkwise.api.topics.layout import FONT_SIZE, Canvas, label, label_width
from linkwise.api.topics.results import Relation, Topic
from linkwise.text.xml import xml_safe

MARGIN = 20
LARGEST_DOT = 14
BOLD_TOPICS = 3
PAPER, INK, DOT, LINE = "#ffffff", "#202122", "#3366cc", "#8fa3c4"

NODE_KEYS = {
    "label": "string",
    "url": "string",
    "score": "double",
    "mentions": "int",
    "x": "double",
    "y": "double",
}


def svg(topics: list[Topic], relations: list[Relation]) -> str:
    """Styled by attributes alone, so that it shows under a strict Content-Security-Policy."""
    points = _pixels(topics)
    xs = [
        x + side * label_width(topic.title) / 2
        for topic, (x, _) in zip(topics, points, strict=True)
        for side in (-1, 1)
    ] or [0]
    ys = [y for _, y in points] or [0]
    left, top = min(xs) - MARGIN, min(ys) - LARGEST_DOT - MARGIN
    width, height = max(xs) + MARGIN - left, max(ys) + LARGEST_DOT + FONT_SIZE + MARGIN - top

    root = Element("svg", xmlns="http://www.w3.org/2000/svg")
    box = " ".join(f"{number:.0f}" for number in (left, top, width, height))
    root.attrib |= {"viewBox": box, "width": f"{width:.0f}", "height": f"{height:.0f}"}
    _add(root, "title", "The main topics of a document, and their relations")
    _add(root, "rect", x=left, y=top, width=width, height=height, fill=PAPER)
    lines = _add(root, "g", stroke=LINE, stroke_opacity=0.7)
    for relation in relations:
        (x1, y1), (x2, y2) = points[relation.source], points[relation.target]
        thickness = 0.5 + 3 * relation.relatedness**2
        _add(lines, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_width=thickness)
    dots = _add(root, "g", font_family="sans-serif", font_size=FONT_SIZE, text_anchor="middle")
    for rank, (topic, point) in enumerate(zip(topics, points, strict=True)):
        _draw(dots, topic, point, topic.score / (topics[0].score or 1), rank < BOLD_TOPICS)
    return _written(root)


def graphml(topics: list[Topic], relations: list[Relation]) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, keys in (("node", NODE_KEYS), ("edge", {"weight": "double"})):
        for name, kind in keys.items():
            SubElement(
                root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind}
            )
    body = _add(root, "graph", id="topics", edgedefault="undirected")
    for place, (topic, (x, y)) in enumerate(zip(topics, _pixels(topics), strict=True)):
        node = _add(body, "node", id=f"n{place}")
        values = (topic.title, topic.url, topic.score, topic.mentions, round(x), round(y))
        for name, value in zip(NODE_KEYS, values, strict=True):
            _add(node, "data", str(value), key=name)
    for relation in relations:
        edge = _add(body, "edge", source=f"n{relation.source}", target=f"n{relation.target}")
        _add(edge, "data", str(relation.relatedness), key="weight")
    return _written(root)


def _draw(
    parent: Element, topic: Topic, point: tuple[float, float], size: float, is_bold: bool
) -> None:
    (x, y), radius = point, 3 + (LARGEST_DOT - 3) * size**0.5
    link = _add(parent, "a", href=topic.url)
    _add(link, "title", topic.title)
    _add(link, "circle", cx=x, cy=y, r=radius, fill=DOT, stroke=PAPER, stroke_width=2)
    _add(
        link,
        "text",
        label(topic.title),
        x=x,
        y=y + radius + FONT_SIZE,
        fill=INK,
        font_weight="bold" if is_bold else "normal",
        # A halo, for where a line passes behind.
        stroke=PAPER,
        stroke_width=4,
        stroke_linejoin="round",
        paint_order="stroke",
    )


def _pixels(topics: list[Topic]) -> list[tuple[float, float]]:
    canvas = Canvas.fitting(len(topics))
    return [(topic.x * canvas.width, topic.y * canvas.height) for topic in topics]


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    element = SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    return element


def _written(root: Element) -> str:
    indent(root)
    return xml_safe(tostring(root, "unicode")) + "\n"
