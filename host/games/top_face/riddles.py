"""What a guesser who cannot see is told of their cards, and what comes of their own words about the face."""

from collections import Counter

from engine.top_face import moves
from engine.top_face.clues import showing
from engine.top_face.state import Claim, Reply, Riddle, State
from host.conversation.line import Line
from host.faces.traits import Traits, all_traits, enquiry_in, groups_of_traits, name_for
from prompts.listening import word_list

EASY_TO_HEAR = 8  # cards in a list


def news_of(riddle: Riddle, *, every_number: bool = False) -> Line:
    """The riddle as it is set, or what the last question has brought."""
    return _joined([*map(_reply, riddle.replies[-1:]), *_standing(riddle, every_number)])


def all_of(riddle: Riddle) -> Line:
    whose = [Line("riddle.whose", maker=riddle.maker)] * bool(riddle.replies)
    return _joined([*whose, *map(_reply, riddle.replies), *_standing(riddle, every_number=True)])


def _standing(riddle: Riddle, every_number: bool) -> list[Line]:
    cards, traits = riddle.shortlist, all_traits()
    numbers = [Line("riddle.cards", cards=cards)] * (every_number or len(cards) <= EASY_TO_HEAR)
    clues = " ".join(traits[feature][value].clue for feature, value in riddle.clues)
    if riddle.questions:
        key = "riddle.again" if riddle.replies else "riddle.set"
        return [Line(key, maker=riddle.maker, count=len(cards), goal=riddle.goal, questions=riddle.questions), *numbers]
    if not riddle.replies:
        return [Line("top_face.clues.given", maker=riddle.maker, clues=clues, cards=cards)]
    if len(cards) > riddle.goal:
        return [Line("riddle.missed", count=len(cards)), *(numbers or [Line("riddle.by_place")])]
    return [Line("riddle.earned" if clues else "riddle.narrowed", clues=clues, cards=cards)]


def _reply(reply: Reply) -> Line:
    return Line("riddle.yes" if reply.yes else "riddle.no", trait=name_for(reply.traits))


def _joined(parts: list[Line]) -> Line:
    return Line("riddle.parts", parts=parts)


def described(state: State, riddle: Riddle) -> Line:
    """A few cards one by one, by what tells them apart. Of many, the commonest thing about each feature."""
    cards = riddle.shortlist
    if len(cards) > EASY_TO_HEAR:
        commonest = (next(iter(_tally(state, riddle, feature, at_rest=False)), None) for feature in all_traits())
        return Line("riddle.survey", count=len(cards), tally=[line for line in commonest if line])
    places = word_list("ordinals")
    lines = (
        Line("riddle.card", place=places[at], card=card, traits=_marks(state, card, cards))
        for at, card in enumerate(cards)
    )
    return _joined(list(lines))


def _marks(state: State, card: int, cards: tuple[int, ...]) -> tuple[str, ...]:
    shown = [trait for trait in state.setup.faces[card - 1] if all_traits()[trait[0]][trait[1]].make]
    own = [trait for trait in shown if showing(state.setup.faces, cards, [trait]) != cards]
    return tuple(name_for([trait]) for trait in own or shown)


def _tally(state: State, riddle: Riddle, feature: str, *, at_rest: bool = True) -> list[Line]:
    values = Counter(dict(state.setup.faces[card - 1])[feature] for card in riddle.shortlist)
    return [
        Line("riddle.so_many", count=count, trait=name_for([(feature, value)]))
        for value, count in values.most_common()
        if at_rest or feature == "colour" or all_traits()[feature][value].make
    ]


def questions_for(state: State, riddle: Riddle) -> dict[str, dict[str, int]]:
    """By feature, those that would tell something, with how many of the cards would answer yes."""
    asked: list[Traits] = [((feature, value),) for feature, values in all_traits().items() for value in values]
    offered: dict[str, dict[str, int]] = {}
    for traits in (*asked, *groups_of_traits()):
        if 0 < (count := len(showing(state.setup.faces, riddle.shortlist, traits))) < len(riddle.shortlist):
            offered.setdefault(traits[0][0], {})[name_for(traits)] = count
    return offered


def reply_to(state: State, guesser: str, text: str) -> moves.Ask | moves.Point | Line:
    """A line is about the cards, which anybody with eyes could look at, so it costs no question."""
    riddle, enquiry = state.riddles[guesser], enquiry_in(text)
    if enquiry.feature:
        return Line("riddle.tally", count=len(riddle.shortlist), tally=_tally(state, riddle, enquiry.feature))
    if not enquiry.traits:
        return Line("riddle.not_shown")
    trait, fitting = name_for(enquiry.traits), showing(state.setup.faces, riddle.shortlist, enquiry.traits)
    if len(fitting) in (0, len(riddle.shortlist)):
        return Line("riddle.all_have" if fitting else "riddle.none_has", trait=trait)
    if state.questions_left(guesser):
        counted = Line("riddle.so_many", count=len(fitting), trait=trait)
        return counted if enquiry.only_counts else moves.Ask(guesser, enquiry.traits)
    if enquiry.is_a_choice and len(fitting) == 1:
        return moves.Point((Claim(guesser, fitting[0]),))
    return Line("riddle.which_have" if enquiry.only_counts else "riddle.none_left", trait=trait, cards=fitting)


def card_at(riddle: Riddle, place: str) -> int | None:
    """Of an even number of cards, the middle one is the earlier of two."""
    cards, ordinals = riddle.shortlist, word_list("ordinals")
    places = {"middle": (len(cards) - 1) // 2, "last": len(cards) - 1, "last_but_one": len(cards) - 2}
    at = places[place] if place in places else ordinals.index(place)
    return cards[at] if 0 <= at < len(cards) else None
