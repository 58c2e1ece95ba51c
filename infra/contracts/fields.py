"""Field types that several contracts share."""

import re
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StringConstraints, ValidationError

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ADDRESS = re.compile(r"[^@\s<>,;\x00-\x1f]+@[^@\s<>,;\x00-\x1f]+")
_NAMED_ADDRESS = re.compile(r"[^<>]*<([^<>]+)>")
MAX_ADDRESS_LENGTH = 320


def storable(value: object) -> object:
    """Replace NUL and lone surrogates, which PostgreSQL and UTF-8 cannot hold, at any depth."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable(item) for item in value]
    return value


def _identifier(value: object) -> object:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, str) and not value.strip().isprintable():
        raise ValueError("an id cannot hold line breaks or control characters")
    return value


def _address(text: str) -> str:
    named = _NAMED_ADDRESS.fullmatch(text.strip())
    address = (named[1] if named else text).strip().lower()
    if len(address) > MAX_ADDRESS_LENGTH or not _ADDRESS.fullmatch(address):
        raise ValueError("not an email address")
    return address


def display_name(address: object) -> str | None:
    """The name in `Ana Ruiz <ana@acme.example>`."""
    is_named = isinstance(address, str) and _NAMED_ADDRESS.fullmatch(address.strip())
    return str(address).partition("<")[0].strip() or None if is_named else None


def _utc(moment: datetime) -> datetime:
    if not 1970 <= moment.year < 9000:
        raise ValueError(f"the year {moment.year} is out of range")
    return moment.replace(tzinfo=UTC) if moment.tzinfo is None else moment.astimezone(UTC)


def explain(error: ValidationError) -> str:
    """One line that names each bad field, without repeating the input."""
    causes = []
    for problem in error.errors():
        field = ".".join(map(str, problem["loc"]))
        message = problem["msg"].removeprefix("Value error, ")
        causes.append(f"{field}: {message}" if field else message)
    return "; ".join(causes)


Identifier = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255), BeforeValidator(_identifier)
]
Email = Annotated[str, AfterValidator(_address)]
Moment = Annotated[datetime, AfterValidator(_utc)]
