"""Reads and changes the values in a YAML file or a page's front matter. Comments and layout stay."""

import io
import re
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from infra.policy.mistakes import LocatedYaml, Mistake, PolicyInvalid

Key = tuple[str | int, ...]
"""The way to a value. A list's length names a new last entry."""

_ONE_LINE = 90
_FRONT_MATTER = re.compile(r"(\s*?---[ \t]*\r?\n)(.*?)(^[ \t]*---[ \t]*\r?$.*)", re.DOTALL | re.MULTILINE)
# YAML 1.1, which reads our files, takes these for booleans, numbers or times. The writer follows 1.2.
_NOT_TEXT = re.compile(r"(?i)yes|no|on|off|[-+]?\d[\d_:.]*")


def values_in(file: str, text: str) -> dict[str, Any]:
    """Every scalar is text. Raises PolicyInvalid."""
    before, body, _ = _parts(file, text)
    return LocatedYaml.parse(body, file, before.count("\n") + 1).values


def with_values(file: str, text: str, values: Mapping[Key, object]) -> str:
    """None removes a value. Text whose values are these already comes back as it is."""
    before, body, after = _parts(file, text)
    values_in(file, text)
    try:
        loaded = _yaml().load(body.replace("\r\n", "\n"))
    except (YAMLError, ValueError):
        raise PolicyInvalid(Mistake(file, 1, "a form cannot change this file; edit it as text")) from None
    document = CommentedMap() if loaded is None else loaded
    was = _dumped(document)
    for key, value in values.items():
        _put(document, key, value)
    if (now := _dumped(document)) == was:
        return text
    if "\r\n" in text:
        now = now.replace("\n", "\r\n")
    comments = body.rstrip() + "\n" if loaded is None and body.strip() else ""
    return before + comments + now + after


def _parts(file: str, text: str) -> tuple[str, str, str]:
    if not file.endswith(".md"):
        return "", text, ""
    found = _FRONT_MATTER.fullmatch(text)
    return (found[1], found[2], found[3]) if found else ("---\n", "", f"---\n{text}")


def _yaml() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 10_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _dumped(document: CommentedMap) -> str:
    _yaml().dump(document, out := io.StringIO())
    return out.getvalue().removesuffix("{}\n") if not document else out.getvalue()


def _put(parent: Any, key: Key, value: object) -> None:
    name, rest = key[0], key[1:]
    is_there = name in (range(len(parent)) if isinstance(parent, list) else parent)
    old = parent[name] if is_there else None
    new: Any
    if rest:
        kind = CommentedSeq if isinstance(rest[0], int) else CommentedMap
        new = old if isinstance(old, kind) else kind()
        _put(new, rest, value)
        new = new or None
    else:
        new = None if value is None else _merged(old, value)
    if is_there and new is old is not None:
        return
    trailing = _take_trailing_comment(parent)
    if new is None:
        if is_there:
            del parent[name]
    elif is_there or isinstance(parent, CommentedMap):
        parent[name] = new
    else:
        parent.append(new)
    if trailing and parent:
        parent.ca.items.setdefault(list(parent)[-1], [None] * 4)[2] = trailing


def _take_trailing_comment(parent: Any) -> object:
    """The library hangs the comment above the next setting on the last value before it."""
    notes = parent.ca.items.get(list(parent)[-1]) if parent and isinstance(parent, CommentedMap) else None
    if not (notes and notes[2] and notes[2].value.startswith("\n")):
        return None
    comment, notes[2] = notes[2], None
    return comment


def _merged(old: Any, new: Any) -> Any:
    if isinstance(new, Mapping):
        merged = old if isinstance(old, CommentedMap) else CommentedMap()
        for name, value in {**new, **dict.fromkeys(merged.keys() - new.keys())}.items():
            _put(merged, (name,), value)
        is_flat = not any(isinstance(value, dict) for value in merged.values())
        if merged is not old and is_flat and len(str(new)) < _ONE_LINE:
            merged.fa.set_flow_style()
        return merged
    if _is_same(old, new):
        return old
    if isinstance(new, list):
        kept = old if isinstance(old, list) else []
        entries = CommentedSeq(next((o for o in kept if _is_same(o, n)), _merged(None, n)) for n in new)
        if len(str(new)) < _ONE_LINE:
            entries.fa.set_flow_style()
        return entries
    if isinstance(new, Decimal):
        return _yaml().load(f"{new:f}")
    if isinstance(new, str) and "\n" in new and new.replace("\n", "").isprintable():
        return LiteralScalarString(f"{new.rstrip()}\n")
    if isinstance(new, str) and (_NOT_TEXT.fullmatch(new) or not new.isprintable()):
        return DoubleQuotedScalarString(new)
    return new


def _is_same(old: Any, new: Any) -> bool:
    if isinstance(old, list) or isinstance(new, list):
        olds, news = (each if isinstance(each, list) else [each] for each in (old, new))
        return old is not None and len(olds) == len(news) and all(map(_is_same, olds, news))
    if isinstance(new, Decimal):
        try:
            return Decimal(str(old)) == new
        except InvalidOperation:
            return False
    return old is not None and str(old).strip() == str(new).strip()
