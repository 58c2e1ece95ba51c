"""Reads one tag: HTML's and JSX's `<Tab>`, GitBook's and Liquid's `{% tab %}`, or Hugo's `{{< tab >}}`."""

import re
from dataclasses import dataclass, field
from html import unescape

LONGEST = 6000

BRACES = r"\{[^{}]*+\}"
for _ in range(4):
    BRACES = rf"\{{(?:[^{{}}]++|{BRACES})*+\}}"

_VALUE = rf""""[^"]*+"|'[^']*+'|{BRACES}|(?:[^\s"'<>/]|/(?!>))++"""
_ANGLED = re.compile(
    rf"<(/?)([A-Za-z][\w.-]*+)((?:\s++(?:[\w:@-]++(?:\s*=\s*(?:{_VALUE}))?|{BRACES}))*+)\s*(/?)>"
)
_TEMPLATE = re.compile(r"(?:\{%-?|\{\{[<%])\s*+(end|/)?([@\w][\w/-]*+)([^{]*?)(/?)\s?(?:-?%\}\}?|>\}\})")
_ATTRIBUTE = re.compile(rf"""([\w:@-]++)\s*=\s*({_VALUE})|("[^"]*+"|'[^']*+'|{BRACES}|\S++)""")
_LITERAL = re.compile(r"""\{\s*(?:"([^"]*)"|'([^']*)'|`([^`$]*)`|(-?[\d.]+|true|false))\s*\}""")


@dataclass(frozen=True)
class Tag:
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    """A bare word is a name with no value. The first bare word or string is also under the empty name."""
    closes: bool = False
    is_empty: bool = False
    is_template: bool = False
    end: int = 0


def tag_at(text: str, start: int) -> Tag | None:
    pattern = _ANGLED if text.startswith("<", start) else _TEMPLATE
    found = pattern.match(text, start, start + LONGEST)
    if not found:
        return None
    closes, name, written, is_empty = found.groups()
    return Tag(name, attributes_in(written), bool(closes), bool(is_empty), pattern is _TEMPLATE, found.end())


def attributes_in(written: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for name, value, bare in _ATTRIBUTE.findall(written):
        if bare:
            attributes.setdefault("", _unquoted(bare))
        attributes.setdefault(name or bare, _unquoted(value))
    return attributes


def literal(expression: str) -> str | None:
    """What `{"text"}` or `{3}` stands for. None if it would have to be run."""
    found = _LITERAL.fullmatch(expression)
    return found and found[found.lastindex or 0]


def _unquoted(value: str) -> str:
    if value.startswith(('"', "'")):
        return unescape(value[1:-1])
    return value if (text := literal(value)) is None else text
