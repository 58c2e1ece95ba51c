"""All the text of a mail, and its files."""

import re

from infra.contracts.fields import storable
from infra.conversations.attachments import AttachedFile
from producers.mail.charsets import decode_header, decode_text
from producers.mail.html_text import html_to_text
from producers.mail.mime import MAX_TEXT_BYTES, REACTION_TYPE, Part, UnreadableMail, parse_parts

_FORWARDS = ("message/rfc822", "message/global")
_PLUMBING = re.compile(r"message/.*(delivery-status|disposition-notification)|.*/(x-)?(pkcs7|pgp)-signature")
_PLACEHOLDER = re.compile(
    r"\bhtml\b|\bmime\b|plain[- ]?text|text (version|part)|browser|(e-?)?mail (client|reader|program)|浏览器",
    re.IGNORECASE,
)
_PLACEHOLDER_LENGTH = 400
_LARGEST_LOGO_BYTES = 20_000


def read_body(root: Part) -> tuple[str, tuple[AttachedFile, ...]]:
    """The text, quotes and forwards included, and the files."""
    attachments: list[AttachedFile] = []
    return str(storable(_text(root, attachments))), tuple(attachments)


def _text(part: Part, attachments: list[AttachedFile]) -> str:
    kind = part.get_content_type()
    name = part.parameter("filename", "content-disposition") or part.parameter("name")
    if _PLUMBING.fullmatch(kind) or kind == REACTION_TYPE:
        return ""
    if kind in _FORWARDS:
        return _forward(
            part.children[0] if part.children else parse_parts(part.content(), inside=part), attachments
        )
    if part.children:
        texts = [_text(child, attachments) for child in part.children]
        if kind == "multipart/alternative":
            return _best_alternative(texts)
        return "\n\n".join(filter(None, texts))
    disposition = part.get_content_disposition()
    attached = disposition == "attachment" or (bool(name) and disposition != "inline" and part.depth > 0)
    # A multipart without children has lost its boundary; its text is all there is.
    if attached or not kind.startswith(("text/plain", "text/html", "text/enriched", "multipart/")):
        name, content = decode_header(str(storable(name))) or f"unnamed {decode_header(kind)}", part.content()
        attachments.append(
            AttachedFile(name, content, _is_set_in(part) and len(content) <= _LARGEST_LOGO_BYTES)
        )
        return ""
    return _leaf(part)


def _is_set_in(part: Part) -> bool:
    """A picture in the mail's HTML: a signature's logo or, most often larger, a pasted screenshot."""
    is_image = part.get_content_maintype() == "image"
    return is_image and "content-id" in part and part.get_content_disposition() != "attachment"


def _leaf(part: Part) -> str:
    data = part.content()
    part.budget.text_bytes += len(data)
    if part.budget.text_bytes > MAX_TEXT_BYTES:
        raise UnreadableMail(f"its text is larger than {MAX_TEXT_BYTES >> 20} MB")
    is_html = part.get_content_type().startswith("text/html")
    label = part.parameter("charset")
    if is_html and not label and (meta := re.search(rb"charset=[\"']?([\w-]+)", data[:2048], re.IGNORECASE)):
        label = "" if meta[1].lower().startswith((b"utf", b"unicode")) else meta[1].decode()
    text = decode_text(data, label).replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "\ufffd")
    if is_html:
        return html_to_text(text)
    if part.parameter("format").lower() == "flowed":
        text = _unflow(text, delete_space=part.parameter("delsp").lower() == "yes")
    return text.strip()


def _best_alternative(texts: list[str]) -> str:
    """The first, which is the plainest, unless it only stands in for a later one."""
    first, *others = [text for text in texts if text] or [""]
    fullest = max(others, key=len, default="")
    plain, rich = ("".join(re.findall(r"\w+", text)) for text in (first, fullest))
    if not rich or rich in plain:
        return first
    if plain in rich or (len(first) < _PLACEHOLDER_LENGTH and _PLACEHOLDER.search(first)):
        return fullest
    # They differ in more than layout, and nothing says which one the customer wrote.
    is_stub = len(first) < _PLACEHOLDER_LENGTH and _shared_words(first, fullest) < 0.5
    return f"{first}\n\n{fullest}" if is_stub or len(rich) > 2 * len(plain) else first


def _shared_words(plain: str, rich: str) -> float:
    words = set(re.findall(r"\w+", rich))
    return len(words & set(re.findall(r"\w+", plain))) / len(words)


def _forward(mail: Part, attachments: list[AttachedFile]) -> str:
    lines = ["---------- Forwarded message ----------"]
    for name in ("From", "Date", "Subject", "To"):
        if value := decode_header(mail.header(name), mail.parameter("charset")):
            lines.append(f"{name}: {value}")
    text = "\n".join([*lines, "", _text(mail, attachments)]).strip()
    return "> " + text.replace("\n", "\n> ")


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that the sender's program wrapped (RFC 3676), so that sentences are whole."""
    paragraphs: list[tuple[int, list[str]]] = []
    continues = False
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if not continues or depth != paragraphs[-1][0]:
            paragraphs.append((depth, []))
        continues = content.endswith(" ") and content != "-- "
        paragraphs[-1][1].append(content[:-1] if continues and delete_space else content)
    return "\n".join(("> " * depth + "".join(pieces)).rstrip() for depth, pieces in paragraphs)
