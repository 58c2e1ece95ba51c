"""Finds the mails that are forwarded in a text, by the shape of their headers, which no language changes."""

import re
from dataclasses import dataclass
from itertools import groupby

from producers.mail.senders import written_addresses

_PREFIX = re.compile(
    r"\s*(?:\[\w+\]\s*)?(?:(?:fwd?|wg|tr|rv|enc|doorst|vb|vl|pd|ilt|转发|轉寄|転送|전달) ?[:：]\s*)+",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\*{0,2}[^\W\d][^\d:：<>@/]{0,22}[:：](?!//)")
_DIVIDER = re.compile(r"[-_=]{3,}|.*[:：]$")
_MOST_LINES = 2000
_LONGEST_LINE = 500


@dataclass(frozen=True)
class Forward:
    sender: str
    above: str
    """The covering note and the forwarded mail's headers."""
    text: str


def is_forward_subject(subject: str) -> bool:
    return bool(_PREFIX.match(subject))


def without_forward_prefix(subject: str) -> str:
    prefix = _PREFIX.match(subject)
    return subject[prefix.end() :] if prefix else subject


def find_forwards(subject: str, body: str) -> list[Forward]:
    """The outermost first. Each starts with "Label: value" lines, of which the first holds an address."""
    lines = body.split("\n")
    bare = [line.lstrip("> ").rstrip()[:_LONGEST_LINE] for line in lines[:_MOST_LINES]]
    forwards: list[Forward] = []
    for is_block, run in groupby(range(len(bare)), key=lambda at: _is_field(bare[at])):
        start, *others = run
        if not (is_block and others and (senders := written_addresses(bare[start]))):
            continue
        before = next((line for line in reversed(bare[:start]) if line), "")
        has_recipient = any(written_addresses(bare[at]) for at in others)
        # A signature and a form have such lines too.
        if has_recipient or (is_forward_subject(subject) and (len(others) > 1 or _DIVIDER.match(before))):
            end = others[-1] + 1
            forwards.append(Forward(senders[0], "\n".join(lines[:end]), _unquoted(lines[end:], lines[start])))
        if len(forwards) == 5:
            break
    return forwards


def _is_field(line: str) -> bool:
    field = _FIELD.match(line)
    return bool(field and line[field.end() :].strip("* "))


def _unquoted(lines: list[str], header_line: str) -> str:
    """Takes off as many quote marks as the forward's header has."""
    depth = header_line[: len(header_line) - len(header_line.lstrip("> "))].count(">")
    if not depth:
        return "\n".join(lines).strip()
    # What has fewer marks is the colleague's again, and must not become the customer's.
    marks = re.compile(f"(?:> ?){{{depth}}}")
    return "\n".join(
        line[found.end() :] if (found := marks.match(line)) else line and f"> {line}" for line in lines
    ).strip()
