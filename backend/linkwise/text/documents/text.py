"""Plain text is one block, exactly as given."""

from linkwise.text.documents.document import Document
from linkwise.text.documents.prose import Block, Piece


def read(source: str) -> Document:
    return Document(source, "text", [Block(source, [Piece(0, 0, len(source))])])
