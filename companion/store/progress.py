"""How far long work beside play has got."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

Item = TypeVar("Item")
Kind = Literal["counting", "forgetting", "deleting", "restoring"]


class Work(Struct, frozen=True):
    """How far a long job is, in steps of its own."""

    kind: Kind
    done: int
    total: int


class Progress:
    """The long jobs under way. Any thread may use it."""

    def __init__(self) -> None:
        self._jobs: dict[Kind, Work] = {}

    @property
    def work(self) -> Work | None:
        """The job that began last."""
        return next(reversed(self._jobs.copy().values()), None)

    def through(self, kind: Kind, steps: Sequence[Item]) -> Iterator[Item]:
        try:
            for done, step in enumerate(steps):
                self._jobs[kind] = Work(kind, done, len(steps))
                yield step
        finally:
            self._jobs.pop(kind, None)
