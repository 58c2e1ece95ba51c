"""Writes what a browser sent into one folder, and nowhere else."""

import shutil
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from approvals.inputs import BadInput
from infra.wording import counted

MOST_BYTES = 100 * 2**20
MOST_FILES = 5000
_MOST_UNPACKED = 2 * MOST_BYTES
_DEEPEST = 30
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800


@dataclass(frozen=True)
class Upload:
    name: str
    """With its folders, if a whole folder was chosen."""
    content: IO[bytes]
    size: int

    @property
    def path(self) -> Path:
        return _inside(self.name)


def described(files: Sequence[Upload]) -> str:
    what = files[0].name[:200] if len(files) == 1 else counted(len(files), "file")
    return f"{what}, {counted(sum(file.size for file in files), 'byte')}"


def save(files: Sequence[Upload], folder: Path) -> None:
    for file in files:
        _write(file.content, folder, file.path)


def unpack(archive: Path) -> Path:
    """Returns the folder that holds its content. A link in it becomes a plain file."""
    folder = archive.with_name("unpacked") / (archive.stem.strip(".") or "articles")
    try:
        with ZipFile(archive) as packed:
            entries = [each for each in packed.infolist() if not _is_clutter(_name_of(each))]
            _check(entries, archive.name)
            for entry in entries:
                with packed.open(entry) as content:
                    _write(content, folder, _inside(_name_of(entry)))
    except (BadZipFile, EOFError, NotImplementedError, OSError, UnicodeError, zlib.error):
        raise BadInput(f"{archive.name} is not a zip, or is damaged; make it again") from None
    first, *others = folder.iterdir()
    return first if first.is_dir() and not others else folder


def _check(entries: Sequence[ZipInfo], name: str) -> None:
    if not entries:
        raise BadInput(f"{name} holds no file")
    # An entry cannot unpack to more than it declares.
    if len(entries) > MOST_FILES or sum(each.file_size for each in entries) > _MOST_UNPACKED:
        raise BadInput(
            f"{name} holds over {MOST_FILES:,} files or {_MOST_UNPACKED >> 20} MB; leave out the pictures"
        )
    if any(each.flag_bits & _ENCRYPTED for each in entries):
        raise BadInput(f"{name} has a password; make it again without one")
    # The other methods can fill the memory in one step.
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries):
        raise BadInput(f"{name} is packed in an unusual way; make it again with the usual method, Deflate")


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
        return name if entry.flag_bits & _NAMED_IN_UTF8 else name.encode("cp437").decode()
    return name


def _is_clutter(name: str) -> bool:
    parts = name.split("/")
    return parts[-1] in ("", ".DS_Store", "Thumbs.db") or not {"__MACOSX", ".git"}.isdisjoint(parts)


def _inside(name: str) -> Path:
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]
    if not 0 < len(parts) <= _DEEPEST or ".." in parts or "\0" in name:
        raise BadInput(f"{name[:200]!r} cannot be the name of a file; rename it")
    return Path(*parts)


def _write(content: IO[bytes], folder: Path, name: Path) -> None:
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            shutil.copyfileobj(content, file)
    except FileExistsError:
        raise BadInput(f"two files are called {name}; rename one") from None
    except OSError as error:
        raise BadInput(f"{str(name)[:200]} cannot be kept: {error.strerror}") from None
