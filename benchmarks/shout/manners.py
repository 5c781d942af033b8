"""Ways of calling out. They share no method with the vocoder that training uses."""

from dataclasses import replace

import numpy as np
from scipy import ndimage, signal

from audio.sound import LISTENING_RATE, Samples, Sound
from benchmarks.room.acoustics import at_level
from benchmarks.room.cast import Speaker

GRAIN = 480
SEARCH = 110  # half of the longest pitch period, and a little more


def as_child(speaker: Speaker) -> Speaker:
    return replace(speaker, shift=1.35)


def shouted(samples: Samples, rise: float = 1.5) -> Samples:
    """Higher in pitch with nearly the same formants, brighter, and with the vowels louder against the rest."""
    higher = Sound(stretched(samples, rise), round(LISTENING_RATE * rise)).at_rate(LISTENING_RATE).samples
    hertz, _, calm = signal.stft(samples, LISTENING_RATE, nperseg=512, noverlap=384)
    raised = signal.stft(np.resize(higher, len(samples)), nperseg=512, noverlap=384)[2]
    raised *= _envelope(calm)[(np.arange(len(hertz)) / 1.06).astype(int)] / _envelope(raised)
    vowel = _vowel_power(np.abs(calm) ** 2, hertz)
    strain = np.interp(hertz, [0, 500, 1500, 3500, 8000], [-3, 0, 8, 10, 2])[:, None]
    raised *= 10 ** (strain * np.minimum(1, 10 * vowel / vowel.max()) / 20)
    return at_level(signal.istft(raised, nperseg=512, noverlap=384)[1][: len(samples)])


def drawn_out(samples: Samples, seconds: float) -> Samples:
    """The last vowel is held for so much longer."""
    hertz, times, power = signal.spectrogram(samples, LISTENING_RATE, nperseg=320, noverlap=240)
    vowel = ndimage.uniform_filter1d(_vowel_power(power, hertz), 16)
    middle = round(times[np.argmax(vowel * (times > 0.45 * times[-1]))] * LISTENING_RATE)
    start, end = middle - LISTENING_RATE // 20, middle + LISTENING_RATE // 20
    extra = round(seconds * LISTENING_RATE)
    return at_level(_retimed(samples, [0, start, end + extra, len(samples) + extra], [0, start, end, len(samples)]))


def _vowel_power(power: Samples, hertz: Samples) -> Samples:
    return np.asarray(power[(hertz > 250) & (hertz < 2500)].sum(axis=0))


def _envelope(spectra: Samples) -> Samples:
    return np.asarray(np.sqrt(ndimage.gaussian_filter1d(np.abs(spectra) ** 2, 5, axis=0) + 1e-14))


def stretched(samples: Samples, factor: float) -> Samples:
    return _retimed(samples, [0, round(len(samples) * factor)], [0, len(samples)])


def _retimed(samples: Samples, new_times: list[int], old_times: list[int]) -> Samples:
    """Overlaps grains, each taken from where it best continues the one before (WSOLA)."""
    padded = np.pad(samples, (GRAIN // 2 + SEARCH, 2 * GRAIN + SEARCH))
    result = np.zeros(new_times[-1] + 2 * GRAIN, np.float32)
    window, natural = signal.get_window("hann", GRAIN), SEARCH
    for at in range(0, new_times[-1] + GRAIN // 2, GRAIN // 2):
        earliest = round(np.interp(at, new_times, old_times))
        fits = np.correlate(padded[earliest : earliest + GRAIN + 2 * SEARCH], padded[natural : natural + GRAIN])
        best = earliest + int(fits.argmax())
        result[at : at + GRAIN] += window * padded[best : best + GRAIN]
        natural = best + GRAIN // 2
    return result[GRAIN // 2 :][: new_times[-1]]
