"""Matches the wordings in each language's floor.yaml, which count whatever the trained heads say."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from worker.languages import find, phrases
from worker.understanding.classifier.features import simplified
from worker.understanding.language import possible_languages

_RISKS = ("security", "outage", "legal_threat", "wants_person", "security_doubt")
_TINY_CHARACTERS = 30
_TINY_GROUP = 12

_languages_of = lru_cache(maxsize=256)(possible_languages)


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
    # Each search has a fixed cost, so tiny lines are first tried many at a time.
    tiny = [passage for passage in passages if len(passage) < _TINY_CHARACTERS]
    groups = [tiny[start : start + _TINY_GROUP] for start in range(0, len(tiny), _TINY_GROUP)]
    groups += [[passage] for passage in passages if len(passage) >= _TINY_CHARACTERS]
    listed = [one for group in groups if _has_risk("\n".join(group)) for one in group if _has_risk(one)]
    return sorted(listed, key=lambda one: not (states("security", one) or states("outage", one)))


def _has_risk(passage: str) -> bool:
    return any(mentions(name, passage) for name in _RISKS)


def _found(name: str, passage: str) -> Iterator[tuple[str, str, int]]:
    """For each language with a wording in the passage: the form that holds it, and where the wording ends."""
    for form in _forms(passage):
        for language in _languages_of(passage):
            if (end := find(f"floor.{name}", language, form)) is not None:
                yield language, form, end


def _forms(passage: str) -> Iterator[str]:
    """Simplifying helps Chinese wordings and would spoil Japanese ones, so both forms are tried."""
    yield (lowered := passage.lower())
    if (simple := simplified(lowered)) != lowered:
        yield simple
