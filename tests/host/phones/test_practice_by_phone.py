from tests.support.party import Party, until


async def test_one_phone_practises_and_is_sent_no_card_of_the_hosts_players():
    async with Party("contest", players=()) as party:
        (ana,) = (await party.sit("Ana")).values()
        await party.answer("players", "that's everyone")
        while (await party.asked("confirm", "shout")).wait == "confirm":
            await party.answer("confirm", "yes")
        await until(lambda: "shout" in ana.view.get("may", ()))
        await ana.act("shout")
        await party.silence("guess")
        await party.until(lambda: party.state.active == "Gizmo" and party.question)
        await ana.catch_up()
        assert (ana.view["card"], ana.view["may"]) == (None, ["point"])
        await ana.act("point", card=party.state.hands["Gizmo"], off_centre=0)
        await party.until(lambda: len(party.all("scores")) == 2)
        assert party.state.purples["Ana"] == 1
        stranger = await party.enter()
        assert await stranger.refused(type="sit", name="Gizmo")
