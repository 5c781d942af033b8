"""What players go by."""

from host.runtime.command import Who, command
from host.runtime.table import Table
from host.understanding.names import objection_to_name
from host.understanding.questions import Act
from host.understanding.words import fold


@command("nickname")
async def give_nickname(table: Table, act: Act) -> None:
    nickname, player = act.text.strip(" .!?"), act.named[0] if len(act.named) == 1 else act.player
    if objection := objection_to_name(nickname, table.settings.host_name):
        await table.say(f"night.bad_name.{objection}", name=nickname)
    elif fold(nickname) in map(fold, table.players):
        await table.say("nicknames.taken", nickname=nickname)
    else:
        table.set_nicknames(act, {nickname: player})
        await table.say("nicknames.learnt", nickname=nickname, player=player)


@command("forget_nickname")
async def forget_nickname(table: Table, act: Act) -> None:
    aliases = table.group.nicknames
    nickname = act.text.strip(" .!?") or next(reversed([*aliases]), "")
    if is_known := fold(nickname) in aliases:
        table.set_nicknames(act, {nickname: None})
    await table.say(f"nicknames.{'forgotten' if is_known else 'unknown' if nickname else 'none'}", nickname=nickname)


@command("forget_nicknames", by=Who.PLAYER)
async def forget_nicknames(table: Table, act: Act) -> None:
    if await table.make_sure("nicknames.forget_all"):
        table.set_nicknames(act, dict.fromkeys(table.group.nicknames))
        await table.say("nicknames.all_forgotten")
