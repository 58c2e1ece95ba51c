"""Finds the order ids that a text names: the sender's own, and those that are not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from worker.languages import LANGUAGES, language_file, phrases
from worker.text.currencies import currency_after, currency_before
from worker.text.plain import HAN, lower, plain

_LETTER = rf"[^\W\d_{HAN}]"
_ATOM = re.compile(rf"\d+|{_LETTER}+|[{HAN}]+")
_TOKEN = re.compile(rf"[^\W_{HAN}]++(?:(?:[-_]|(?<=\d)[.:/](?=\d))[^\W_{HAN}]++)*+")
_GAP = re.compile(r"[ #:/.—-]{1,3}|\n")
_STRIPE_ID = re.compile(r"(?:in|ch|pi)_(?=[a-z]*\d)[a-z0-9]{4,}")
# Tracking numbers, dates and times.
_NEVER_AN_ORDER = re.compile(r"1z\w{16}|\d{4}-\d\d?-\d\d?|\d\d?[-/.]\d\d?(?:[-/.]\d{2,4})?|\d+[.:]\d+")
_COMMON_PREFIX = "ord"
_LONGEST_ID = 6


@dataclass
class OrderMentions:
    own: list[str] = field(default_factory=list)
    other: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    own_at: dict[int, list[str]] = field(default_factory=dict)
    """The sender's ids, by where their span ends."""


@lru_cache(maxsize=4096)
def _atoms(order_id: str) -> tuple[str, ...]:
    return tuple(_ATOM.findall(lower(plain(order_id))))


def _labels() -> list[str]:
    return [word for code in LANGUAGES for word in language_file(code, "order_ids").get("labels", ())]


class _Index:
    def __init__(self, order_ids: Sequence[str]) -> None:
        self.by_atoms: dict[tuple[str, ...], list[str]] = {}
        self.by_number: dict[str, list[str]] = {}
        for order_id in dict.fromkeys(order_ids):
            atoms = _atoms(order_id)
            latin = tuple(atom for atom in atoms if not re.match(f"[{HAN}]", atom))
            if latin:
                self.by_atoms.setdefault(latin, []).append(order_id)
            if len(atoms) == 2 and atoms[1].isdigit():
                self.by_number.setdefault(atoms[1].lstrip("0"), []).append(order_id)
        self.starts = {atoms[0] for atoms in self.by_atoms}
        self.prefixes = {atoms[0] for atoms in self.by_atoms if len(atoms) > 1 and atoms[0].isalpha()}


def find_order_ids(text: str, sender_order_ids: Sequence[str]) -> OrderMentions:
    """Read plain text. An id matches whole, in any case and with any separators."""
    index, low, found = _Index(sender_order_ids), lower(text), OrderMentions()
    tokens = list(_TOKEN.finditer(low))
    for place, token in enumerate(tokens):
        start, end = token.span()
        last_end = found.spans[-1][1] if found.spans else -1
        if start < last_end or (
            token[0].isalpha() and token[0] not in index.starts and token[0] != _COMMON_PREFIX
        ):
            continue
        if low[end : end + 1] == "@" or _is_money(low, text, start, end):
            continue
        before = low[max(0, start - 30) : start]
        # "Orders 4471 and 4472" goes on with ids, "ORD-88, 8 are broken" does not.
        listed = (
            last_end >= 0
            and end - start > 1
            and bool(phrases("order_ids.listed").match(low[last_end:start][:10]))
        )
        listed = listed and low[found.spans[-1][0] : last_end].lstrip("#").isdigit() == token[0].isdigit()
        if listed:
            before = "#" if before.endswith("#") else ""
        cued = listed or bool(phrases("order_ids.cue").search(before))
        if own := _own(tokens[place : place + _LONGEST_ID], low, text, before, cued, index):
            ids, end = own
            as_spelled = [order_id for order_id in ids if order_id in text[max(0, start - 1) : end]]
            found.own_at[end] = as_spelled or ids
            found.own += found.own_at[end]
        elif other_end := _other(tokens[place : place + 2], low, before, cued, index):
            end = other_end
            found.other.append(text[start - before.endswith("#") : end])
        else:
            continue
        found.spans.append((start - before.endswith("#"), end))
    found.own = list(dict.fromkeys(found.own))
    found.other = list({_atoms(written[:80]): written[:80] for written in found.other}.values())
    return found


