"""The conversation as a state machine: an event goes in, and a new state and effects come out. No I/O and no clock."""

from dataclasses import replace

from host.table import asides, asking, requests
from host.table.attempts import admit, caption, is_for_any_time, meaning_of, pay_attention, wants_attention
from host.table.draft import Draft, Situation
from host.table.effects import (
    CutOff,
    Effect,
    Finished,
    ListenFor,
    Play,
    Quit,
    Say,
    Serve,
    ShowPause,
    ShowTimer,
    Sound,
    StartOver,
)
from host.table.inputs import Attempt, Closed, Input, Lost, Notice, Played, Queued, Restored, Silence, Talking, Tick
from host.table.state import Aside, Asking, Conversation, Pause, Script, Telling

Event = Input | requests.Request | requests.FromVoice
MOST_WAITING = 32
MOST_REPEATED = 12


def step(state: Conversation, event: Event, situation: Situation) -> tuple[Conversation, list[Effect]]:
    if isinstance(event, Played):
        return state, [Play(event, refused=state.paused and not event.even_paused)]
    draft = Draft(state, situation)
    if isinstance(event, Input):
        _from_room(draft, event)
    elif isinstance(event, requests.FromVoice):
        _from_voice(draft, event)
    else:
        _from_script(draft, event)
    _settle_timer(draft)
    while _advance(draft):
        _settle_timer(draft)
    return draft.state, [*_changes_to_show(state, draft.state), *draft.effects]


def _from_room(draft: Draft, event: Queued | Talking | Tick | Silence) -> None:
    state = draft.state
    match event:
        case Talking(active):
            draft.change(somebody_talks=active)
        case Tick():
            draft.change(attending=state.attending and (state.somebody_talks or draft.now < state.attention_until))
        case Silence():
            if state.waiting:
                asking.run_out(draft)
        case _:
            if item := admit(draft, event) if isinstance(event, Attempt) else event:
                draft.change(inbox=(*state.inbox, item)[-MOST_WAITING:])


def _from_voice(draft: Draft, event: requests.FromVoice) -> None:
    state = draft.state
    if isinstance(event, requests.LineBegan):
        earlier = () if state.new_paragraph else state.recent[1 - MOST_REPEATED :]
        draft.change(recent=(*earlier, event.text), new_paragraph=False)
        if isinstance(state.top, Asking) and isinstance(state.voice, Say) and state.voice.line is state.top.prompt:
            draft.amend(prompt_words=event.text)
    elif state.voice:
        draft.change(voice=None)
        if isinstance(state.top, Telling):
            draft.amend(what=None)


def _from_script(draft: Draft, request: requests.Request) -> None:
    state = draft.state
    match request:
        case Telling():
            draft.push(request)
        case Asking():
            _ask(draft, request)
        case requests.BeginAside():
            asides.begin(draft, by_script=True, with_script=True)
        case requests.EndAside() if isinstance(state.top, Aside):
            draft.amend(with_script=False)
        case requests.Abandon(depth):
            if depth < len(state.stack):
                _cut_off(draft)
                draft.change(stack=state.stack[:depth], unanswered=None)
        case requests.Follow(Script.BEHIND):
            draft.change(script=Script.BEHIND if state.script is Script.CURRENT else state.script)
        case requests.Follow(Script.UNDONE, corrected):
            draft.change(script=Script.UNDONE, corrected=corrected, unanswered=None, last=None)
        case requests.Follow(script):
            draft.change(script=script)
        case requests.NewParagraph():
            draft.end_paragraph()
        case requests.HearAgain(attempts):
            draft.change(held=(*attempts, *state.held))
        case requests.SetTimer(timer):
            draft.change(timer=timer)


def _ask(draft: Draft, frame: Asking) -> None:
    state, asked = draft.state, (frame.question, frame.prompt)
    draft.push(frame)
    if _must_start_over(draft.state):
        return
    draft.change(hushed=False, unanswered=asked)
    asking.put(draft, None if state.unanswered == asked else frame.prompt)
    if state.corrected and not state.in_aside:
        draft.change(corrected=None)
        if state.corrected.question == frame.question:
            asking.finish(draft, state.corrected.answer)


def _advance(draft: Draft) -> bool:
    """Do the next thing. False if it is somebody else's turn: the script's, the voice's or the table's."""
    state, top = draft.state, draft.state.top
    if state.voice:
        return _listen_while_speaking(draft)
    if top is None or (isinstance(top, Aside) and top.with_script):
        return False
    if isinstance(top, Aside):
        _leave_aside(draft, top)
    elif _must_start_over(state):
        draft.pop()
        draft.emit(StartOver())
    elif isinstance(top, Telling):
        _tell(draft, top)
    elif top.to_say is not None:
        asking.go_on_putting(draft)
    elif waiting := (*state.held, *state.inbox):
        draft.change(held=waiting[1:], inbox=())
        _take(draft, top, waiting[0])
    else:
        return asking.go_on_waiting(draft)
    return True


