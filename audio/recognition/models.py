"""Finds the large models, converts them on first use, and mends them when they are damaged."""

import shutil
import tempfile
import zlib
from pathlib import Path

from audio.errors import AudioError, DamagedModel
from audio.model_store import fetch, mended, stored
from audio.recognition.large_model import LargeModel

SIZES = ("tiny", "base", "small")
PARAKEET = "parakeet"
REPOS = {**{size: f"openai/whisper-{size}" for size in SIZES}, PARAKEET: "nvidia/parakeet-ctc-0.6b"}
PUBLISHED_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
PARAKEET_FILES = ("tokenizer.json", "model.safetensors")
CONVERTED = "partyhost-int8"
CONVERTED_FILES = ("model.bin", "model.onnx")  # Whisper's, or Parakeet's
CHECKSUM = "checksum.txt"
# This size is converted with corrections of our own. New corrections need a new name for the folder.
ADAPTED, ADAPTER_FILE = "base", Path(__file__).with_name("rooms.safetensors")
CONVERTED_WITH_ADAPTER = "partyhost-rooms-1"


def open_model(name: str, models: Path | None = None) -> LargeModel:
    """One of `REPOS`. Only the first call needs the internet, unless the download has been damaged since."""
    if folder := _converted(name, models):
        try:
            return open_folder(folder)
        except DamagedModel:
            shutil.rmtree(folder, ignore_errors=True)
    return open_folder(converted(name, models))


def open_folder(folder: Path) -> LargeModel:
    """A converted model."""
    if (folder / CHECKSUM).is_file() and (folder / CHECKSUM).read_bytes() != _checksum(folder):
        raise DamagedModel(f"The model in {folder} is damaged. Replace that folder.")
    if (folder / "model.onnx").is_file():
        from audio.recognition.parakeet import ParakeetModel

        return ParakeetModel(folder)
    from audio.recognition.whisper_model import WhisperModel

    return WhisperModel(folder)


def converted(name: str, models: Path | None = None) -> Path:
    """The folder of the converted model."""
    try:
        return _converted(name, models) or mended(REPOS[name], _files(name), models, lambda at: _convert(at, name))
    except AudioError:  # as in a read-only folder, where a conversion that lacks our corrections has to do
        if folder := _stored_in(CONVERTED, name, models):
            return folder
        raise


def as_published(size: str) -> Path:
    """Whisper converted without our corrections, for baselines."""
    folder = fetch(REPOS[size], PUBLISHED_FILES)
    return folder / CONVERTED if _holds_a_model(folder / CONVERTED) else _convert(folder)


def is_stored(name: str, models: Path | None = None) -> bool:
    """Whether `converted` works offline."""
    return bool(_converted(name, models) or stored(REPOS[name], _files(name), models))


def in_folder(folder: Path) -> Path:
    """The converted model in a folder of the user's, which holds either one, or Whisper's published files."""
    for place in (folder, folder / CONVERTED_WITH_ADAPTER, folder / CONVERTED):
        if _holds_a_model(place):
            return place
    if missing := [file for file in PUBLISHED_FILES if not (folder / file).is_file()]:
        raise AudioError(f"{folder} holds no Whisper model: it has neither model.bin nor {', '.join(missing)}.")
    return _convert(folder)


def _files(name: str) -> tuple[str, ...]:
    return PARAKEET_FILES if name == PARAKEET else PUBLISHED_FILES


def _converted(name: str, models: Path | None) -> Path | None:
    """Without the published files, a conversion that lacks our corrections has to do."""
    best = _stored_in(_subfolder(name), name, models)
    return best if best or stored(REPOS[name], _files(name), models) else _stored_in(CONVERTED, name, models)


def _stored_in(subfolder: str, name: str, models: Path | None) -> Path | None:
    folder = stored(REPOS[name], [f"{subfolder}/{CONVERTED_FILES[name == PARAKEET]}"], models)
    return folder and folder / subfolder


def _holds_a_model(folder: Path) -> bool:
    return any((folder / file).is_file() for file in CONVERTED_FILES)


def _subfolder(name: str) -> str:
    return CONVERTED_WITH_ADAPTER if name == ADAPTED else CONVERTED


def _convert(folder: Path, name: str = "") -> Path:
    from audio.recognition import parakeet_conversion, whisper_conversion

    target = folder / _subfolder(name)
    try:
        # Renaming keeps a half-written model from being found after a kill, or by a second process.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            unfinished = Path(scratch, CONVERTED)
            unfinished.mkdir()
            if name == PARAKEET:
                parakeet_conversion.convert(folder, unfinished)
            else:
                whisper_conversion.convert(folder, unfinished, ADAPTER_FILE if name == ADAPTED else None)
            (unfinished / CHECKSUM).write_bytes(_checksum(unfinished))
            if not _holds_a_model(target):
                shutil.rmtree(target, ignore_errors=True)  # what is left of one that lost a file
                unfinished.rename(target)
    except OSError as error:
        if not _holds_a_model(target):
            raise AudioError(f"The converted model could not be saved in {folder}: {error.strerror}.") from error
    except Exception as error:  # safetensors and tokenizers raise bare Exceptions
        raise DamagedModel(f"The model in {folder} is damaged. Replace that folder.") from error
    return target


def _checksum(folder: Path) -> bytes:
    """Damage in the middle of the weights would load without complaint, and leave the host deaf."""
    checksum = 0
    for file in sorted(folder.glob("[!.]*")):
        if file.suffix in (".bin", ".json", ".onnx"):
            with file.open("rb") as stream:
                while block := stream.read(2**20):
                    checksum = zlib.crc32(block, checksum)
    return b"%08x" % checksum
