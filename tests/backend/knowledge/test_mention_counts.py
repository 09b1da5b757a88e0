"""The compiled count of mentions, against a plain reference."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linkwise.knowledge.build.mentions import _add
from linkwise.knowledge.schema import VIEWS

MENTIONS = st.tuples(st.integers(0, 5), st.integers(0, 3), st.integers(1, 2 ** len(VIEWS) - 1))


@given(st.lists(MENTIONS, min_size=1), st.integers(1, 3))
def test_an_article_counts_once_for_an_anchor_in_each_view(mentions, shards):
    tally = np.zeros((4, len(VIEWS) + 2), np.int32)
    for shard in np.array_split(np.array(sorted(mentions, key=lambda each: each[0])), shards):
        articles, anchors, views = shard.T.copy()
        _add(tally, anchors, articles, views)
    for (anchor, view), count in np.ndenumerate(tally[:, : len(VIEWS)]):
        users = {article for article, used, bits in mentions if used == anchor and bits >> view & 1}
        assert count == len(users)
