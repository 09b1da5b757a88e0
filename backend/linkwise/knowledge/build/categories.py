"""Stage 6: find the root of the category tree, and how deep each category and topic lies."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, shortest_path

from linkwise.arrays.kernel import Ints
from linkwise.knowledge.build.staging import Staging
from linkwise.wiki.site import CATEGORY

ROOT_VOTERS = 300


def measure_depths(staging: Staging) -> None:
    """Make `categories`, `topic_categories` and `depths`, which is empty if there is no tree."""
    staging.execute(
        f"""
        CREATE TABLE filings AS SELECT DISTINCT page, category FROM raw_categories
        SEMI JOIN (FROM pages WHERE redirect IS NULL) USING (page);

        CREATE TABLE categories AS SELECT (row_number() OVER (ORDER BY title) - 1)::INT AS id, title
        FROM (SELECT category AS title FROM filings
              UNION SELECT title FROM pages WHERE namespace = {CATEGORY});

        CREATE TABLE topic_categories AS SELECT topics.id AS topic, categories.id AS category
        FROM filings JOIN topics USING (page)
        JOIN categories ON categories.title = filings.category;
        """
    )
    edges = staging.execute(
        f"""SELECT child.id AS child, parent.id AS parent FROM filings JOIN pages USING (page)
        JOIN categories AS child ON child.title = pages.title
        JOIN categories AS parent ON parent.title = category WHERE namespace = {CATEGORY}"""
    ).fetchnumpy()
    voters = staging.execute(
        f"SELECT category FROM topic_categories ORDER BY hash(topic, category) LIMIT {ROOT_VOTERS}"
    ).fetchnumpy()["category"]
    staging.register("found", _depths(edges["child"], edges["parent"], voters))
    staging.execute(
        "CREATE TABLE depths AS SELECT category::INT AS category, depth::INT AS depth FROM found"
    )


def _depths(children: Ints, parents: Ints, voters: Ints) -> dict[str, Ints]:
    """The root is the ancestor of the most articles' categories, and must be that of half."""
    no_tree: dict[str, Ints] = {"category": np.empty(0, int), "depth": np.empty(0, int)}
    if not len(children) or not len(voters):
        return no_tree
    size = max(children.max(), parents.max(), voters.max()) + 1
    upward = csr_array((np.ones(len(children)), (children, parents)), shape=(size, size))
    votes = np.zeros(size)
    for voter in voters:
        votes[breadth_first_order(upward, voter, return_predecessors=False)] += 1
    has_no_parent = np.bincount(children, minlength=size) == 0
    root = np.argmax(votes + has_no_parent / 2)
    if votes[root] < len(voters) / 2:
        return no_tree
    distances = shortest_path(upward.T, unweighted=True, indices=root)
    reached = np.flatnonzero(np.isfinite(distances))
    return {"category": reached, "depth": distances[reached].astype(int)}
