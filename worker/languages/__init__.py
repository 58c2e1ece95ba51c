"""What the worker knows about each language. A language is one folder here, and nothing else names it.

`en/stance.yaml` holds named phrase lists, such as `yes`, which code asks for as "stance.yes":

    "yes":
      patterns: ['go ahead(?: with <thing>)?']   # regular expressions; <thing> is another list in the file
      matches: [Go ahead with the refund]        # a test checks both kinds of example
      misses: [We are going ahead of plan]
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.name for path in FOLDER.iterdir() if any(path.glob("*.yaml"))))

_OTHER_LIST = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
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
    return [_OTHER_LIST.sub(other_list, pattern) for pattern in written]


@cache
def phrases(name: str, *languages: str) -> re.Pattern[str]:
    """A phrase list, compiled on first use and ignoring case. With no language given, in all of them."""
    return re.compile(source(name, languages or LANGUAGES), re.IGNORECASE)
