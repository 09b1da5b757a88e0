"""What the knowledge base knows of one topic."""

from linkwise.api.exploring.categories import ranked_categories
from linkwise.api.exploring.results import AnchorText, RelatedTopic, TopicProfile, articles
from linkwise.api.related import most_related
from linkwise.arrays.ragged import top
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.schema import ANY


def profile(knowledge: KnowledgeBase, title: str, limit: int) -> TopicProfile:
    topic = knowledge.require(title)
    title = knowledge.title(topic)
    related, relatedness = most_related(knowledge.statistics, topic, limit)
    return TopicProfile(
        title,
        knowledge.url(title),
        len(knowledge.in_links(topic)),
        ranked_categories(knowledge, topic)[:limit],
        _anchors(knowledge, topic, limit),
        [
            RelatedTopic(article.title, article.url, round(value, 4))
            for article, value in zip(
                articles(knowledge, related), relatedness.tolist(), strict=True
            )
        ],
    )


def _anchors(knowledge: KnowledgeBase, topic: int, limit: int) -> list[AnchorText]:
    # Senses are stored by anchor. One pass over an array is quick enough to need no second index.
    arrays = knowledge.statistics.arrays
    senses = (arrays.sense_topics == topic).nonzero()[0]
    senses = senses[top(arrays.sense_counts[senses, ANY], limit)]
    anchors = arrays.sense_offsets.searchsorted(senses, "right") - 1
    links = arrays.sense_counts[senses, ANY].tolist()
    return list(map(AnchorText, knowledge.phrases(anchors.tolist()), links))
