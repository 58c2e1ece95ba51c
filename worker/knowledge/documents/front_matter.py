"""A page's settings, and whether they keep it from the public."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import yaml

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(.*?)\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_SETTING = re.compile(r"^([\w-]+)[ \t]*[:=][ \t]*(\S.*)$", re.MULTILINE)
# Names are in lower case, without dashes and underscores.
_HIDES_IF_ON = {
    *("draft", "private", "internal", "hidden", "hide", "unlisted", "headless", "protected"),
    *("noindex", "norobotsindex", "search.exclude", "searchexclude", "sidebar.hidden", "seo.noindex"),
}
_HIDES_IF_OFF = {"published", "public", "listed", "visible", "sitemap", "search", "searchable", "pagefind"}
_HIDES_IF_SET = {"if", "groups", "password"}
_SAYS_WHO_SEES_IT = {"status", "visibility", "access", "audience", "robots", "seo.robots"}
_NOT_EVERYONE = re.compile(r"\b(?:draft|private|internal|hidden|unlisted|unpublished|staff|noindex)\b")


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The page's settings in YAML or TOML, and the rest of it."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    settings, rest = None, text[found.end() :]
    with suppress(yaml.YAMLError, ValueError):
        settings = tomllib.loads(found[2]) if found[1] == "+++" else yaml.load(found[2], yaml.CSafeLoader)
    if not isinstance(settings, dict):
        # One bad line must not publish a page that another line hides.
        lines = _SETTING.findall(found[2])
        settings = {name: value.partition(" #")[0].strip(" \"'") for name, value in lines}
    return settings, rest


def hiding_setting(settings: Mapping[str, Any]) -> str | None:
    """The name of a setting by which the page is not for everyone."""
    for written, value in _flattened(settings):
        name = re.sub("[-_]", "", written.lower())
        said = str(value).lower() if isinstance(value, str | int) else ""
        if (
            (name in _HIDES_IF_ON and said in ("true", "yes", "on", "1"))
            or (name in _HIDES_IF_OFF and said in ("false", "no", "off", "0"))
            or (name in _HIDES_IF_SET and value)
            or (name in _SAYS_WHO_SEES_IT and _NOT_EVERYONE.search(said))
        ):
            return written
    return None


def _flattened(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        yield str(name), value
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", each) for inner, each in value.items())
        elif isinstance(value, list):
            yield from ((str(name), each) for each in value)
