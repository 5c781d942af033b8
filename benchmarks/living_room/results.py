"""The rows of the table."""

from dataclasses import dataclass

# Each row's title, unit and target.
ROWS = {
    "latency": ("End of a command to the reply's first word, median", " ms", "an eighth of the stock loop's"),
    "latency_p95": ("The same, 95th percentile", " ms", "twice the median"),
    "quiet": ("Commands and targets understood: quiet", "%", "99%"),
    "quiet_piper": ("Of those, Piper voices", "%", ""),
    "quiet_flite": ("Of those, flite voices", "%", ""),
    "quiet_espeak": ("Of those, espeak-ng voices", "%", ""),
    "near_babble": ("Understood: babble at 10 dB SNR, at arm's length", "%", "90%"),
    "babble": ("The same: babble at 10 dB SNR, farther off, with echo", "%", "95%"),
    "music": ("The same: music and laughter at 10 dB SNR", "%", ""),
    "far": ("The same: from 2 to 3 metres", "%", ""),
    "clipping": ("The same: clipped by 12 dB", "%", ""),
    "wrong": ("Acted on wrongly, in all six rooms", "%", "under 0.5%"),
    "wrong_quiet": ("The same, in quiet alone", "%", ""),
    "talk_writing": ("Reactions to party talk in writing time", "", "at most 1 an hour"),
    "talk_question": ('Reactions to party talk after "Any vetoes?"', "", ""),
    "own_voice": ("Reactions to its own voice, with loud echo", "", "0"),
    "own_voice_late": ("The same, with the echo 2 s late", "", "0"),
    "interruptions": ("Interruptions of the host understood within 500 ms", "%", "85%"),
    "words_quiet": ("Word errors in compliments: quiet", "%", "at most the stock loop's"),
    "words_babble": ("Word errors in compliments: babble", "%", "at most the stock loop's"),
    "start": ("Warm start to the first word", " ms", "under 2000 ms"),
    "cpu_quiet": ("Share of a core while waiting: quiet", "%", "under 8%"),
    "cpu_babble": ("Share of a core while waiting: babble", "%", "under 8%"),
    "memory": ("Peak memory", " MB", "under 1500 MB"),
}


@dataclass(frozen=True)
class Figure:
    value: float
    sample: str = ""

    def shown(self, unit: str) -> str:
        return f"{self.value:.{1 if unit == '%' else 0}f}{unit} {self.sample}".strip()


@dataclass(frozen=True)
class Row:
    name: str
    partyhost: Figure
    stock: Figure

    def shown(self) -> str:
        title, unit, target = ROWS[self.name]
        return f"| {title} | {target} | {self.partyhost.shown(unit)} | {self.stock.shown(unit)} |"
