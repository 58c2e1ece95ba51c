"""A labelled help centre: a folder with `articles/` and `tickets.jsonl`.

Each ticket's `expect.articles` names the files that answer it, and is empty if none does.
"""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Labelled:
    subject: str
    body: str
    language: str
    answers: frozenset[str]


def read_questions(file: Path) -> list[Labelled]:
    """Without the tickets of any other `expect.kind`, such as security reports."""
    tickets = [json.loads(line) for line in file.read_text("utf-8").split("\n") if line.strip()]
    return [
        Labelled(each["subject"], each["body"], each["expect"]["lang"], frozenset(each["expect"]["articles"]))
        for each in tickets
        if each["expect"].get("kind", "answerable") in ("answerable", "unanswerable")
    ]