def _must_start_over(state: Conversation) -> bool:
    top = state.top
    if state.script is Script.BEHIND:
        return isinstance(top, Asking) and not state.in_aside
    scripts_turn = isinstance(top, Asking) or (isinstance(top, Telling) and top.for_script)
    interrupted = any(isinstance(frame, Aside) and not frame.by_script for frame in state.stack)
    return state.script is Script.UNDONE and scripts_turn and not interrupted


def _tell(draft: Draft, telling: Telling) -> None:
    if telling.what is None:
        draft.pop()
        if telling.for_script:
            draft.emit(Finished())
        return
    hushed = draft.state.hushed and isinstance(telling.what, Say)
    voice = replace(telling.what, aloud=False) if hushed and isinstance(telling.what, Say) else telling.what
    draft.change(voice=voice)
    draft.emit(voice)


def _take(draft: Draft, frame: Asking, item: Queued) -> None:
    draft.amend(shown=False)
    match item:
        case Notice(text):  # such as a phone joining: the table is busy, not gone
            asking.put(draft, None)
            draft.push(Telling(Say(text)))
        case Restored():
            if isinstance(frame.about, Pause) and frame.about.until_restored:
                asking.finish(draft, None)
        case Lost() | Closed():
            _lose(draft, item)
        case _:
            asking.hear(draft, item)


def _lose(draft: Draft, item: Lost | Closed) -> None:
    if isinstance(item, Closed):
        asking.stop(draft, Quit(for_good=True))
    else:
        asides.wait_for_microphone(draft, item.reason)


def _listen_while_speaking(draft: Draft) -> bool:
    """A command is served in mid-line, and any answer ends a question's line. The rest is kept for the next wait."""
    state, putting = draft.state, isinstance(draft.state.top, Asking)
    speaking = isinstance(state.voice, Say) and state.voice.aloud and draft.situation.lines_take_time
    if not state.inbox or not (speaking or (putting and isinstance(state.voice, Sound))):
        return False
    item = state.inbox[0]
    draft.change(inbox=state.inbox[1:])
    found = meaning_of(draft, item) if isinstance(item, Attempt) else None
    calls_out = isinstance(item, Attempt) and not found and wants_attention(draft, item)
    if calls_out:
        pay_attention(draft)
    if not putting and isinstance(item, Lost | Closed):
        _cut_off(draft)
        _lose(draft, item)
    elif not putting and isinstance(item, Attempt) and is_for_any_time(found):
        _cut_off(draft)
        caption(draft, item, found)
        asking.act_on(draft, found, item)
    elif putting or not calls_out:
        draft.change(held=(*state.held, item)[-MOST_WAITING:])
        if putting and (found or calls_out or isinstance(item, Lost | Closed)):
            _cut_off(draft)
            draft.amend(to_say=())
    return True


def _cut_off(draft: Draft) -> None:
    if draft.state.voice:
        draft.change(voice=None)
        draft.emit(CutOff())


def _leave_aside(draft: Draft, aside: Aside) -> None:
    """Serve its command if it has one. Then the question is put again, if it was lost."""
    if aside.to_serve:
        draft.amend(to_serve=None, with_script=True)
        draft.emit(Serve(aside.to_serve))
        return
    draft.pop()
    if aside.by_script:
        return
    draft.change(question=aside.question, asked_at=aside.asked_at)
    if isinstance(below := draft.state.top, Asking) and not _must_start_over(draft.state):
        draft.change(hushed=False, unanswered=(below.question, below.prompt))
        asking.put(draft, below.prompt if aside.ask_again and not isinstance(below.about, Pause) else None)
    if aside.outcome and draft.state.script is not Script.UNDONE:
        asking.act_on(draft, aside.outcome, aside.said)


def _settle_timer(draft: Draft) -> None:
    if timer := draft.state.timer:
        draft.change(timer=timer.standing_still(timer.held or draft.state.in_aside, draft.now))


def _changes_to_show(before: Conversation, after: Conversation) -> list[Effect]:
    effects: list[Effect] = []
    if (before.question, before.attending) != (after.question, after.attending):
        effects.append(ListenFor(after.question, after.attending))
    if before.timer != after.timer:
        effects.append(ShowTimer())
    if before.paused != after.paused:
        effects.append(ShowPause(after.paused))
    return effects
