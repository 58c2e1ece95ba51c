"""What every file reader shares: the file's text, and what it reports when it cannot read something."""

from dataclasses import dataclass

from infra.errors import Invalid

# What spreadsheets save as. With every encoding allowed, a lone "€40" reads as Hebrew.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "koi8_r", "cp1253"),
    *("gb18030", "big5", "cp932", "euc_jis_2004", "cp949"),
)


@dataclass(frozen=True)
class BadRow:
    """One record that cannot be used. The rest of its file still can."""

    file: str
    line: int
    cause: str
    raw: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class UnreadableFile(Invalid):
    """No record of the file can be trusted. The message names the file, the cause and the fix."""


def decode(data: bytes) -> str:
    """Text from bytes whose encoding nobody stated."""
    return data.decode(encoding_of(data), "replace")


def encoding_of(data: bytes) -> str:
    import chardet  # slow to import, and most commands read no file

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"] or "utf-8"
