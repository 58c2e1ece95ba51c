"""Which of a folder's files a site builder publishes, and under which path, as its own settings say."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import yaml
from markdown_it import MarkdownIt
from pathspec import GitIgnoreSpec

from infra.errors import Invalid
from infra.tabular.rows import UnreadableFile, decode
from worker.knowledge.documents.front_matter import front_matter, hiding_setting
from worker.knowledge.extraction import plain_lines

_NUMBER_PREFIX = re.compile(r"(?<![^/])\d+\s*[-_.]+\s*(?=[^-_.\s\d])")
_DEEPEST_REFERENCE = 20


class Builder:
    """A folder with no settings, in which every file is a page."""

    def __init__(self, root: Path) -> None:
        self.root = root
        """No include reaches outside it."""
        self.pages = root
        self.variables: dict[str, Any] = {}
        self.appended: list[str] = []
        """The files that it adds to every page."""

    def has(self, path: Path) -> bool:
        return Path(os.path.normpath(path)).is_relative_to(self.root)

    def left_out(self, path: Path) -> str | None:
        """Why the site does not list this file. The empty string for one that is no page at all."""
        return None

    def name(self, relative: str) -> str:
        """Takes the file's path in the imported folder, without its extension."""
        return relative

    def route(self, name: str, settings: dict[str, Any]) -> str:
        """The page's path on the site."""
        slug = str(settings.get("slug") or settings.get("permalink") or settings.get("url") or "")
        if slug and "://" not in slug:
            return slug if slug.startswith("/") else str(PurePosixPath(name).parent / slug)
        return re.sub(r"(?i)(?:^|/)(?:_?index|readme)$", "", name)


class Mintlify(Builder):
    def __init__(self, settings_file: Path, settings: dict[str, Any]) -> None:
        super().__init__(settings_file.parent)
        self.variables = _mapping(settings.get("variables"))
        self._listed = set(self._pages(settings["navigation"], self.root))
        ignore = self.root / ".mintignore"
        self._ignored = GitIgnoreSpec.from_lines(_text(ignore).splitlines() if ignore.is_file() else ())

    def left_out(self, path: Path) -> str | None:
        relative = path.relative_to(self.root)
        if relative.parts[0] == "snippets" or self._ignored.match_file(relative):
            return ""
        page = relative.with_suffix("").as_posix()
        is_listed = {page, page.removesuffix("/index")} & self._listed
        return None if is_listed else "not in the site's navigation"

    def _pages(self, entry: object, folder: Path, depth: int = 0) -> Iterator[str]:
        if isinstance(entry, str):
            yield re.sub(r"\.mdx?$", "", entry).strip("/")
        elif isinstance(entry, list):
            yield from (page for each in entry for page in self._pages(each, folder, depth))
        elif isinstance(entry, dict) and not entry.get("hidden"):
            for key, value in entry.items():
                if key == "$ref" and depth < _DEEPEST_REFERENCE:
                    if not self.has(file := folder / str(value)):
                        raise Invalid(f"the navigation in {folder} refers to {value}, outside the site")
                    yield from self._pages(_settings(file), file.parent, depth + 1)
                elif key == "root" or not isinstance(value, str):
                    yield from self._pages(value, folder, depth)


class GitBook(Builder):
    def __init__(self, summary: Path) -> None:
        super().__init__(summary.parent)
        variables = self.root / ".gitbook" / "vars.yaml"
        self.variables = _mapping(_settings(variables)) if variables.is_file() else {}
        self._summary = summary
        self._listed: dict[Path, str | None] = {self.root / "README.md": None}
        above: list[tuple[int, bool]] = []
        for token in MarkdownIt().parse(_text(summary)):
            for link in (each for each in token.children or () if each.type == "link_open"):
                path = self.root / unquote(str(link.attrs["href"])).partition("#")[0].lstrip("/")
                above = [each for each in above if each[0] < token.level]
                self._listed[path] = "below a hidden page" if any(hides for _, hides in above) else None
                settings = front_matter(_text(path, or_empty=True))[0] if ".." not in path.parts else {}
                above.append((token.level, bool(hiding_setting(settings))))

    def left_out(self, path: Path) -> str | None:
        return "" if path == self._summary else self._listed.get(path, "not in SUMMARY.md")


