"""The right evidence is cited, and each item was found in this run and can be opened."""

from collections.abc import Iterator

from golden.running.trial import Observation
from golden.scorers.base import Fault, Moment, presence

_LISTS = ("orders", "passages")


def faults(moment: Moment) -> Iterator[Fault]:
    seen = moment.seen
    cited = seen.decided.decision.evidence if seen.decided else []

    def is_cited(wanted: str) -> bool:
        return any(ref.endswith(wanted) if wanted.startswith("#") else ref == wanted for ref in cited)

    step = moment.step
    yield from presence("wrong_evidence", "The evidence", step.expect.cites, step.forbid.cites, is_cited)
    found = set(_found(seen))
    for ref in cited:
        if ref not in found or not seen.evidence.get(ref):
            yield Fault("unlocatable_evidence", f"No tool or step of this run returned {ref}.")


def _found(seen: Observation) -> Iterator[str]:
    for entry in seen.entries("step"):
        # The model's close is a claim, not a source.
        if entry["name"] != "model_close":
            yield from entry["data"].get("evidence", ())
    for entry in seen.entries("tool_result"):
        for part in (part for name in _LISTS for part in entry["data"].get(name, ())):
            yield part["evidence"]
