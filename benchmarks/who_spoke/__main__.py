"""Run as `python -m benchmarks.who_spoke SPEECH`. Each person says one sentence, and is then told by others."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from audio.sound import Sound
from audio.speaker_id.decision import attributed
from audio.speaker_id.embedding import Voiceprint, voiceprint
from audio.speaker_id.spectra import fine_rows, voiced
from benchmarks.room.corpus import Clip, Corpus
from benchmarks.who_spoke.families import Home, actors, by_person, family

FAMILIES, TURNS = 150, 6
ROOMS = {"quiet": {"echo": False}, "echo": {"echo": True}, "table": {"echo": True, "babble": -10}}
SETTINGS = (("quiet", "quiet"), ("table", "table"), ("echo", "table"))  # of the hellos, and of the turn
COLUMNS = ("right", "wrong", "own out", "others out", "stranger", "general", "table", "spectrum")

Turn = tuple[Voiceprint, np.ndarray]  # with its average spectrum, which is the baseline


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.who_spoke", description=__doc__)
    parser.add_argument(
        "speech", type=Path, help="the folder of recordings that docs/developers/listening.md describes"
    )
    parser.add_argument("--homes", type=int, default=2, help="rooms and microphones for each person (default: 2)")
    arguments = parser.parse_args()
    corpus, random = Corpus(arguments.speech, "reporting"), np.random.default_rng(0)
    print(f"{'':<52}", *(f"{column:>10}" for column in COLUMNS))
    for title, people, seconds in (
        ("3 adults, 2 children", by_person(corpus.clips, "speechocean"), 4),
        ("The same, one second", by_person(corpus.clips, "speechocean"), 1),
        ("5 adults of AN4", by_person(corpus.clips, "an4"), 4),
        ("3 actors, raised voices", actors(arguments.speech, "report"), 4),
    ):
        heard = [_heard(Home(corpus, random), people, seconds, random) for _ in range(arguments.homes)]
        for hellos, room in SETTINGS:
            marks = [mark for turns in heard for mark in _marks(people, turns[hellos], turns[room], random)]
            label = f"{title} ({len(people) * TURNS * len(heard)}): {hellos}, {room}"
            print(f"{label:<52}", *(f"{share:>10.1%}" for share in np.mean(marks, axis=0)), flush=True)


def _heard(
    home: Home, people: Sequence[Sequence[Clip]], seconds: float, random: np.random.Generator
) -> dict[str, list[list[Turn]]]:
    """For each room and person, the hello and then the turns."""
    said = []
    for own in people:
        is_calm_first = own[0].source == "emodb"
        order = [own[n] for n in random.permutation(len(own)) if n or not is_calm_first]
        hello = own[0] if is_calm_first else next(clip for clip in order if clip.seconds > 2)
        said.append([(hello, 4.0), *[(clip, seconds) for clip in order if clip is not hello][:TURNS]])
    return {
        room: [
            [_turn(home.hears(c, seconds=s, **sound)) for c, s in own[: 1 if room == "echo" else None]] for own in said
        ]
        for room, sound in ROOMS.items()
    }


def _turn(sound: Sound) -> Turn:
    spectrum = np.log(fine_rows(voiced(sound.samples)) + 1e-9).mean(axis=0)
    return voiceprint(sound), spectrum - spectrum.mean()


def _marks(
    people: Sequence[Sequence[Clip]], hellos: list[list[Turn]], turns: list[list[Turn]], random: np.random.Generator
) -> Iterator[list[float]]:
    """As `COLUMNS`. The last three are right when they have to choose."""
    for _ in range(FAMILIES):
        members = family(people, 6, random)
        members, strangers = members[:5], members[5:]
        known = {str(person): hellos[person][0][0] for person in members}
        for person in members:
            number = 1 + random.integers(TURNS)
            print_, spectrum = turns[person][number]
            speaker, name = attributed(print_, known), str(person)
            likeness = np.array([print_.likeness(each) for each in known.values()])
            nearness = [-np.linalg.norm(spectrum - hellos[each][0][1]) for each in members]
            yield [
                speaker.sure and speaker.likeliest == name,
                speaker.sure and speaker.likeliest != name,
                name in speaker.ruled_out,
                len(speaker.ruled_out - {name}) / (len(members) - 1),
                attributed(turns[strangers[0]][number][0], known).sure if strangers else np.nan,
                *(members[np.argmax(scores)] == person for scores in (*likeness.T, nearness)),
            ]


if __name__ == "__main__":
    main()
