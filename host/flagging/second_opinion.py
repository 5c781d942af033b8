"""How the opinion of a language model that has passed the audition joins the offline verdict."""

from host.flagging.kinds import Thorn


def combined(offline: Thorn | None, opinion: Thorn | None) -> Thorn | None:
    """The model decides. Where it only has a doubt, or a flag must be beyond doubt, the classifier is heard too."""
    if opinion is None or offline is None:
        return opinion
    if not opinion.clear:
        return offline
    return Thorn(offline.kind if offline.clear else opinion.kind, clear=True, plain=offline.clear)


def is_sure(offline: Thorn | None) -> bool:
    """That it is kind, or that it is not."""
    return offline is None or offline.plain
