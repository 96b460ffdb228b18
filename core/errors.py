"""Errors whose message is written for the user. Anything else that is raised is a bug."""


class SwaplensError(Exception):
    """Base of every error that swaplens raises on purpose."""


class InputError(SwaplensError, ValueError):
    """A file, text or option cannot be used. The message names the cause."""


class ModelUnavailable(SwaplensError):
    """A model cannot be found, downloaded or loaded."""


class NotMeasured(SwaplensError):
    """A result is neither stored nor cached, and the caller asked for no live work."""
