"""Where things are stored: the platform's usual folders, or all under PARTYHOST_HOME. Nothing is created here."""

import os
from pathlib import Path

import platformdirs

APP = "partyhost"
PRINTOUTS = ("keepsakes", "rules")
KEEPSAKE_SIGNATURE = '<meta name="generator" content="partyhost">'  # tells our pages from others in that folder
PACK_SIGNATURE = "# Saved by partyhost. Delete this line, and `partyhost forget` will leave this pack alone."


def data_folder() -> Path:
    return chosen_home() or platformdirs.user_data_path(APP, appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def keepsakes_folder() -> Path:
    return data_folder() / "keepsakes"


def packs_folder() -> Path:
    return data_folder() / "packs"


def voice_folder() -> Path:
    return data_folder() / "partyhost-voice"


def cards_path() -> Path:
    return data_folder() / "partyhost-cards.html"


def documents_folder() -> Path | None:
    folder = platformdirs.user_documents_path()
    return folder if folder.is_dir() and folder != Path.home() else None


def printout_path(kind: str) -> Path:
    """Somebody has asked for it, and must be able to find it."""
    return (chosen_home() or documents_folder() or data_folder()) / f"{APP}-{kind}.html"


def family_path() -> Path:
    return data_folder() / "partyhost-family.json"


def auditions_path() -> Path:
    return data_folder() / "partyhost-auditions.json"


def fault_log_path() -> Path:
    return data_folder() / "partyhost-fault.log"


def settings_path() -> Path:
    return (chosen_home() or platformdirs.user_config_path(APP, appauthor=False)) / "settings.toml"


def chosen_home() -> Path | None:
    home = os.environ.get("PARTYHOST_HOME", "").strip()
    return Path(os.path.expanduser(home)).absolute() if home else None
