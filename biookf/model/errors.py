"""Failures a user can act on. Each message names the file or value, the cause and the remedy."""


class BokfError(Exception):
    """An operation could not be done, and changed nothing."""


class NotFound(BokfError):
    """A bundle, node, claim, source or revision does not exist."""


class Conflict(BokfError):
    """A change would overwrite something that its author has not seen."""


class InvalidInput(BokfError):
    """A file or argument cannot be read as what it should be."""
