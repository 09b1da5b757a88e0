"""What HTML's elements mean for prose, in a page and where Markdown or wikitext use them."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


CODE = _names("code kbd samp tt var math")
NOT_PROSE = CODE | _names(
    """address aside audio button canvas datalist dialog figcaption footer h1 h2 h3 h4 h5 h6 header
    label legend listing map menu nav noscript object option pre rp rt script select style summary
    svg template textarea th time title video"""
)
# All others part the text before them from the text after.
INLINE = CODE | _names(
    """a abbr acronym b bdi bdo big button cite data del dfn em font i img ins label mark nobr
    picture q rb rp rt ruby s script small source span strike strong style sub sup svg time u wbr"""
)
# Their text is part of the sentence, but is a link, a reference or a note already.
NOT_LINKABLE = _names("a cite sub sup")
