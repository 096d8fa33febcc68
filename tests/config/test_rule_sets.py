"""The table's own rule sets."""

import pytest

from companion.config.rule_sets import RuleSets
from companion.game.rules import PRESETS
from companion.refusals import Refused
from hearing import models
from hearing.terms import LANGUAGES

FILLER, BRAILLE, SELECTOR = "\N{HANGUL FILLER}", "\N{BRAILLE PATTERN BLANK}", "\N{VARIATION SELECTOR-16}"


@pytest.fixture
def rule_sets(store):
    return RuleSets(store)


def names(rule_sets):
    return [own["name"] for own in rule_sets.offer()["own"]]


@pytest.mark.parametrize("installed", [False, True])
def test_the_offer_names_the_languages_that_bids_are_heard_in(rule_sets, installed, monkeypatch):
    monkeypatch.setattr(models, "installed", lambda: installed)
    assert list(rule_sets.offer()["heard_in"]) == list(LANGUAGES) * installed


@pytest.mark.parametrize("name", ["", " ", FILLER, BRAILLE, SELECTOR, f"{BRAILLE} {FILLER}{SELECTOR}"], ids=ascii)
def test_a_name_that_looks_blank_is_refused(rule_sets, name):
    with pytest.raises(Refused) as refusal:
        rule_sets.save(name, "mia")
    assert (refusal.value.kind, names(rule_sets)) == ("bad-name", [])


@pytest.mark.parametrize(
    ("name", "replaced"),
    [("friday", "Friday"), (" FRI day", "Friday"), (f"Friday{FILLER}", "Friday"), ("Fridays", None)],
    ids=ascii,
)
def test_the_preview_names_the_set_that_saving_then_replaces(rule_sets, name, replaced):
    rule_sets.save("Friday", "mia")
    assert rule_sets.preview(name, "meyer")["replaces"] == replaced
    assert names(rule_sets) == ["Friday"]
    rule_sets.save(name, "meyer")
    assert names(rule_sets) == [*([] if replaced else ["Friday"]), name.strip()]


def test_a_set_that_was_stored_under_a_blank_name_is_offered_and_can_be_deleted(store, rule_sets):
    store.keep("rule-sets", [{"name": name, "rules": rule_sets.check("mia")} for name in (FILLER, BRAILLE)])
    assert rule_sets.preview("", "mia")["replaces"] is None
    rule_sets.remove(FILLER)
    assert names(rule_sets) == [BRAILLE]


def test_the_preview_says_which_presets_do_with_spoken_bids(rule_sets):
    assert {preset for preset in PRESETS if rule_sets.preview("", preset)["may_speak"]} == {
        "mia",
        "maexchen",
        "mexicali",
    }