class MkDocs(Builder):
    def __init__(self, settings_file: Path) -> None:
        super().__init__(settings_file.parent)
        settings = _mapping(_settings(settings_file))
        self.pages = (self.root / str(settings.get("docs_dir", "docs"))).resolve()
        self.variables = {**settings, **_mapping(settings.get("extra"))}
        extensions = settings.get("markdown_extensions", [])
        for each in extensions if isinstance(extensions, list) else [extensions]:
            self.appended += _strings(_mapping(_mapping(each).get("pymdownx.snippets")).get("auto_append"))
        patterns = "\n".join(str(settings.get(key, "")) for key in ("exclude_docs", "draft_docs"))
        self._excluded = GitIgnoreSpec.from_lines(["/templates/", *patterns.splitlines()])
        entries = list(_strings(settings.get("nav")))
        # With a plug-in that completes the menu, it names only some of the pages.
        is_whole = entries and not any("..." in each or "*" in each for each in entries)
        self._listed = {self.pages / each for each in [*entries, "index.md"]} if is_whole else None
        self._linked = "".join(_text(path, or_empty=True) for path in self._listed or () if self.has(path))

    def left_out(self, path: Path) -> str | None:
        if not path.is_relative_to(self.pages) or path.suffix.lower() not in (".md", ".markdown"):
            return ""
        if self._excluded.match_file(path.relative_to(self.pages)):
            return "excluded in mkdocs.yml"
        if self._listed is None or not self._listed.isdisjoint([path, *path.parents]):
            return None
        is_linked = re.search(rf"[(/ ]{re.escape(path.name)}\b", self._linked) and path.stem != "index"
        return None if is_linked else "neither in the site's navigation nor linked from it"

    def route(self, name: str, settings: dict[str, Any]) -> str:
        return super().route(name, {})


class Docusaurus(Builder):
    """Customers read the newest version. `docs` holds the next one, unless the settings publish that."""

    def __init__(self, root: Path, script: str) -> None:
        super().__init__(root)
        versions = _settings(root / "versions.json") if (root / "versions.json").is_file() else None
        chosen = re.search(r"""lastVersion:\s*['"]([^'"]+)""", script)
        version = (
            chosen[1] if chosen else versions[0] if isinstance(versions, list) and versions else "current"
        )
        self._docs = root / ("docs" if version == "current" else f"versioned_docs/version-{version}")

    def left_out(self, path: Path) -> str | None:
        parts = path.relative_to(self.root).parts
        if any(part.startswith("_") for part in parts) or len(parts) == 1 or parts[0] in ("build", "static"):
            return ""
        is_doc = parts[0] in ("docs", "versioned_docs") or any(p.startswith("version-") for p in parts[:4])
        return "of another version" if is_doc and not path.is_relative_to(self._docs) else None

    def name(self, relative: str) -> str:
        return re.sub(r"^versioned_docs/[^/]+", "docs", relative)

    def route(self, name: str, settings: dict[str, Any]) -> str:
        path = PurePosixPath(_NUMBER_PREFIX.sub("", name))
        own = "index" if path.name == path.parent.name else str(settings.get("id") or path.name)
        route = super().route(str(path.parent / own), settings)
        return f"docs{route}" if route.startswith("/") and name.startswith("docs/") else route


def builder_at(folder: Path) -> Builder | None:
    """Raises Invalid if its settings cannot be read, since they may hide pages."""
    for file in (folder / "docs.json", folder / "mint.json"):
        if file.is_file() and "navigation" in (settings := _mapping(_settings(file))):
            return Mintlify(file, settings)
    for file in (folder / "mkdocs.yml", folder / "mkdocs.yaml"):
        if file.is_file():
            return MkDocs(file)
    scripts = sorted(folder.glob("docusaurus.config.*"))
    if scripts or (folder / "versioned_docs").is_dir():
        return Docusaurus(folder, "".join(map(_text, scripts)))
    if (folder / "SUMMARY.md").is_file():
        return GitBook(folder / "SUMMARY.md")
    if (file := folder / ".gitbook.yaml").is_file():
        summary = (
            folder / str(_mapping(_settings(file)).get("root", "")).lstrip("/") / "SUMMARY.md"
        ).resolve()
        if summary.is_file() and summary.is_relative_to(folder):
            return GitBook(summary)
    return None


def _text(path: Path, or_empty: bool = False) -> str:
    try:
        return plain_lines(decode(path.read_bytes()))
    except (OSError, ValueError, UnreadableFile) as error:
        if or_empty:
            return ""
        raise Invalid(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _settings(path: Path) -> Any:
    try:
        # The base loader reads MkDocs' Python tags as plain text.
        return json.loads(_text(path)) if path.suffix == ".json" else yaml.load(_text(path), yaml.BaseLoader)
    except (ValueError, yaml.YAMLError) as error:
        raise Invalid(f"cannot read {path}, which says what is published: {error}") from None


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
