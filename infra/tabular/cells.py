"""Cells that hold neither money nor dates."""

import math
import re
from datetime import date
from decimal import Decimal

from infra.tabular.columns import shown

_YES = frozenset(("true", "t", "yes", "y", "1", "1.0", "on", "wahr", "ja", "vrai", "oui", "verdadero", "是"))
_NO = frozenset(("false", "f", "no", "n", "0", "0.0", "off", "falsch", "nein", "faux", "non", "falso", "否"))


def as_text(value: object) -> object:
    """Undo a spreadsheet's typing of text. Lists and objects are left for the contract to refuse."""
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, int | Decimal) and not isinstance(value, bool) else value


def as_identifier(field: str, value: object) -> object:
    text = as_text(value)
    if not isinstance(text, str):
        return text
    if isinstance(value, date) or re.fullmatch(r"\d([.,]\d+)?E\+\d+", text):
        raise ValueError(
            f"{field}: a spreadsheet turned the id into {shown(text)}; format the column as text"
        )
    if isinstance(value, Decimal):
        return text.removesuffix(".0")
    guarded = re.fullmatch(r'="([^"]*)"', text)  # How exports keep leading zeros from a spreadsheet.
    return guarded[1] if guarded else text


def as_address(value: object) -> object:
    return value.strip().removeprefix("mailto:") if isinstance(value, str) else value


def as_flag(field: str, value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _YES | _NO:
        raise ValueError(f"{field}: {shown(value)} is neither true nor false")
    return word in _YES


def as_count(field: str, value: object) -> int:
    """A whole number, such as a quantity or points."""
    text = str(value).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3}){1,2}", text):
        text = text.replace(",", "")
    whole = re.fullmatch(r"(\d{1,9})([.,]00?)?", text)
    if not whole:
        raise ValueError(f"{field}: {shown(value)} is not a whole number")
    return int(whole[1])


def as_json(value: object) -> object:
    """The value in types that `json.dumps` takes. A number that a float would change becomes text."""
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, Decimal):
        number = float(value)
        return number if math.isfinite(number) and Decimal(repr(number)) == value else str(value)
    return value.isoformat() if isinstance(value, date) else value
