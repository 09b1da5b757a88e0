"""Text that XML can hold."""

import re

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """One character for one, so that offsets hold."""
    return _NOT_IN_XML.sub("\ufffd", text)
