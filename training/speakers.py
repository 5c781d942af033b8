"""The synthesisers that training hears. The benchmark's voices are not among them."""

import random
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from audio.phonemes.pronouncing import pronunciations
from audio.sound import LISTENING_RATE, Samples, Sound
from audio.voices.espeak import EspeakVoice
from audio.voices.piper import PiperVoice
from benchmarks.room.acoustics import silence
from training.lists import word_lists

Speaker = Callable[[list[str], random.Random], Iterator[Sound]]

FRAME = LISTENING_RATE // 100
LISTS = word_lists(Path(__file__).with_name("voices.toml"))
ACCENTS, VARIANTS = LISTS["espeak_accents"], LISTS["espeak_variants"]
SPELLING = dict(pair.split("=") for pair in LISTS["spelling"])


def _piper(name: str, accent: str, texts: list[str], chance: random.Random) -> Iterator[Sound]:
    voices = [PiperVoice(f"en_US-{name}-medium", threads=1, variation=each, accent=accent) for each in (0.8, 1.25)]
    for text in texts:
        yield chance.choice(voices).speak(text, chance.uniform(0.7, 1.15))


def _espeak(texts: list[str], chance: random.Random) -> Iterator[Sound]:
    for text in texts:
        voice = EspeakVoice(f"{chance.choice(ACCENTS)}+{chance.choice(VARIANTS)}", pitch=chance.randint(30, 90))
        yield voice.speak(text, chance.uniform(0.7, 1.2))


def _flite(name: str, texts: list[str], chance: random.Random) -> Iterator[Sound]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "line.wav")
        for text in texts:
            stretch = f"duration_stretch={chance.uniform(0.85, 1.4)}"
            subprocess.run(["flite", "-voice", name, "--setf", stretch, "-t", text, "-o", file], check=True)
            yield Sound(*soundfile.read(file, dtype="float32"))


def _festival(name: str, glide: str, texts: list[str], chance: random.Random) -> Iterator[Sound]:
    """`glide` is how the voice's language spells the end of "ay". An English voice has none."""
    with tempfile.TemporaryDirectory() as folder:
        script = [f"(voice_{name})"]
        for number, text in enumerate(texts):
            spelled = _respell(text, chance).replace("j", glide) if glide else text
            script.append(f'(utt.save.wave (SynthText "{spelled}") "{folder}/{number}.wav" \'riff)')
        subprocess.run(["festival", "--pipe"], input="\n".join(script).encode(), capture_output=True, check=True)
        for number in range(len(texts)):
            file = Path(folder, f"{number}.wav")  # missing if the voice's language cannot say the words
            yield Sound(*soundfile.read(file, dtype="float32")) if file.exists() else Sound(silence(0), LISTENING_RATE)


def _respell(text: str, chance: random.Random) -> str:
    spelling = SPELLING | {"AA": chance.choice("ooa")}
    words = re.findall(
        "[a-z][a-z']*|[,!?.]", text.lower().replace("topface", "top face").replace("tup face", "top face")
    )
    spelled = ("".join(spelling[phoneme] for phoneme in pronunciations(word)[0]) or word for word in words)
    return re.sub(" ([,!?.])", r"\1", " ".join(spelled))


# Voices of other languages are cut from recordings of other people, a child among them, and bring accents too.
SPEAKERS: dict[str, Speaker] = {
    "ljspeech": partial(_piper, "ljspeech", ""),
    "ljspeech-gb": partial(_piper, "ljspeech", "en-gb-x-rp"),
    "john": partial(_piper, "john", ""),
    "john-gb": partial(_piper, "john", "en-gb"),
    "bryce": partial(_piper, "bryce", ""),
    "espeak": _espeak,
    "awb": partial(_flite, "awb"),
    "kal16": partial(_flite, "kal16"),
    "ked": partial(_festival, "ked_diphone", ""),
    "krb": partial(_festival, "czech_krb", "j"),
    "machac": partial(_festival, "czech_machac", "j"),
    "dita": partial(_festival, "czech_dita", "j"),
    "lp": partial(_festival, "lp_diphone", "i"),
    "pc": partial(_festival, "pc_diphone", "i"),
    "ona": partial(_festival, "upc_ca_ona_hts", "i"),
}


def recordings(speaker: Speaker, texts: list[str], chance: random.Random) -> Iterator[tuple[int, Samples]]:
    """Each text that the speaker can say: its place in the list, and its sound, cut to the speech itself."""
    for number, sound in enumerate(speaker(texts, chance)):
        if sound.seconds > 0.2 and sound.samples.any():
            yield number, _trim(sound.at_rate(LISTENING_RATE).samples)


def _trim(samples: Samples) -> Samples:
    brightened = np.append(samples[0], samples[1:] - 0.7 * samples[:-1])  # so that a faint last "s" is kept
    power = (brightened[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) ** 2).mean(axis=1)
    spoken = np.flatnonzero(power > power.max() * 10**-3.2)
    last_sound = power[max(spoken[-1] - 30, 0) :].max()  # some voices trail off in hiss, which is no part of it
    end = spoken[power[spoken] > last_sound / 100][-1]
    return samples[max(spoken[0] - 2, 0) * FRAME : (end + 2) * FRAME]
