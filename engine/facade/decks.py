"""Changes to the cards and topics in mid-game."""

from dataclasses import replace

from engine.facade import events, moves
from engine.facade.cards import Card, Deck
from engine.facade.state import LONGEST_TOPIC, Outcome, Phase, State
from engine.rules import Event, IllegalMove, require


def draw_other_kind(state: State, player: str, *unlike: Card) -> tuple[State, Card | None]:
    kinds = {card.kind for card in (*state.hands[player], *unlike)}
    deck, card = state.cards.draw(prefer=lambda card: card.kind not in kinds)
    hand = (*state.hands[player], card) if card else state.hands[player]
    return replace(state, cards=deck, hands={**state.hands, player: hand}), card


def swap_card(state: State, move: moves.SwapCard) -> Outcome:
    hand = state.hands.get(move.player, ())
    require(0 <= move.index < len(hand), "no_card")
    require(state.phase is Phase.BETWEEN_ROUNDS or move.player not in state.round.revealed, "not_now")
    old = hand[move.index]
    state = replace(state, hands={**state.hands, move.player: hand[: move.index] + hand[move.index + 1 :]})
    # Whoever cannot sing one card is not handed the next song.
    state, card = draw_other_kind(state, move.player, old)
    if card is None:
        raise IllegalMove("no_other_card")
    return replace(state, cards=state.cards.discard(old)), (events.CardSwapped(move.player, card),)


def new_topic(state: State, topic: str) -> Outcome:
    """The writing begins again, so what was handed in is handed back."""
    require(len(topic) <= LONGEST_TOPIC, "too_long")
    deck = replace(state.topics, pile=(topic, *state.topics.pile)) if topic else state.topics
    if state.phase is not Phase.WRITING:
        require(topic, "pens_are_down")
        return replace(state, topics=deck), ()
    deck, drawn = deck.draw(prefer=lambda other: bool(topic) or other != state.round.topic)
    assert drawn is not None
    require(topic or drawn != state.round.topic, "no_other_topic")
    round = replace(state.round, topic=drawn, compliments={})
    return replace(state, topics=deck.discard(drawn), round=round), (events.TopicChanged(),)


def replace_decks(state: State, move: moves.NewDecks) -> Outcome:
    """A card or a topic in play that the new decks lack is changed for one that they have."""
    require(move.topics, "no_topics")
    hands = {player: tuple(card for card in hand if card in move.cards) for player, hand in state.hands.items()}
    held, seen = {card for hand in hands.values() for card in hand}, set(state.topics.discards)
    fresh = tuple(topic for topic in move.topics if topic not in seen)
    topics = Deck(fresh, state.topics.seed, tuple(topic for topic in move.topics if topic in seen))
    cards = Deck(tuple(card for card in move.cards if card not in held), state.cards.seed)
    before = state
    setup = replace(state.setup, decks=move.decks, topics=move.topics, cards=move.cards)
    topics_change = set(move.topics) != set(state.setup.topics)
    state = replace(state, setup=setup, hands=hands, cards=cards, topics=topics if topics_change else state.topics)
    caused: list[Event] = []
    for player, hand in before.hands.items():
        for _ in range(len(hand) - len(hands[player])):
            state, card = draw_other_kind(state, player)
            caused += [events.CardSwapped(player, card)] if card else []
    unwritten = state.phase is Phase.WRITING and not state.round.compliments
    if topics_change and unwritten and state.round.topic not in move.topics:
        state, changed = new_topic(state, "")
        caused += changed
    return state, tuple(caused)
