"""The exceptions that users are meant to see."""


class LinkwiseError(Exception):
    """A fault in the input or the set-up. Its message names the cause and, if known, the cure."""


class FileError(LinkwiseError):
    """The fault is in a stored file, and so not in the request that came upon it."""
