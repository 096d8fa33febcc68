"""The rule sets that a game can start with."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from web.ports import RuleSets
from web.routes import body_as, reply


class RuleSet(Struct, forbid_unknown_fields=True):
    """The body of a post to `/api/rules/...`."""

    name: str = ""
    rules: Any = None


def blueprint(rule_sets: RuleSets) -> Blueprint:
    routes = Blueprint("rules", __name__, url_prefix="/api/rules")

    @routes.get("")
    def offer() -> Response:
        return reply(rule_sets.offer())

    @routes.post("/check")
    def check() -> Response:
        named = body_as(RuleSet)
        return reply(rule_sets.preview(named.name, named.rules))

    @routes.post("/save")
    def save() -> Response:
        named = body_as(RuleSet)
        rule_sets.save(named.name, named.rules)
        return offer()

    @routes.post("/delete")
    def delete() -> Response:
        rule_sets.remove(body_as(RuleSet).name)
        return offer()

    return routes
