"""Where model files come from: the Hugging Face cache, or a folder of the user's choice."""

import hashlib
import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from audio.errors import AudioError, DamagedModel

# A repository's main branch can move.
REVISIONS = {
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "nvidia/parakeet-ctc-0.6b": "ad09ba1cc62743fbc9814de5d2016fca9096485a",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
}

Model = TypeVar("Model")


def fetch(repo: str, files: Sequence[str], folder: Path | None = None) -> Path:
    """The folder that holds `files` of a Hugging Face repository, downloaded only if they are missing."""
    return stored(repo, files, folder) or _download(repo, files, folder)


def mended(repo: str, files: Sequence[str], folder: Path | None, load: Callable[[Path], Model]) -> Model:
    """What `load` makes of the fetched files. If they are damaged, they are downloaded afresh."""
    place = fetch(repo, files, folder)
    try:
        if all(_is_whole(place / file) for file in files):
            return load(place)
    except DamagedModel:
        pass
    return load(_download(repo, files, folder, afresh=True))


def _is_whole(file: Path) -> bool:
    """The cache names a large file by its SHA-256."""
    if len(name := file.resolve().name) != 64:
        return True
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == name


def stored(repo: str, files: Sequence[str], folder: Path | None = None) -> Path | None:
    """The folder that already holds `files`, if one does. Never touches the network."""
    places = _snapshots(repo) if folder is None else [folder / repo, folder / repo.split("/")[-1]]
    return next((place for place in places if all((place / file).is_file() for file in files)), None)


def _snapshots(repo: str) -> list[Path]:
    # Reads the cache's documented layout, since importing huggingface_hub would slow every start.
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    home = Path(os.environ.get("HF_HOME") or caches / "huggingface")
    hub = Path(os.environ.get("HF_HUB_CACHE") or os.environ.get("HUGGINGFACE_HUB_CACHE") or home / "hub")
    snapshots = (hub.expanduser() / f"models--{repo.replace('/', '--')}" / "snapshots").glob("*")
    return sorted(snapshots, key=lambda each: (each.name == REVISIONS.get(repo), each.stat().st_mtime), reverse=True)


def _download(repo: str, files: Sequence[str], folder: Path | None, afresh: bool = False) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import RemoteEntryNotFoundError, RepositoryNotFoundError

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    local_dir, revision = None if folder is None else folder / repo, REVISIONS.get(repo)
    try:
        # Offline, this fails at once, where a download would retry for half a minute.
        get_hf_file_metadata(hf_hub_url(repo, files[0], revision=revision), timeout=constants.HF_HUB_ETAG_TIMEOUT)
        paths = [
            hf_hub_download(repo, file, revision=revision, local_dir=local_dir, force_download=afresh) for file in files
        ]
    except (RemoteEntryNotFoundError, RepositoryNotFoundError) as error:
        raise AudioError(f"huggingface.co has no {files[0]} in {repo}. Check the model's name.") from error
    except Exception as error:  # the hub client passes on whatever its HTTP library raises
        if isinstance(error, OSError) and error.errno and error.strerror and not isinstance(error, ConnectionError):
            raise AudioError(f"The model {repo} could not be saved: {error.strerror}.") from error
        raise AudioError(
            f"The model {repo} {'is damaged' if afresh else 'is not on this computer'} and could not be downloaded "
            "from huggingface.co. Connect to the internet once, or name a folder that holds it with --models."
        ) from error
    return Path(paths[0]).parents[len(Path(files[0]).parts) - 1]
