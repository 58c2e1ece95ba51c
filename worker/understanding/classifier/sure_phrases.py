"""Matches the wordings in each language's floor.yaml, which count whatever the trained heads say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from math import fsum

from worker.languages import LANGUAGES, TRAINED_LANGUAGES, find, language_file, phrases
from worker.text.language import possible_languages
from worker.text.normal_form import simplified
from worker.text.plain import UNSPACED

_RISKS = ("security", "outage", "legal_threat", "wants_person", "security_doubt")
_BUDGET = 60_000
"""In characters of English. The floor of a language that has no trained heads is several times larger."""
_OTHER_COST = 4
_LEAST_COST = 40
_ESCAPE = re.compile(r"\\.")


@dataclass(frozen=True)
class Floor:
    """The wordings of risks, for the passages of one text."""

    amid_english: bool = False

    def mentions(self, name: str, passage: str) -> bool:
        """Whether the passage holds a wording from this list, in any language."""
        return any(self._found(name, passage))

    def states(self, name: str, passage: str) -> bool:
        """As `mentions`, but not where the wording is only supposed, denied or asked about."""
        return any(
            not phrases("floor.supposed", language).search(form, 0, end)
            for language, form, end in self._found(name, passage)
        )

    def listed_among(self, passages: Sequence[str]) -> list[str]:
        """Those that hold a wording of any risk, the gravest first. Of very many, the likeliest are tried."""
        listed, budget = [], _BUDGET
        for passage in _likeliest_first(passages):
            others = len(_readings(passage, self.amid_english)) - 1
            if (budget := budget - max(len(passage), _LEAST_COST) * (1 + _OTHER_COST * others)) < 0:
                break
            if any(self.mentions(name, passage) for name in _RISKS):
                listed.append(passage)
        return sorted(listed, key=lambda one: not any(self.states(name, one) for name in _RISKS[:2]))

    def _found(self, name: str, passage: str) -> Iterator[tuple[str, str, int]]:
        """For each language with a wording in the passage: the form that holds it, and where it ends."""
        for form, language in _readings(passage, self.amid_english):
            if (end := find(f"floor.{name}", language, form)) is not None:
                yield language, form, end


def has_cue(name: str, passage: str) -> bool:
    """Whether it holds a wording that only weights the heads' scores, such as those of "asks"."""
    return bool(phrases(f"floor.{name}", *TRAINED_LANGUAGES).search(simplified(passage.lower())))


@lru_cache(maxsize=256)
def _readings(passage: str, amid_english: bool) -> list[tuple[str, str]]:
    """Each form and language to try. Simplifying helps Chinese wordings and would spoil Japanese ones."""
    forms = dict.fromkeys((passage.lower(), simplified(passage.lower())))
    return [(form, language) for form in forms for language in possible_languages(passage, amid_english)]


def _likeliest_first(passages: Sequence[str]) -> list[str]:
    """By the words that each shares with the floor. One that is all over this text counts for little."""
    known = _floor_stems()
    stems = {passage: known & _stems(passage) for passage in passages}
    spread = Counter(chain(*stems.values()))
    rarity = {passage: fsum(1 / spread[stem] for stem in found) for passage, found in stems.items() if found}
    return sorted(rarity, key=lambda passage: -rarity[passage] / max(len(passage), _LEAST_COST) ** 0.5)


@cache
def _floor_stems() -> set[str]:
    lists = (entry for language in LANGUAGES for entry in language_file(language, "floor").values())
    return _stems(_ESCAPE.sub(" ", " ".join(chain(*(entry.get("patterns", ()) for entry in lists)))))


def _stems(text: str) -> set[str]:
    """The first four letters of each word, or each two characters where words have no spaces."""
    return set(re.findall(rf"(?=([{UNSPACED}]{{2}}|\b\w{{4}}))", simplified(text.lower())))
