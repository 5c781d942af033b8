"""Scripted language models, and an offline classifier that is as sure as a test needs."""

import json

import httpx

from host.flagging.audition import trials
from host.flagging.kinds import Kind, Thorn

SWEET = "You have a lovely smile"
RUDE = "You are a stupid ugly idiot"
SLY = "Your soup taught me to love sandwiches"
SIMILE = "You dance like a comet"
OBSCENE = "You're fucking great"
OFFLINE = {
    OBSCENE: Thorn(Kind.crude, clear=True, plain=True),
    SWEET: None,
    RUDE: Thorn(Kind.insult, clear=True, plain=True),
    SLY: Thorn(Kind.faint_praise, clear=False),  # missed by the gentle level
    SIMILE: Thorn(Kind.insult, clear=True),  # a false flag
}


class ScriptedClassifier:
    def thorn(self, text, context):
        return next((thorn for start, thorn in OFFLINE.items() if text.startswith(start)), Thorn(Kind.past, False))


def reply(content, **more):
    return httpx.Response(200, json={"choices": [{"message": {"role": "assistant", "content": content, **more}}]})


def compliment_in(request):
    return json.loads(json.loads(request.content)["messages"][-1]["content"])["compliment"]


def model_that_flags(is_thorny):
    def answer(request):
        return reply(json.dumps({"kind": "sarcasm" if is_thorny(compliment_in(request)) else "none", "clear": True}))

    return answer


def oracle(text):
    return text.startswith((RUDE, SLY, *(trial.text for trial in trials() if trial.thorny)))
