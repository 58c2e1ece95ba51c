"""A procedure's sentences, and the values that fill them. A value is never read as a template."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import Formatter

Value = str | int | float | bool
Values = Mapping[str, Value]
"""By placeholder, such as `days` or `lookup.plan.name`."""

MOST_VALUE_LENGTH = 200


@dataclass(frozen=True)
class Wording:
    by_language: Mapping[str, str]
    """The first is for a language that has none."""

    @property
    def placeholders(self) -> set[str]:
        return {name for text in self.by_language.values() for name in placeholders_in(text)}

    def in_language(self, language: str) -> str:
        return self.by_language.get(language) or next(iter(self.by_language.values()))

    def filled(self, language: str, values: Mapping[str, object]) -> str:
        text = self.in_language(language)
        return "".join(
            words + ("" if name is None else str(values[name]))
            for words, name, _, _ in Formatter().parse(text)
        )


@dataclass(frozen=True)
class Filled:
    """A wording with its values, until the reply's language is known."""

    wording: Wording
    values: Mapping[str, object]


def placeholders_in(text: str) -> list[str]:
    """Each as it is written, with any formatting. Raises ValueError for a brace that is not closed."""
    return [
        name + (f"!{flag}" if flag else "") + (f":{spec}" if spec else "")
        for _, name, spec, flag in Formatter().parse(text)
        if name is not None
    ]


def pick(answer: object, placeholders: Iterable[str]) -> dict[str, Value]:
    """The named fields of an API's answer. One that could not stand in a sentence is left out."""
    picked = {}
    for placeholder in placeholders:
        found = answer
        for key in placeholder.split(".")[1:]:
            found = found.get(key) if isinstance(found, dict) else None
        if isinstance(found, str):
            found = " ".join(found.split())
        if isinstance(found, Value) and fits_a_sentence(found):
            picked[placeholder] = found
    return picked


def fits_a_sentence(value: Value) -> bool:
    text = str(value)
    is_real = not isinstance(value, float) or math.isfinite(value)
    return is_real and 0 < len(text) <= MOST_VALUE_LENGTH and text.isprintable()
