"""Jinja filters. Each returns plain text, which the template then escapes."""

import json
from collections.abc import Callable
from urllib.parse import quote

from approvals.wording import day, excerpt, invoice_summary, moment, money, reason_words, seconds_words, span
from infra.privacy.masking import mask_secrets

_LINES_SHOWN, _CHARACTERS_SHOWN = 20, 1600


def words(code: str) -> str:
    return code.replace("_", " ")


def reasons(codes: list[str]) -> str:
    return " · ".join(map(reason_words, codes))


def sentence(message: object) -> str:
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def pretty_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, default=str)


def fold(text: str) -> tuple[str, str]:
    """A message's start, and the rest if that is long enough to be worth a click."""
    text = text.strip()
    start = "\n".join(text.split("\n")[:_LINES_SHOWN])
    if len(start) > _CHARACTERS_SHOWN:
        start = start[:_CHARACTERS_SHOWN].rpartition(" ")[0] or start[:_CHARACTERS_SHOWN]
    rest = text[len(start) :].strip()
    return (start, rest) if len(rest) > _CHARACTERS_SHOWN // 4 else (text, "")


def ticket_url(ticket_id: str) -> str:
    if ticket_id in (".", ".."):  # a browser resolves these in a path, however they are encoded
        return f"/tickets/?id={ticket_id}"
    return f"/tickets/{quote(ticket_id, safe='')}"


FILTERS: dict[str, Callable[..., object]] = {
    "moment": moment,
    "day": day,
    "span": span,
    "seconds": seconds_words,
    "excerpt": excerpt,
    "masked": mask_secrets,
    "money": money,
    "invoice_summary": invoice_summary,
    "words": words,
    "reasons": reasons,
    "sentence": sentence,
    "pretty_json": pretty_json,
    "fold": fold,
    "ticket_url": ticket_url,
}
