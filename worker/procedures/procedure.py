"""One file of the policy's `procedures` folder, once it has passed its checks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from worker.procedures.wording import Wording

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

    @property
    def ref(self) -> str:
        return f"policy:procedures#{self.name}"

    def fields_of(self, source: str) -> set[str]:
        """The placeholders that take a value from the `lookup` or the `result`."""
        wordings = filter(None, (self.offer, self.done, self.answer))
        return {name for each in wordings for name in each.placeholders if name.startswith(f"{source}.")}
