"""Articles as files: Markdown, MDX, HTML and text, in any depth of folders."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from infra.errors import Invalid
from infra.tabular.rows import UnreadableFile, decode
from worker.knowledge.articles import Document, Markup
from worker.knowledge.documents.front_matter import front_matter
from worker.knowledge.documents.surroundings import Surroundings
from worker.knowledge.extraction import plain_lines
from worker.knowledge.sections import numbered
from worker.knowledge.sources.builders import Builder, builder_at
from worker.knowledge.sources.source import Fetched

_MARKUP: dict[str, Markup] = {
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    ".mdx": "mdx",
    **dict.fromkeys((".html", ".htm"), "page"),
    ".txt": "text",
}
_OTHER_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".rst", ".adoc")
_SNIPPETS = ("_includes", "_snippets", "_partials")
_NOT_PUBLISHED = ("node_modules", "_drafts", "__MACOSX", *_SNIPPETS)
_MOST_BYTES = 2_000_000
_LEVELS_UP = 3


@dataclass
class _Site:
    fetched: Fetched
    names: dict[Path, str] = field(default_factory=dict)
    urls: dict[Path, str] = field(default_factory=dict)
    """By each page's path without its extension."""


class _File(Surroundings):
    def __init__(self, path: Path, builder: Builder, site: _Site, url: str | None) -> None:
        super().__init__(url, builder.variables)
        self._path, self._builder, self._site = path, builder, site

    def include(self, target: str) -> tuple[str, Surroundings] | None:
        root, (name, _, part) = self._builder.root, target.removeprefix("@site/").partition(":")
        folders = (
            self._path.parent,
            root,
            self._builder.pages,
            *(root / f for f in ("snippets", *_SNIPPETS)),
        )
        for folder in folders[name.startswith("/") :]:
            try:
                path = (folder / name.lstrip("/")).resolve()
                if any(each[0] == "." and each != ".gitbook" for each in path.relative_to(root).parts):
                    continue
                text = _part(plain_lines(_text_of(path)), part)
            except (OSError, ValueError, Invalid, UnreadableFile):
                continue
            if path == self._path:
                continue
            self._site.fetched.included.add(self._site.names.get(path, str(path)))
            return text, _File(path, self._builder, self._site, self.url)
        self._site.fetched.included.add(target)
        return None

    def address(self, href: str) -> str:
        name, mark, anchor = href.partition("#")
        folder = self._builder.pages if name.startswith("/") else self._path.parent
        stem = Path(os.path.normpath(folder / re.sub(r"\.(?:mdx?|html?)$", "", unquote(name).lstrip("/"))))
        known = next(filter(None, map(self._site.urls.get, (stem, stem / "index", stem / "README"))), None)
        return f"{known}{mark}{anchor}" if known else super().address(re.sub(r"\.mdx?(?=#|$)", "", href))


def read_folder(folder: Path, base_url: str | None = None, for_staff: bool = False) -> Fetched:
    """With `base_url`, an article's link is that address and the path that the site gives its file."""
    if not folder.is_dir():
        raise Invalid(f"{folder} is not a folder" if folder.exists() else f"there is no folder {folder}")
    top = folder.resolve()
    site = _Site(fetched := Fetched(str(top)))
    listed = []
    for path, builder in sorted(
        _files(top), key=lambda each: (each[0].suffix.lower() not in _MARKUP, each[0])
    ):
        stem = os.fsencode(path.relative_to(top).with_suffix("").as_posix()).decode(errors="replace")
        why = builder.left_out(path)
        if why is None or (why and for_staff):
            listed.append((path, builder, builder.name(stem)))
        else:
            fetched.not_public[stem] = why
    for (path, builder, stem), name in zip(listed, numbered([each[2] for each in listed]), strict=True):
        fetched.not_public.pop(name, None)
        try:
            if path.suffix.lower() not in _MARKUP:
                raise Invalid("save it as Markdown, HTML or text")
            content = _text_of(path)
        except (OSError, Invalid, UnreadableFile) as error:
            cause = getattr(error, "strerror", None) or error
            fetched.skipped[name] = f"{folder / path.relative_to(top)}: {cause}"
            continue
        site.names[path], url = name, None
        if base_url:
            if builder.pages != builder.root and builder.pages.is_relative_to(top):
                stem = stem.removeprefix(f"{builder.pages.relative_to(top).as_posix()}/")
            route = builder.route(stem, front_matter(plain_lines(content))[0])
            site.urls[path.with_suffix("")] = url = _joined(base_url, route)
        file = _File(path, builder, site, url)
        file.appended = "\n\n".join(text for text, _ in filter(None, map(file.include, builder.appended)))
        fetched.documents.append(
            Document(name, _MARKUP[path.suffix.lower()], content, url=url, surroundings=file)
        )
    return fetched


def _joined(base_url: str, route: str) -> str:
    return f"{base_url.rstrip('/')}/{quote(route.strip('/'))}".rstrip("/")


def _files(top: Path) -> Iterator[tuple[Path, Builder]]:
    """Each file, with the builder whose settings are nearest above it."""

    def refuse(error: OSError) -> None:
        # Going on would remove that folder's articles.
        raise Invalid(f"cannot read {error.filename}: {error.strerror}")

    above = (
        each for each in map(builder_at, top.parents[:_LEVELS_UP]) if each and top.is_relative_to(each.pages)
    )
    builders = {top.parent: builder_at(top) or next(above, Builder(top))}
    for place, folders, names in os.walk(top, onerror=refuse):
        parent = Path(place)
        builder = builders[parent] = (parent != top and builder_at(parent)) or builders[parent.parent]
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _NOT_PUBLISHED]
        for name in names:
            if not name.startswith(".") and name.lower().endswith((*_MARKUP, *_OTHER_DOCUMENTS)):
                yield parent / name, builder


def _part(text: str, part: str) -> str:
    """The lines `3:8` of a snippet, or those between its marks of that name. Raises ValueError."""
    if not part:
        return text
    if re.fullmatch(r"\d*:?\d*", part):
        first, _, last = part.partition(":")
        return "\n".join(text.splitlines()[int(first or 1) - 1 : int(last) if last else None])
    marked = text[text.index(f"[start:{part}]") : text.index(f"[end:{part}]")]
    return "\n".join(marked.split("\n")[1:-1])


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise Invalid("not a file")
    if path.stat().st_size > _MOST_BYTES:
        raise Invalid(f"larger than {_MOST_BYTES // 1_000_000} MB")
    text = decode(path.read_bytes())
    if "\0" in text:
        raise Invalid("not a text file")
    return text
