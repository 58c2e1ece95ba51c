"""Jinja filters. Each returns plain text, which the template then escapes."""

import json
from collections.abc import Callable
from urllib.parse import quote

from approvals.wording import day, excerpt, invoice_summary, moment, money, reason_words, seconds_words, span
from infra.privacy.masking import mask_secrets


def words(code: str) -> str:
    return code.replace("_", " ")


def reasons(codes: list[str]) -> str:
    return " · ".join(map(reason_words, codes))


def sentence(message: object) -> str:
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def pretty_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, default=str)


def ticket_url(ticket_id: str) -> str:
    if ticket_id in (".", ".."):  # a browser resolves these in a path, however they are encoded
        return f"/tickets/?id={ticket_id}"
    return f"/tickets/{quote(ticket_id, safe='')}"


FILTERS: dict[str, Callable[..., str]] = {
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
    "ticket_url": ticket_url,
}
