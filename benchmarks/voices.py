"""How fast each candidate for the host's voice talks, and how well Whisper understands it in noise."""

import argparse
import time

import jellyfish
import numpy as np

from audio.recognition.models import as_published
from audio.recognition.whisper_model import LONGEST_WINDOW, WhisperModel
from audio.sound import LISTENING_RATE
from audio.voices.choose import open_voice
from audio.voices.reader import Reader
from host.understanding.words import plain_words
from prompts.wording import all_lines

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium", "en_US-bryce-medium", "pyttsx3")
LINES = 20
NOISE_DB = -20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*", default=VOICES)
    parser.add_argument("--speed", type=float, default=1.0)
    arguments = parser.parse_args()
    model = WhisperModel(as_published("base"))
    print("| Voice | Words a minute | Letters misheard | CPU for a second of speech |\n| --- | --- | --- | --- |")
    for name in arguments.voices:
        print(_row(name, arguments.speed, model), flush=True)


def _lines() -> list[str]:
    wordings = (text for key, texts in sorted(all_lines().items()) if key.startswith("facade.") for text in texts)
    fixed = [text for text in wordings if "{" not in text and 4 <= len(text.split()) <= 12]
    return [fixed[index] for index in np.linspace(0, len(fixed) - 1, LINES, dtype=int)]


def _row(name: str, speed: float, model: WhisperModel) -> str:
    reader, random = Reader(open_voice(name, None, print)), np.random.default_rng(0)
    reader.read("Ready.")[0].result()
    words = letters = errors = 0
    seconds = compute = 0.0
    for line in _lines():
        began = time.process_time()
        sounds = [sentence.result() for sentence in reader.read(line, speed)]
        compute += time.process_time() - began
        seconds += sum(sound.seconds for sound in sounds)
        samples = np.concatenate([np.pad(sound.at_rate(LISTENING_RATE).samples, 1600) for sound in sounds])
        samples += random.standard_normal(len(samples), np.float32) * samples.std() * 10 ** (NOISE_DB / 20)
        heard, _ = model.decode(model.encode(samples, LONGEST_WINDOW), "", 40)
        words += len(plain_words(line))
        letters += len(" ".join(plain_words(line)))
        errors += jellyfish.levenshtein_distance(*(" ".join(plain_words(text)) for text in (line, heard)))
    reader.close()
    return f"| {name} | {60 * words / seconds:.0f} | {errors / letters:.1%} | {compute / seconds:.2f} s |"


if __name__ == "__main__":
    main()
