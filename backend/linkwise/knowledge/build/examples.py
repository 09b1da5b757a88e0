"""Stage 7: set aside some whole articles, to train and to evaluate on."""

import json
from collections.abc import Iterator

from linkwise.knowledge.build.shards import Shards
from linkwise.knowledge.build.staging import Staging, rows
from linkwise.wiki.articles import Kind

# The condition, the order of preference and the number, for each genre. The first that takes an
# article keeps it. "short" is the paper's choice for news: story-sized, and densely linked.
GENRES = {
    "long": (f"kind = {Kind.ARTICLE} AND links >= 50", "checksum", 1000),
    "short": (
        f"kind = {Kind.ARTICLE} AND links >= 3 AND words <= 600 AND items * 4 <= links",
        "words < 200, links / words DESC",
        1500,
    ),
    "digest": (f"kind = {Kind.DIGEST} AND links >= 3", "checksum", 1500),
}


def example_articles(staging: Staging, shards: Shards) -> Iterator[tuple[int, str, str, str]]:
    """Rows of the `articles` table."""
    staging.execute("CREATE TABLE chosen (id INT, page BIGINT, genre TEXT)")
    for genre, (condition, order, count) in GENRES.items():
        staging.execute(
            f"""INSERT INTO chosen SELECT id, page, '{genre}'
            FROM topics JOIN (SELECT * EXCLUDE (kind, title) FROM articles) USING (page)
            ANTI JOIN chosen USING (id) WHERE {condition} ORDER BY {order}, id LIMIT {count}"""
        )
    texts: dict[int, bytes] = {}
    for topic, page, genre, links in rows(
        staging,
        """SELECT id, page, genre, list([start, stop, topic] ORDER BY start, stop, topic)
        FROM chosen JOIN links ON article = id GROUP BY ALL ORDER BY page""",
    ):
        if page not in texts:
            texts = shards.prose_with(page)
        yield topic, genre, texts[page].decode(), json.dumps(links, separators=(",", ":"))
