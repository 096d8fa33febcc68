"""The page has words for all that the Python can say. These need no browser."""

import json
import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import web
from companion.game.rules import PRESETS, Mix, Special
from companion.game.score import Payment
from companion.game.state import Verdict
from companion.game.switches import CHOICES
from companion.referee import commands
from companion.referee.public import FaultKind, NoticeKind, PressRefusal, Question, TurnView
from companion.referee.questions import EDITS
from companion.refusals import SENTENCES
from hearing.terms import Fault as Deafness
from tools import js_types
from vision.messages import Fault
from vision.reading import Reason

STATIC = Path(web.__file__).parent / "static"
NEVER_UNDONE = {"rematch", "undo", "see", "back", "uncovered", "shown", "opened", "exposed", "believe"}


def flatten(part, prefix=""):
    if isinstance(part, str):
        return {prefix.rstrip("."): part}
    return {key: text for name, inner in part.items() for key, text in flatten(inner, f"{prefix}{name}.").items()}


def catalogue(language):
    return flatten(json.loads((STATIC / "lang" / f"{language}.json").read_text("utf-8")))


def placeholders(text):
    return set(re.findall(r"{(\w+)}", text))


@pytest.mark.parametrize("language", ["de", "nl"])
def test_a_translation_has_the_same_entries_and_placeholders(language):
    english, other = catalogue("en"), catalogue(language)
    assert other.keys() == english.keys()
    differing = {key for key in english if placeholders(english[key]) != placeholders(other[key])}
    assert differing <= {"double.pasch"}  # a digit or a word, as the language has it


def test_every_kind_of_the_python_has_words():
    moves = {kind.__struct_config__.tag for kind in get_args(commands.Command)} - NEVER_UNDONE
    wanted = {
        *(f"error.{kind}" for kind in (*SENTENCES, "malformed", "not-found", "storage", "camera")),
        *(f"mix.{mix}" for mix in get_args(Mix)),
        *(f"notice.{kind}" for kind in (*get_args(NoticeKind), *get_args(FaultKind))),
        *(f"reason.{reason}" for reason in (*get_args(Reason), "gap")),
        *(f"camera.{fault}.{part}" for fault in (*get_args(Fault), "none") for part in ("name", "advice")),
        *(f"microphone.{fault}" for fault in get_args(Deafness)),
        *(f"switch.{key}.{str(value).lower()}" for key, values in CHOICES.items() for value in (*values, "name")),
        *(f"special.{special}.{part}" for special in get_args(Special) for part in ("name", "means")),
        *(f"preset.{preset}.{part}" for preset in PRESETS for part in ("name", "top", "blurb")),
        *(f"stamp.{why}" for why in get_args(get_type_hints(Verdict)["why"])),
        *(f"recap.why.{why}" for why in get_args(get_type_hints(Payment)["why"]) if why not in ("start", "verdict")),
        *(f"turn.{do}{untold}" for do in get_args(get_type_hints(TurnView)["do"]) for untold in ("", "-untold")),
        *(f"level.{level}" for level in get_args(commands.Level)),
        *(f"undo.{move}" for move in moves),
        *(f"mend.{mend}" for mend in EDITS),
        *(f"key.{mend}" for mend in (*EDITS, "confirm")),
        *(f"ask.{kind}" for kind in get_args(get_type_hints(Question)["kind"])),
        *(f"refusal.{kind}" for kind in get_args(PressRefusal)),
    }
    assert wanted - catalogue("en").keys() == set()


def test_an_error_uses_only_the_details_that_come_with_it():
    english = catalogue("en")
    for kind, sentence in SENTENCES.items():
        assert placeholders(english[f"error.{kind}"]) <= {*placeholders(sentence), "error"}, kind


def test_every_entry_that_a_script_names_exists():
    scripts = "\n".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    named = set(re.findall(r'\bt\("([\w.-]+)"', scripts))
    assert len(named) > 100
    assert named - catalogue("en").keys() == set()


def test_the_pages_types_are_those_of_the_view():
    assert js_types.TARGET.read_text("utf-8") == js_types.text(), "Run python -m tools.js_types"
