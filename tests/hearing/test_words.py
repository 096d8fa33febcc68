"""From the model's guesses to a value: the lists of words, and the judge."""

import pytest

from hearing.judge import judge
from hearing.lexicon import LARGE, MUDDLE, VALUES, lexicon
from hearing.terms import LANGUAGES

SAID = {
    "en": {
        53: ["Fifty-three.", "five three", "5, 3", "I've got a fifty-three", "a five and a three", "53, yes, 53"],
        44: ["double fours", "Double 4's!", "four hundred", "400", "a pair of fours", "four four"],
        21: ["Mia!", "MEXICO", "I have a Mia", "Mia, Mia!", "two one"],
        11: ["snake eyes", "one hundred", "eleven"],
        84: ["eighty-four", "eight four", "84"],
        40: ["forty"],
        10: ["10, 0"],
        LARGE: ["153", "a thousand", "5300"],
        MUDDLE: ["fifty-three or fifty-four", "three, two, one", "a thousand and fifty-three"],
        None: ["", "your turn", "Miami", "Mia, pass the cup", "someone", "?!"],
    },
    "de": {
        53: ["dreiundfünfzig", "Drei und Fünfzig", "ich habe fünf drei"],
        44: ["Viererpasch", "4er-Pasch", "Pasch vier"],
        21: ["Mäxchen", "Mäckschen"],
        35: ["fünfunddreißig"],
    },
    "nl": {53: ["drieënvijftig", "drie en vijftig"], 44: ["dubbel vier", "vierhonderd"], 84: ["vierentachtig"]},
}


@pytest.mark.parametrize(
    ("language", "text", "number"),
    [(language, text, number) for language in SAID for number, texts in SAID[language].items() for text in texts],
)
def test_the_number_in_a_text(language, text, number):
    assert lexicon(language).number_in(text) == number


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_number_has_words_and_no_phrase_is_read_as_another(language):
    words = lexicon(language)
    assert {number for phrase, number in words.phrases.items() if phrase[0].isalpha()} >= set(range(100))
    assert [phrase for phrase, number in words.phrases.items() if words.number_in(phrase) != number] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bid_is_favoured_no_more_than_a_near_miss(language):
    words = lexicon(language)
    assert len({words.weight(str(number), True) for number in range(10, 100)}) == 1
    assert words.weight("53", True) > words.weight("bye", True) == words.weight("5", True)


def verdict(*guesses):
    return judge([(text, chance, True) for text, chance in guesses], lexicon("en"))


def test_there_are_21_values_and_each_can_be_heard():
    assert [verdict((str(value), 0.5)) for value in sorted(VALUES)] == sorted(VALUES)
    assert len(VALUES) == 21


def test_84_is_not_44():
    assert verdict(("84", 0.7), ("44", 0.2)) is None
    assert verdict(("84", 0.3), ("44", 0.6)) == "unsure"


def test_the_spellings_of_a_value_add_up():
    assert verdict(("53", 0.2), ("fifty-three", 0.2), ("5, 3.", 0.2), ("63", 0.1)) == 53


def test_two_values_that_are_close_leave_it_unsure():
    assert verdict(("53", 0.5), ("63", 0.3)) == "unsure"


def test_two_values_in_one_breath_leave_it_unsure():
    assert verdict(("53, no, 54", 0.9)) == "unsure"


def test_other_talk_outweighs_a_bid_that_it_sounds_like():
    assert verdict(("bye bye", 0.9), ("five five", 0.005)) is None


def test_the_best_of_bad_guesses_is_no_bid():
    assert verdict(("53", 0.0001)) == "unsure"
    assert verdict() is None


def test_a_text_that_was_given_up_speaks_only_against_a_value():
    assert judge([("may I have", 0.1, True), ("Mia", 0.8, False)], lexicon("en")) is None
    assert judge([("53", 0.1, True), ("I have", 0.8, False)], lexicon("en")) == 53
    assert judge([("53", 0.1, True), ("83", 0.1, False)], lexicon("en")) == "unsure"
