"""Whole messages made from one-line examples, for the kinds and languages that the mails lack."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from worker.text.normal_form import is_chinese
from worker.understanding.classifier.columns import BACKGROUND, KIND_COLUMNS
from worker.understanding.classifier.labelled import Example, kinds

FOLDS = 4

_WEIGHT = 0.3
_PADDED_SHARE = 0.5
_BURIED_SHARE = 0.25


def fold_of(example: Example) -> int:
    return zlib.crc32(example.source.encode(errors="replace")) % FOLDS


def made_messages(examples: Sequence[Example], mails: Sequence[Example]) -> Iterator[Example]:
    """Each line alone, some amid background, and some alarms inside a harmless mail."""
    fillers: dict[bool, list[str]] = {False: [], True: []}
    for example in examples:
        if example.choices == {"none", BACKGROUND} and not any(example.flags.values()):
            fillers[is_chinese(example.text)].append(example.text)
    harmless = [mail for mail in mails if not any(mail.flags.values())]
    # Two wordings of a line at most, or lines with many would outweigh the rest.
    lines = [*{e.source: e for e in examples}.values(), *{e.source: e for e in reversed(examples)}.values()]
    for example in {example.text: example for example in lines}.values():
        chance, chinese = random.Random(example.text), is_chinese(example.text)
        alone = Example(
            example.text, example.among(KIND_COLUMNS), example.flags, _WEIGHT, source=example.source
        )
        if BACKGROUND in example.choices or not alone.choices:
            yield replace(alone, choices=alone.choices | kinds("other"))
            continue
        yield alone
        if chance.random() < _PADDED_SHARE and fillers[chinese] and "kind=thanks" not in alone.choices:
            padding = chance.choices(fillers[chinese], k=chance.randint(1, 4))
            yield replace(alone, text=_amid(padding, example.text, chance))
        hosts = (
            [mail for mail in harmless if fold_of(mail) == fold_of(example)]
            if example.flags.get("security")
            else []
        )
        if hosts and not chinese and chance.random() < _BURIED_SHARE:
            text = _amid(chance.choice(hosts).text.split("\n"), example.text, chance)
            yield Example(text, frozenset(), {"security": True}, _WEIGHT, source=example.source)


def _amid(lines: list[str], line: str, chance: random.Random) -> str:
    at = chance.randint(0, len(lines))
    return "\n".join([*lines[:at], line, *lines[at:]])
