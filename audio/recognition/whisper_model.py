"""One Whisper model on CTranslate2: encode a short window, then decode it or score given words against it."""

import os
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from audio.errors import AudioError
from audio.recognition.spectrogram import log_mel
from audio.sound import Samples

LONGEST_WINDOW = 30.0
MOST_PRIMING_TOKENS = 120
SCORED_AT_ONCE = 4  # larger batches spend more time on fresh memory than they save
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>")


class WhisperModel:
    def __init__(self, folder: Path) -> None:
        threads = min(4, max(1, (os.cpu_count() or 1) // 2))
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises bare Exceptions
            raise AudioError(f"The Whisper model in {folder} is damaged. Delete that folder.") from error
        if self._model.n_mels != 80:
            raise AudioError(f"The Whisper model in {folder} is too large to keep up with a game. Use base or small.")
        self._start = self._special(*_START[: 3 if self._model.is_multilingual else 1])

    def encode(self, samples: Samples, seconds: float) -> Samples:
        """Whisper was trained on 30 seconds. A window of a few is ten times quicker, and inclined to repeat itself."""
        features = log_mel(samples, min(seconds, LONGEST_WINDOW))[None]
        return np.array(self._model.encode(ctranslate2.StorageView.from_array(features)))

    def decode(
        self, encoded: Samples, priming: str, most_tokens: int, beams: int = 1, opening: str = ""
    ) -> tuple[str, float]:
        """The likeliest words that begin with `opening`, and their mean log probability for each token."""
        prompt = [
            *self._primed(priming),
            *self._special("<|notimestamps|>"),
            *(self._tokens(opening) if opening else ()),
        ]
        # CTranslate2 makes at most half of max_length, and no more than the prompt leaves.
        limit = min(448, most_tokens + max(most_tokens, len(prompt)))
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(encoded), [prompt], beam_size=beams, max_length=limit, return_scores=True
        )
        return self._tokenizer.decode(result.sequences_ids[0]).strip(), result.scores[0]

    def score(self, encoded: Samples, texts: Sequence[str], priming: str = "") -> list[float]:
        """For each text, the log probability that the speech begins with it."""
        scores = []
        for first in range(0, len(texts), SCORED_AT_ONCE):
            tokens = [self._tokens(text) for text in texts[first : first + SCORED_AT_ONCE]]
            batch = ctranslate2.StorageView.from_array(np.repeat(encoded, len(tokens), axis=0))
            for result in self._model.align(batch, self._primed(priming), tokens, 4, median_filter_width=1):
                scores.append(float(np.log(np.maximum(result.text_token_probs, 1e-12)).sum()))
        return scores

    def _primed(self, priming: str) -> list[int]:
        before = [*self._special("<|startofprev|>"), *self._tokens(priming)[-MOST_PRIMING_TOKENS:]] if priming else []
        return before + self._start

    def _tokens(self, text: str) -> list[int]:
        # A player's name must not pass for one of the model's own <|marks|>.
        return list(self._tokenizer.encode(" " + text.replace("<|", ""), add_special_tokens=False).ids)

    def _special(self, *marks: str) -> list[int]:
        return list(self._tokenizer.encode("".join(marks), add_special_tokens=False).ids)
