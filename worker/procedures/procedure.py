"""One file of the policy's `procedures` folder, once it has passed its checks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from worker.procedures.filling import Wording

Party = Literal["customer", "reviewer"]
Schemas = Mapping[str, Mapping[str, Any]]
"""JSON Schema properties, all of them required."""


@dataclass(frozen=True, eq=False)
class Procedure:
    name: str
    title: str
    when: str
    digest: str
    """Changes with anything in the file but its comments and layout."""
    version: str
    """Changes only with what a consent rests on, so not with `title`, `when` or `done`."""
    arguments: Schemas
    lookup: str | None
    only_if: Schemas
    needs: frozenset[Party]
    offer: Wording | None
    run: str | None
    done: Wording | None
    answer: Wording | None
    """Set for a read-only answer, which has no offer."""
    where: str = ""

    def named_with(self, arguments: Mapping[str, object]) -> str:
        """For a reviewer."""
        listed = ", ".join(f"{name}: {value}" for name, value in arguments.items())
        return f"{self.title} ({listed})." if listed else f"{self.title}."

    def fields_of(self, source: str) -> set[str]:
        """The placeholders that take a value from the `lookup` or the `result`."""
        wordings = filter(None, (self.offer, self.done, self.answer))
        return {name for each in wordings for name in each.placeholders if name.startswith(f"{source}.")}
