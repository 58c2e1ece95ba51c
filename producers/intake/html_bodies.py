"""Help desks export a message as HTML. Markup that a customer pasted into plain text stays as it is."""

import html
import re

from producers.mail.html_text import html_to_text
from producers.mail.mime import UnreadableMail

_LAYOUT = "html|head|meta|style|body|div|p|span|font|table|ul|ol|blockquote|h[1-6]"
_OPENS_WITH_TAG = re.compile(rf"\s*<(?:!doctype html|(?:{_LAYOUT})(?:\s[^<>]*)?>)", re.IGNORECASE)
_CLOSES_WITH_TAG = re.compile(r"(?:</\w+|<(?:br|img|hr)\b[^<>]*)>\s*$", re.IGNORECASE)
_BREAK = re.compile(r"(?<=[^\s`'\"(])<br ?/?>|<br ?/?>$|</(?:p|div)>\s*<(?:p|div)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def exported_text(body: str) -> str:
    """The text of a body that is HTML, and any other body unchanged. Raises ValueError."""
    if not _TAG.search(body):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), body)
    is_wrapped = _OPENS_WITH_TAG.match(body) and (_CLOSES_WITH_TAG.search(body) or "\n" not in body)
    # Where the tags make all the line breaks, no line of text ends without one.
    lines = [line.strip() for line in body.splitlines() if line.strip()]
    is_broken_by_tags = _BREAK.search(body) and all(line.endswith(">") for line in lines[:-1])
    if not (is_wrapped or is_broken_by_tags) or "<script" in body.lower():
        return body
    try:
        return html_to_text(body)
    except UnreadableMail as error:
        raise ValueError(f"body: {error.cause}") from None
