"""Articles as files: Markdown, MDX, HTML and text, in any depth of folders."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from infra.errors import Invalid
from infra.tabular.rows import UnreadableFile, decode
from worker.knowledge.articles import Document
from worker.knowledge.sections import numbered
from worker.knowledge.sources.source import Fetched

_MARKUP: dict[str, Literal["markdown", "page", "text"]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "page"),
    ".txt": "text",
}
_OTHER_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".rst", ".adoc")
_NOT_PUBLISHED = ("node_modules", "_drafts", "__MACOSX")
_MOST_BYTES = 2_000_000


def read_folder(folder: Path, base_url: str | None = None) -> Fetched:
    """With `base_url`, an article's link is that address and the file's path without its extension."""
    if not folder.is_dir():
        raise Invalid(f"{folder} is not a folder" if folder.exists() else f"there is no folder {folder}")
    fetched = Fetched(str(folder.resolve()))
    paths = sorted(_files(folder), key=lambda path: (path.suffix.lower() not in _MARKUP, path))
    stems = [
        os.fsencode(path.relative_to(folder).with_suffix("").as_posix()).decode(errors="replace")
        for path in paths
    ]
    for path, name in zip(paths, numbered(stems), strict=True):
        try:
            content = _text_of(path)
        except (OSError, Invalid, UnreadableFile) as error:
            fetched.skipped[name] = f"{path}: {getattr(error, 'strerror', None) or error}"
            continue
        url = base_url and f"{base_url.rstrip('/')}/{quote(name.removesuffix('/index'))}"
        fetched.documents.append(Document(name, _MARKUP[path.suffix.lower()], content, url=url))
    return fetched


def _files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        # Going on would remove that folder's articles.
        raise Invalid(f"cannot read {error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _NOT_PUBLISHED]
        for name in names:
            if not name.startswith(".") and name.lower().endswith((*_MARKUP, *_OTHER_DOCUMENTS)):
                yield Path(parent, name)


def _text_of(path: Path) -> str:
    if path.suffix.lower() not in _MARKUP:
        raise Invalid("save it as Markdown, HTML or text")
    if not path.is_file():
        raise Invalid("not a file")
    if path.stat().st_size > _MOST_BYTES:
        raise Invalid(f"larger than {_MOST_BYTES // 1_000_000} MB")
    text = decode(path.read_bytes())
    if "\0" in text:
        raise Invalid("not a text file")
    return text
