"""Which of the numbered topics the table means: "two and four", "the last one", "the one about the bear"."""

from collections.abc import Mapping

from host.games.facade.topic_writer import gist_of
from host.understanding.numbers import number_in
from host.understanding.words import plain_words
from prompts.listening import word_list


def picked(text: str, topics: Mapping[int, str]) -> list[int]:
    """Empty unless it is clear."""
    words = [word for word in plain_words(text) if word not in (*word_list("numbering"), *word_list("fillers"))]
    numbers = {number_in((word,)) for word in words}
    if None in numbers:  # among other words, "one" is no number
        numbers = {place for place, ordinal in enumerate(word_list("ordinals"), 1) if ordinal in words}
        numbers |= {max(topics) for word in words if word in word_list("last")}
    return [number for number in topics if number in (numbers or _by_a_word(text, topics))]


def numbered(text: str, topics: Mapping[int, str]) -> list[int] | None:
    """None if the words are about something else. They may give a number that no topic has."""
    small = (*word_list("numbering"), *word_list("fillers"), *word_list("before_a_topic"))
    words = [word for word in plain_words(text) if word not in small]
    places = {word: place for place, word in enumerate(word_list("ordinals"), 1)}
    places |= dict.fromkeys(word_list("last"), max(topics, default=0))
    if "one" in words[1:] and words[0] in places:  # "the second one"
        words.remove("one")
    numbers = [places.get(word, number_in((word,))) for word in words]
    if numbers and None not in numbers:
        return [number for number in numbers if number is not None]
    return (picked(text, topics) or None) if words[:1] == ["one"] and topics else None


def _by_a_word(text: str, topics: Mapping[int, str]) -> set[int]:
    having = ([number for number in topics if word in gist_of(topics[number])] for word in gist_of(text))
    return {numbers[0] for numbers in having if len(numbers) == 1}
