"""The one error that leaves this package."""


class AudioError(Exception):
    """A device, model, service or file cannot be used. The message names the cause and the fix, for a player."""


class DamagedModel(AudioError):
    """A model's file is there, and cannot be loaded."""
