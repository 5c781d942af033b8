"""The two halves of a sound card: a running microphone and a running loudspeaker."""

import time
from collections.abc import Callable

import numpy as np
import soxr

from audio.devices import portaudio
from audio.devices.mixer import Mixer
from audio.sound import LISTENING_RATE, Samples, mixed_down

# Speakerphones doze off on pure silence and swallow the next words. This much noise cannot be heard.
KEEP_AWAKE_LEVEL = 2e-4
CLOCK_JUMP_SECONDS = 0.25
CLOCK_PULL = 0.005

Deliver = Callable[[Samples, float], None]


class Feed:
    """Hands on blocks at the listening rate, with times that follow the samples and not the callbacks' jitter."""

    def __init__(self, rate: int, deliver: Deliver) -> None:
        self._resampler = soxr.ResampleStream(rate, LISTENING_RATE, 1, dtype="float32", quality="LQ")
        self._rate = rate
        self._deliver = deliver
        self._end = -np.inf

    def push(self, samples: Samples, ended: float) -> None:
        self._end += len(samples) / self._rate
        error = ended - self._end
        self._end = ended if abs(error) > CLOCK_JUMP_SECONDS else self._end + CLOCK_PULL * error
        resampled = self._resampler.resample_chunk(samples)
        if len(resampled):
            self._deliver(resampled, self._end - self._resampler.delay() / LISTENING_RATE)


class Stream:
    def __init__(self, port: portaudio.Port, deliver: Deliver) -> None:
        self.port = port
        self._stream = portaudio.open_stream(port, self._on_block)
        self.rate = round(self._stream.samplerate)
        self.latency: float = self._stream.latency
        self._feed = Feed(self.rate, deliver)
        self.opened = self.last_block = time.monotonic()

    def start(self) -> None:
        portaudio.start(self._stream, self.port)

    def close(self) -> None:
        self._stream.close()

    def _on_block(self, frames: Samples, *_: object) -> None:
        raise NotImplementedError


class Microphone(Stream):
    has_signal = False

    def _on_block(self, frames: Samples, *_: object) -> None:
        self.last_block = time.monotonic()
        self.has_signal = self.has_signal or bool(frames.any())
        self._feed.push(mixed_down(frames), self.last_block)


class Loudspeaker(Stream):
    def __init__(self, port: portaudio.Port, deliver: Deliver) -> None:
        super().__init__(port, deliver)
        self.mixer = Mixer(self.rate)
        self._random = np.random.default_rng()

    def close(self) -> None:
        self.mixer.cut_off()
        super().close()

    def _on_block(self, frames: Samples, *_: object) -> None:
        self.last_block = time.monotonic()
        block = self.mixer.next_block(len(frames))
        frames[:] = (block + KEEP_AWAKE_LEVEL * self._random.uniform(-1, 1, len(block)))[:, None]
        self._feed.push(block, self.last_block + self.latency)
