"""What the worker knows about each language. A language is one folder here, and nothing else names it.

`en/stance.yaml` holds named phrase lists, such as `yes`, which code asks for as "stance.yes":

    "yes":
      patterns: ['go ahead(?: with <thing>)?']   # regular expressions; <thing> is another list in the file
      matches: [Go ahead with the refund]        # a test checks both kinds of example
      misses: [We are going ahead of plan]

A list may also have `together: [[stranger, sign_in, not how_to]]`: rules over other lists, which hold when a
text has words from each list, in any order. Only `find` applies them.

People leave accents out, so a pattern's "é" also matches "e", and its "ä" both "a" and "ae". "[é]" does not.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.name for path in FOLDER.iterdir() if any(path.glob("*.yaml"))))
TRAINED_LANGUAGES = tuple(code for code in LANGUAGES if (FOLDER / code / "examples").is_dir())
"""Those that the classifier has learned. For the others, floor.yaml is the whole screen."""

_OTHER_LIST = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
# An escape and a character class are matched only so that they are left alone.
_TO_REWRITE = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|\((?!\?)|[ß-öø-ÿ]")
_NOTHING = "(?!)"


@cache
def language_file(language: str, name: str) -> dict[str, Any]:
    """The content of one of a language's YAML files. Empty if it has no such file."""
    path = FOLDER / language / f"{name}.yaml"
    return yaml.load(path.read_text("utf-8"), yaml.CSafeLoader) or {} if path.exists() else {}


def source(name: str, languages: Iterable[str] = LANGUAGES) -> str:
    """One regular expression for a phrase list, such as "stance.yes", in all of these languages."""
    file, _, entry = name.partition(".")
    patterns = [pattern for language in languages for pattern in _patterns(language, file, entry)]
    return f"(?:{'|'.join(patterns) or _NOTHING})"


def _patterns(language: str, file: str, entry: str) -> list[str]:
    def other_list(found: re.Match[str]) -> str:
        return source(f"{file}.{found[1]}", [language])

    written = language_file(language, file).get(entry, {}).get("patterns", ())
    return [_OTHER_LIST.sub(other_list, _TO_REWRITE.sub(_rewritten, pattern)) for pattern in written]


def _rewritten(found: re.Match[str]) -> str:
    """A group that captures nothing, which is quicker, or a letter with the ways that it is typed."""
    written = found[0]
    if written == "(":
        return "(?:"
    if len(written) > 1:
        return written
    bare = unicodedata.normalize("NFD", written.casefold())
    if bare.endswith("\N{COMBINING DIAERESIS}"):
        return f"(?:{written}|{bare[0]}e?)"
    return f"(?:{written}|{bare})" if bare.isascii() else f"[{written}{bare[0]}]"


@cache
def phrases(name: str, *languages: str) -> re.Pattern[str]:
    """A phrase list, compiled on first use and ignoring case. With no language given, in all of them."""
    return re.compile(source(name, languages or LANGUAGES), re.IGNORECASE)


def find(name: str, language: str, text: str) -> int | None:
    """Where the first wording from one language's list ends in the text, `together` rules included."""
    if found := phrases(name, language).search(text):
        return found.end()
    file, _, entry = name.partition(".")
    for rule in language_file(language, file).get(entry, {}).get("together", ()):
        if all(_holds(file, term, language, text) for term in rule):
            return len(text)
    return None


@lru_cache(maxsize=256)
def _holds(file: str, term: str, language: str, text: str) -> bool:
    name = term.removeprefix("not ")
    return bool(phrases(f"{file}.{name}", language).search(text)) == (name == term)
