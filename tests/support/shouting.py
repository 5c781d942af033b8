from audio.sound import LISTENING_RATE
from benchmarks.room.acoustics import add
from benchmarks.room.cast import Cast, Speaker
from benchmarks.room.noises import room_tone
from benchmarks.room.speech import say

# These synthesisers say a line the same way every time.
ANA, BEN, CY = Speaker("espeak", "en-us+f2"), Speaker("flite", "awb"), Speaker("flite", "kal16")
FAMILY = Cast("tuning", (ANA, BEN, CY))


def ben_shouts(*ends):
    track, shout = room_tone(ends[-1] + 1, FAMILY.random("tone")), say(BEN, "Top face!")
    for end in ends:
        add(track, shout, end - len(shout) / LISTENING_RATE)
    return track
