"""The exceptions that users are meant to see."""


class LinkwiseError(Exception):
    """A fault in the input or the set-up. Its message names the cause and, if known, the cure."""


class FileError(LinkwiseError):
    """The fault is in a stored file, and so not in the request that came upon it."""


def wrong_type(name: str, expected: str, value: object) -> LinkwiseError:
    # Only the type is named, since the value may be what someone reads.
    found = "None" if value is None else type(value).__name__
    cure = " Decode it first." if isinstance(value, bytes | bytearray) else ""
    return LinkwiseError(f"Expected {name} to be {expected}, not {found}.{cure}")
