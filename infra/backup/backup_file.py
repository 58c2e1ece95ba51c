"""The backup format: gzipped JSON Lines. A header, then each table's heading and rows, then a footer."""

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any, Literal

from pydantic import AwareDatetime, BaseModel
from pydantic_core import from_json

from infra.errors import Invalid

VERSION = 1
_LONGEST_HEADER = 1000


class BadBackup(Invalid):
    """The file cannot be restored. The message says why."""


class Header(BaseModel):
    format: Literal["support-copilot-backup"]
    version: int
    revision: str
    taken_at: AwareDatetime


class Heading(BaseModel):
    table: str
    columns: list[str]
    last_id: int


class Footer(BaseModel):
    rows: dict[str, int]


@dataclass(frozen=True)
class Contents:
    taken_at: datetime
    rows: dict[str, int]


def read_header(lines: gzip.GzipFile) -> Header:
    try:
        return Header.model_validate_json(lines.readline(_LONGEST_HEADER))
    except (gzip.BadGzipFile, ValueError):
        raise BadBackup("it is not a file that `backup` wrote") from None
    except (EOFError, zlib.error):
        raise BadBackup("it is damaged or cut short") from None


def read_body(lines: IO[bytes] | gzip.GzipFile) -> Iterator[Heading | list[Any] | Footer]:
    """Read it to the end, where gzip checks its checksum."""
    try:
        for line in lines:
            entry = from_json(line)
            if isinstance(entry, list):
                yield entry
            else:
                yield (Heading if "table" in entry else Footer).model_validate(entry)
    except EOFError:
        raise BadBackup("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, TypeError):
        raise BadBackup("it is damaged") from None
