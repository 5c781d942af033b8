"""Opens the recogniser that `--recognizer` names."""

import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

from audio.address import Address
from audio.errors import AudioError
from audio.recognition.fallback import WithFallback
from audio.recognition.models import SIZES, converted, in_folder
from audio.recognition.recognizer import Recognizer

CHOICES = "auto, whisper:tiny, whisper:base, whisper:small, a model's folder, sphinx, openai or wyoming://HOST:PORT"
OPENAI_MODEL = "whisper-1"  # `openai:MODEL` names another
SLOW_MACHINE = 0.1  # seconds for tiny to encode three; base would then take about a second over a command


def open_recognizer(
    spec: str, models: Path | None = None, on_trouble: Callable[[str], None] = lambda _: None
) -> Recognizer:
    """Raises `AudioError`. Only `openai` and `wyoming://` send audio anywhere."""
    kind, _, detail = spec.strip().partition(":")
    match kind.lower(), detail:
        case (("auto" | "whisper"), ""):
            return _whisper(None, models)
        case "whisper", size if size.lower() in SIZES:
            return _whisper(converted(size.lower(), models), models)
        case "sphinx", "":
            try:
                from audio.recognition.sphinx import SphinxRecognizer
            except ImportError as error:
                raise AudioError("The sphinx recogniser needs pocketsphinx, and so Python 3.13 or older.") from error
            return SphinxRecognizer()
        case "openai", model:
            from audio.recognition.openai_api import OpenAIRecognizer

            remote: Recognizer = OpenAIRecognizer(model or OPENAI_MODEL)
        case "wyoming", _:
            from audio.recognition.wyoming_service import WyomingRecognizer

            remote = WyomingRecognizer(Address.parse(spec))
        case _ if kind and len(spec) < 250 and Path(spec).expanduser().is_dir():
            return _whisper(in_folder(Path(spec).expanduser()), models)
        case _:
            raise AudioError(f"There is no recogniser called {spec[:80]!r}. Choose {CHOICES}.")
    return WithFallback(remote, lambda: _whisper(None, models), on_trouble)


def _whisper(folder: Path | None, models: Path | None) -> Recognizer:
    """The model in `folder`, or the one that suits this machine."""
    from audio.recognition.whisper import WhisperRecognizer
    from audio.recognition.whisper_model import WhisperModel

    model = WhisperModel(folder or converted("tiny", models))
    trials = (timeit.timeit(lambda: model.encode(np.zeros(1, np.float32), 3), number=1) for _ in range(5))
    if folder is None and any(took < SLOW_MACHINE for took in trials):
        model = WhisperModel(converted("base", models))
    return WhisperRecognizer(model)