def _is_money(low: str, text: str, start: int, end: int) -> bool:
    if not low[start].isdigit() or low[start - 1 : start] == "#":
        return False
    return bool(currency_before(low, text, start)[0] or currency_after(low, text, end)[0])


def _own(
    tokens: list[re.Match[str]], low: str, text: str, before: str, cued: bool, index: _Index
) -> tuple[list[str], int] | None:
    first = tokens[0]
    # "ORD-88-refund" and "order-1001" hold an id; "ORD-88-2" is another one.
    core = re.sub(r"(?<=\d)(?:[-_][a-z]{4,})$", "", first[0]) if len(first[0]) < 80 else first[0]
    atoms = tuple(_ATOM.findall(first[0]))
    best = None
    if atoms[0] in index.starts:
        joined = atoms
        for previous, token in pairwise(tokens):
            if not _GAP.fullmatch(low, previous.end(), token.start()):
                break
            joined += tuple(_ATOM.findall(token[0][:80]))
            if joined in index.by_atoms and not _is_quantity(low, text, token):
                best = index.by_atoms[joined], token.end()
    if best:
        return best
    if atoms not in index.by_atoms:
        atoms = tuple(_ATOM.findall(core))
    if atoms not in index.by_atoms and len(atoms) > 1 and atoms[0] in _labels():
        atoms, cued = atoms[1:], True
    ids = index.by_atoms.get(atoms)
    if len(atoms) > 1:
        return (ids, first.end()) if ids else None
    if atoms[0].isalpha():
        # An id that is also a word counts only where it is marked or spelled as one.
        marked = cued or len(atoms[0]) > 5 or text[first.start() : first.end()].isupper()
        return (ids, first.end()) if ids and marked else None
    hashed = before.endswith("#")
    if phrases("order_ids.other_thing").search(before) or (
        not hashed and phrases("order_ids.counts_something").match(low, first.end())
    ):
        return None
    if not (cued or hashed):
        stands_alone = len(atoms[0]) >= 4 or len(low.strip()) <= len(atoms[0]) + 1
        if (
            not stands_alone
            or re.search(r"\d[,. ]$", before)
            or phrases("order_ids.before_total").search(before)
            or phrases("order_ids.plural").match(low, first.end())
        ):
            return None
        return (ids, first.end()) if ids else None
    if not ids and not hashed and len(atoms[0]) < 3 and phrases("order_ids.plural").match(low, first.end()):
        return None
    ids = ids or index.by_number.get(atoms[0].lstrip("0"))
    return (ids, first.end()) if ids else None


def _is_quantity(low: str, text: str, token: re.Match[str]) -> bool:
    return _is_money(low, text, *token.span()) or bool(
        phrases("order_ids.counts_something").match(low, token.end())
    )


def _other(tokens: list[re.Match[str]], low: str, before: str, cued: bool, index: _Index) -> int | None:
    """Where an id that is plainly meant as an order's ends."""
    token = tokens[0]
    word = token[0]
    if (
        word == _COMMON_PREFIX
        and len(tokens) > 1
        and tokens[1][0].isdigit()
        and tokens[1].start() == token.end() + 1
    ):
        return tokens[1].end()
    if (
        not re.search(r"\d", word)
        or _NEVER_AN_ORDER.fullmatch(word)
        or phrases("order_ids.never").match(word)
        or phrases("order_ids.other_thing").search(before)
    ):
        return None
    prefix = re.match(r"[a-z]+(?=[-_]|(?<=[a-z]{2})\d)", word)
    if (
        _STRIPE_ID.fullmatch(word)
        or phrases("order_ids.always").match(word)
        or (prefix and prefix[0] in index.prefixes)
    ):
        return token.end()
    if before.endswith("#") and word.isdigit():
        return token.end() if cued or len(word) >= 4 else None
    if not cued or phrases("order_ids.false_cue").search(before):
        return None
    if word.isdigit():
        counts = phrases("order_ids.counts_something").match(low, token.end()) or phrases(
            "order_ids.plural"
        ).match(low, token.end())
        is_total = phrases("order_ids.before_total").search(before) and len(word) < 5
        return None if counts or is_total or len(word) < 2 else token.end()
    return token.end()
