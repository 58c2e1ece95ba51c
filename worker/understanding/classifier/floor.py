"""Matches the wordings in each language's floor.yaml, which count whatever the trained heads say."""

from collections.abc import Iterator, Sequence

from worker.languages import find, phrases
from worker.understanding.classifier.features import simplified
from worker.understanding.language import possible_languages


def mentions(name: str, passage: str) -> bool:
    """Whether the passage holds a wording from this list, in any language."""
    return any(_found(name, passage))


def states(name: str, passage: str) -> bool:
    """As `mentions`, but not where the wording is only supposed, denied or asked about."""
    return any(
        not phrases("floor.supposed", language).search(form, 0, end)
        for language, form, end in _found(name, passage)
    )


def listed_among(passages: Sequence[str]) -> list[str]:
    """Those that hold a wording of any risk, the gravest first."""
    stated = [passage for name in ("security", "outage") for passage in passages if states(name, passage)]
    lesser = ("legal_threat", "wants_person", "security_doubt")
    return stated + [passage for name in lesser for passage in passages if mentions(name, passage)]


def _found(name: str, passage: str) -> Iterator[tuple[str, str, int]]:
    """For each language with a wording in the passage: the form that holds it, and where the wording ends."""
    for form in _forms(passage):
        for language in possible_languages(passage):
            if (end := find(f"floor.{name}", language, form)) is not None:
                yield language, form, end


def _forms(passage: str) -> Iterator[str]:
    """Simplifying helps Chinese wordings and would spoil Japanese ones, so both forms are tried."""
    yield (lowered := passage.lower())
    if (simple := simplified(lowered)) != lowered:
        yield simple
