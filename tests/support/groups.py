"""Groups as they are on disk."""

from host.storage.family import load_family
from host.storage.group import Group


def stored_group():
    """The one that played last."""
    return next(iter(load_family().latest_first), Group())
