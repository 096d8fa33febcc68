"""The game fits every screen without scrolling."""

from functools import partial
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.driver import SIZES

# What sticks out of the screen or of the part that it belongs in, and type that is too small.
MISFITS = """() => {
  const found = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) found.push("the page scrolls");
  const parts = [
    [".table", ".messages > *, .seat, .rung, .key, .bar > *, .afterwards .button, .faces button, .board, .cup"],
    [".stage", ".past > *"],
    [".seat", ".name, .lives, .result"],
    [".face", ".caption, .value, .remark, .shown, .stamp, .why, .cost, .lesson > *, .lesson-keys > *"],
    [".board", ".moves .button"],
    [".turns", ".asked"],
    [".turn-card", ".side > *"],
    [".cup", ".reading, .handles .button"],
    [".question", "p, .button"],
    [".made", ".made-rule"],
    [".moment", "b, svg"],
    [".key", "span"],
    [".table", ".pays, .other-ways"],
    [".pays", "span, b, small"],
    [".rung", ".numeral, small"],
  ];
  for (const [outer, inner] of parts) {
    for (const frame of document.querySelectorAll(outer)) {
      const room = frame.getBoundingClientRect();
      for (const part of frame.querySelectorAll(inner)) {
        const { left, right, top, bottom, width } = part.getBoundingClientRect();
        const over = Math.max(room.left - left, right - room.right, room.top - top, bottom - room.bottom);
        if (width && over > 1) found.push(`${part.className} (${part.textContent}) leaves ${outer} by ${over | 0}`);
      }
    }
  }
  for (const part of document.querySelectorAll(".table *")) {
    const hasText = [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const size = parseFloat(getComputedStyle(part).fontSize);
    if (hasText && size < 12 && part.checkVisibility() && !part.closest(".unseen"))
      found.push(`${part.textContent} is set in ${size} px`);
  }
  return found;
}"""

# The names that something clips, or that break within a word.
CUT_NAMES = """(words) => {
  const found = [];
  const texts = document.createTreeWalker(document.querySelector(".table"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.checkVisibility() || text.parentElement.closest(".unseen")) continue;
    for (const word of words.filter((word) => text.data.includes(word))) {
      const range = new Range();
      range.setStart(text, text.data.indexOf(word));
      range.setEnd(text, range.startOffset + word.length);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      const middle = (top + bottom) / 2;
      let cut = new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
      for (let frame = text.parentElement; frame; frame = frame.parentElement) {
        const room = frame.getBoundingClientRect();
        const outside = left < room.left - 0.1 || right > room.right + 0.1 || middle > room.bottom;
        cut ||= outside && getComputedStyle(frame).overflow === "hidden";
      }
      if (cut) found.push(`${word} in ${text.parentElement.closest("[class]").className}`);
    }
  }
  return found;
}"""

FLAT = (
    *(scenes.first_turn, scenes.trouble_in_a_crowd, scenes.verdict_with_six_rules, scenes.verdict_in_doubt),
    *(scenes.six_at_a_bid, scenes.six_at_a_verdict, scenes.won),
)


@pytest.mark.parametrize(
    ("locale", "flat", "played"),
    [("de-DE", False, scenes.SCENES), ("nl-NL", True, FLAT)],
    ids=["in German", "lying flat in Dutch"],
)
def test_every_scene_fits_every_screen(locale, flat, played, service, box, open_page):
    tablet = open_page(service, locale=locale, script=f"localStorage['mia-flat'] = {str(flat).lower()}")
    misfits = {}
    for scene in played:
        scenes.play(scene, box)
        tablet.catch_up()
        for size in SIZES:
            tablet.resize(size)
            if found := tablet.page.evaluate(MISFITS):
                misfits[size, scene.__name__] = found
    assert tablet[".far-side"].count() == flat
    assert not misfits, "\n".join(map(str, misfits.items()))


@pytest.mark.parametrize("flat", [False, True], ids=["standing", "lying flat"])
def test_ordinary_names_are_never_cut_short(flat, service, box, open_page):
    tablet = open_page(service, script=f"localStorage['mia-flat'] = {str(flat).lower()}")
    words, cut = " ".join(scenes.SIX).split(), {}
    for count, rules in product((4, 6, 8), ("mia", {"lives": "MIA"}, {"lives": 12})):
        for step in (
            partial(box.start, [*scenes.SIX, "Gus", "Hiro"][:count], rules),
            partial(box.turn, 41, 52),
            *(partial(box.do, move) for move in ("lift", "end")),
        ):
            step()
            tablet.catch_up()
            for size in SIZES:
                tablet.resize(size)
                if found := tablet.page.evaluate(CUT_NAMES, words):
                    cut.setdefault((size, count, str(rules)), set()).update(found)
    assert not cut, "\n".join(map(str, cut.items()))


def test_a_phone_on_its_side_is_as_readable_as_an_upright_one_and_can_be_played(service, box, open_page):
    scenes.six_at_a_bid(box)
    phone = open_page(service, size="sideways", has_touch=True)

    def heights(size):
        phone.resize(size)
        parts = (".headline h1", ".value", ".seat .lives", ".rung", ".key")
        return {part: phone[part].first.bounding_box()["height"] for part in parts}

    for _ in ("standing", "lying flat"):
        upright, sideways = heights("phone"), heights("sideways")
        assert {part: height for part, height in sideways.items() if height < 0.8 * upright[part]} == {}, upright
        phone.tap("Menu", "Lie flat")
    box.roll(43)
    phone.catch_up()
    phone.control(64).tap()
    expect(phone[".face"]).to_have_text("Mary Jo says64")


def test_the_busiest_scenes_are_accessible(service, box, open_page):
    box.start()
    tablet = open_page(service, size="phone")
    for scene in (scenes.trouble_in_a_crowd, scenes.long_round, scenes.verdict_with_six_rules, scenes.verdict_in_doubt):
        scenes.play(scene, box)
        tablet.catch_up()
        assert tablet.serious_findings() == []
