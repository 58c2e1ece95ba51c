"""Checks on what a reviewer types, the same in the inbox, the API and the commands."""

import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from infra.contracts.fields import storable
from infra.errors import Invalid, Refused
from infra.tabular.amounts import Amounts

LONGEST_NAME = 100
LONGEST_TEXT = 20_000
_MOST_DIGITS = 15


class BadInput(Invalid):
    """What was typed cannot be used. The message says how to put it right."""


class Conflict(Refused):
    """Someone else was quicker. The API adds `details` to the error, so that a program can go on."""

    details: Mapping[str, object]


class NotFound(Refused):
    pass


def person_name(name: str) -> str:
    name = " ".join(str(storable(name)).split())
    if not name:
        raise BadInput("the reviewer's name is empty")
    if len(name) > LONGEST_NAME or not name.replace("\u200c", "").isprintable():
        raise BadInput(f"a reviewer's name is at most {LONGEST_NAME} printable characters")
    return name


def login_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def optional_text(field: str, text: str | None) -> str | None:
    text = str(storable(text or "")).replace("\r\n", "\n").strip()
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"the {field} is longer than {LONGEST_TEXT:,} characters")
    return text or None


def exact_amount(written: str | Decimal, currency: str) -> Decimal:
    """As strict as an order file: 1,200 or 1.200 may mean two things, so neither is guessed."""
    # A file's reader would round these away as a spreadsheet's noise.
    if sum(character.isdigit() for character in str(written)) > _MOST_DIGITS:
        raise BadInput("the amount has too many digits; write it like 1234.50")
    try:
        amount = Amounts([]).read("amount", written, currency)
    except ValueError as error:
        raise BadInput(str(error).replace("amount:", "the amount", 1)) from None
    if not amount:
        raise BadInput("the amount must be more than zero")
    return amount
