"""The doctor's check of a language model: the whole of the audition that a game gives it, timed and remembered."""

import asyncio
import math
import statistics
import time

from host.conversation.line import Line
from host.flagging.audition import FALSE_FLAGS_FORGIVEN, Audition
from host.flagging.endpoint import Endpoint
from host.flagging.failures import ModelFailure
from host.flagging.language_model import LanguageModel
from host.flagging.past_auditions import remember
from host.speech.shipped_checks import Finding

REPLY_SECONDS = 30  # enough for a local server to load a small model
ALL_SECONDS = 300


async def check_language_model(endpoint: Endpoint, llm_wait: float) -> list[Finding]:
    model, audition = LanguageModel(endpoint), Audition()
    seconds: list[float] = []
    try:
        while audition.untried:
            if sum(seconds) > ALL_SECONDS:
                return [(False, Line("doctor.model_too_slow", count=len(seconds), seconds=ALL_SECONDS))]
            start = time.monotonic()
            await asyncio.wait_for(audition.try_next(model), REPLY_SECONDS)
            seconds.append(time.monotonic() - start)
    except TimeoutError:
        return [(False, Line("doctor.model_silent", seconds=REPLY_SECONDS))]
    except ModelFailure as error:
        return [(False, Line("doctor.model_failed", cause=error))]
    finally:
        await model.close()
    remember(endpoint, audition.lasting_outcome)
    return [_judgement(audition), _speed(seconds[1:], llm_wait)]  # the first reply may include loading


def _judgement(audition: Audition) -> Finding:
    tally = audition.tally
    slots: dict[str, object] = {
        "caught": tally["caught"],
        "backhanded": tally["caught"] + tally["missed"],
        "false_flags": tally["false_flags"],
        "kind": tally["false_flags"] + tally["passed"],
    }
    if tally["unreadable"] > tally["caught"] + tally["passed"]:
        return False, Line("doctor.model_unreadable")
    if audition.passed:
        return True, Line("doctor.model_helps", **slots)
    flags_freely = tally["false_flags"] > FALSE_FLAGS_FORGIVEN
    return False, Line("doctor.model_flags_freely" if flags_freely else "doctor.model_misses", **slots)


def _speed(seconds: list[float], llm_wait: float) -> Finding:
    slow = statistics.quantiles(seconds, n=10, method="inclusive")[-1]
    slots: dict[str, object] = {
        "usual": f"{statistics.median(seconds):.1f}",
        "slow": f"{slow:.1f}",
        "wait": f"{llm_wait:g}",
        "enough": math.ceil(slow),
    }
    if not llm_wait:
        return True, Line("doctor.model_not_awaited", **slots)
    return slow <= llm_wait, Line("doctor.model_in_time" if slow <= llm_wait else "doctor.model_late", **slots)
