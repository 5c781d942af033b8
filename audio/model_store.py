"""Where model files come from: the Hugging Face cache, or a folder of the user's choice."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from audio.checksum import Checksum, Model, load_checked
from audio.errors import AudioError, UnreadableModel

# A repository's main branch can move.
REVISIONS = {
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "nvidia/parakeet-tdt-0.6b-v3": "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
}

Progress = Callable[[float], None]  # is given the share that has come of the last of several files, a large one


def fetch(repo: str, files: Sequence[str], folder: Path | None = None, on_progress: Progress | None = None) -> Path:
    """The folder that holds `files` of a Hugging Face repository, downloaded only if they are missing."""
    return stored(repo, files, folder) or _download(repo, files, folder, on_progress)


def mended(
    repo: str,
    files: Sequence[str],
    folder: Path | None,
    load: Callable[[Path], Model],
    on_progress: Progress | None = None,
) -> Model:
    """What `load` makes of the fetched files. If they are damaged, they are downloaded afresh."""

    def checked(place: Path) -> Model:
        return load_checked(place, [_checksum_of(place / file) for file in files], load)

    try:
        return checked(fetch(repo, files, folder, on_progress))
    except UnreadableModel as damage:
        try:
            place = _download(repo, files, folder, on_progress)
        except AudioError as error:
            raise AudioError(f"{damage} {error}") from error
    return checked(place)


def stored(repo: str, files: Sequence[str], folder: Path | None = None) -> Path | None:
    """The folder that already holds `files`, if one does. Never touches the network."""
    if folder:
        places = [folder / repo, folder / repo.split("/")[-1]]
    else:
        from huggingface_hub import try_to_load_from_cache  # slow to import

        found = try_to_load_from_cache(repo, files[0], revision=REVISIONS.get(repo))
        places = [_root_of(found, files[0])] if isinstance(found, str) else []
    return next((place for place in places if all((place / file).is_file() for file in files)), None)


def _download(repo: str, files: Sequence[str], folder: Path | None, on_progress: Progress | None) -> Path:
    import httpx2
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    local_dir, revision = folder and folder / repo, REVISIONS.get(repo)
    failed = f"The model {repo} could not be downloaded"
    try:
        # Offline, this fails at once, where a download would retry for half a minute.
        get_hf_file_metadata(hf_hub_url(repo, files[0], revision=revision), timeout=constants.HF_HUB_ETAG_TIMEOUT)
        for file in files[: -1 if on_progress else None]:
            # By force, or the checksum could be that of a damaged copy in the cache.
            place = _root_of(
                hf_hub_download(repo, file, revision=revision, local_dir=local_dir, force_download=True), file
            )
            _checksum_of(place / file).write()
        if on_progress:
            _download_in_sittings(hf_hub_url(repo, files[-1], revision=revision), place / files[-1], on_progress)
    except (errors.RemoteEntryNotFoundError, errors.RepositoryNotFoundError) as error:
        raise AudioError(f"huggingface.co has no {files[0]} in {repo}. Check the model's name.") from error
    except errors.HfHubHTTPError as error:
        raise AudioError(f"{failed}: huggingface.co answered with status {error.response.status_code}.") from error
    except errors.OfflineModeIsEnabled as error:
        raise AudioError(f"{failed}, since HF_HUB_OFFLINE is set.") from error
    except (httpx2.TransportError, ConnectionError, TimeoutError) as error:
        raise AudioError(
            f"{failed}: huggingface.co is out of reach. "
            "Connect to the internet once, or name a folder that holds it with --models."
        ) from error
    except (OSError, ValueError, RuntimeError) as error:  # the last is how a Xet transfer fails
        if isinstance(error, OSError) and error.strerror:
            raise AudioError(f"The model {repo} could not be saved: {error.strerror}.") from error
        logging.getLogger(__name__).exception("A download failed")
        raise AudioError(f"{failed} ({type(error).__name__}).") from error
    return place


def _download_in_sittings(url: str, target: Path, on_progress: Progress) -> None:
    """On a slow line a large file takes several evenings, and `hf_hub_download` throws a partial one away."""
    from filelock import FileLock
    from huggingface_hub import file_download, get_hf_file_metadata

    published, partial = get_hf_file_metadata(url), target.with_name(f"{target.name}.partial")
    on_progress(0)
    with FileLock(f"{partial}.lock"):
        with partial.open("ab") as file:
            bar = _reporting(on_progress)
            file_download.http_get(url, file, resume_size=file.tell(), expected_size=published.size, tqdm_class=bar)
        with partial.open("rb") as file:
            is_whole = hashlib.file_digest(file, "sha256").hexdigest() == published.etag
        if not is_whole:
            partial.unlink()
            raise AudioError(f"The download of {target.name} was damaged on the way.")
        partial.replace(target)
        _checksum_of(target).write()


def _reporting(on_progress: Progress) -> Any:
    """The client tells its progress only to a progress bar."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def display(self, *_: object, **__: object) -> None:
            if self.total:
                on_progress(min(self.n / self.total, 1))

    return Bar


def _root_of(path: str, file: str) -> Path:
    return Path(path).parents[file.count("/")]


def _checksum_of(file: Path) -> Checksum:
    return Checksum(file.with_name(f"{file.name}.partyhost-checksum"), [file])
