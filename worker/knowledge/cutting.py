"""Cuts a long section into parts that can each be quoted."""

import re
from dataclasses import replace
from itertools import pairwise

from worker.knowledge.articles import Section
from worker.languages import phrases

_LONGEST_SECTION = 1500
_LONGEST_INTRODUCTION = 1100
_PART_LENGTH = 800
_PROCEDURE_LENGTH = 1400
_LONGEST_STEPS = 3200
_LONGEST_SUBHEADING = 70
_SENTENCE_END = re.compile(r"(?<=[a-z][.!?])\s+(?=[A-Z])|(?<=[。！？])")


def parts_of(section: Section) -> list[Section]:
    """Cuts between blocks, and never between a list and the line that announces it."""
    if len(section.text) <= (_LONGEST_SECTION if section.heading else _LONGEST_INTRODUCTION):
        return [section]
    procedure = phrases("search.procedure")
    parts: list[list[str]] = [[]]
    for block in (piece for whole in section.blocks for piece in _pieces(whole)):
        length = sum(map(len, parts[-1]))
        room = _PROCEDURE_LENGTH if length and procedure.match(parts[-1][0]) else _PART_LENGTH
        stays = 0 < length < _LONGEST_STEPS and _belongs(parts[-1][-1], block)
        is_full = length + len(block) > room and not stays
        if length > _PART_LENGTH / 3 and (is_full or procedure.match(block)):
            parts.append([])
        parts[-1].append(block)
    return [
        replace(
            section,
            blocks=tuple(blocks),
            continues=section.continues or number > 0,
            tables=tuple(each for each in section.tables if each[0] in blocks),
        )
        for number, blocks in enumerate(parts)
    ]


def _belongs(before: str, block: str) -> bool:
    is_subheading = len(before) < _LONGEST_SUBHEADING and "\n" not in before and before[-1].isalnum()
    return is_subheading or before.endswith((":", "：")) or bool(re.match(r"\d+\. ", block))


def _pieces(block: str) -> list[str]:
    """A block cut before each procedure that it announces. What is still too long is cut further."""
    if re.match(r"\d+\. ", block):
        return _shortened(block)  # what is announced inside a step belongs to that step
    starts = [0, *(found.start() for found in phrases("search.procedure").finditer(block)), len(block)]
    procedures = (block[start:end].rstrip() for start, end in pairwise(starts))
    return [piece for each in procedures if each for piece in _shortened(each)]


def _shortened(block: str) -> list[str]:
    """Cuts at lines or sentences. Numbered steps stay together."""
    if len(block) <= (3 if re.search(r"^\d+\. ", block, re.MULTILINE) else 1) * _LONGEST_SECTION:
        return [block]
    pieces = [""]
    for line in re.split(r"(?<=[^:])\n(?! )", block):
        sentences = _SENTENCE_END.split(line) if len(line) > _LONGEST_SECTION else [line]
        for number, sentence in enumerate(sentences):
            if pieces[-1] and len(pieces[-1]) + len(sentence) > _PART_LENGTH:
                pieces.append("")
            pieces[-1] += (" " if number else "\n") + sentence
    return [piece.strip() for piece in pieces]
