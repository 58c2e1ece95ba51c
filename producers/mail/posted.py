"""Finds the raw mail in what a provider posts. It stays bytes, because only the mail knows its charset."""

import json
import re
from urllib.parse import unquote_to_bytes

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header

from infra.errors import Invalid

_FORM_FIELDS = (b"body-mime", b"email")  # Mailgun's and SendGrid's
_ENCODED_FIELD = re.compile(rb"(?:^|&)(?:%b)=([^&]*)" % b"|".join(_FORM_FIELDS))
# Decoding takes many times the input's size in memory, so it goes by pieces that keep each %XX whole.
_ENCODED_PIECE = re.compile(rb".{1,65536}[^%]*", re.DOTALL)
_MOST_FIELDS = 1000


class NoRawMail(Invalid):
    """The message says what to switch on at the provider."""


def raw_mail(content_type: str, body: bytes) -> bytes:
    kind, options = parse_options_header(content_type)
    if kind.lower() == b"application/json":
        return _from_json(body)
    if kind.lower() == b"multipart/form-data":
        return _from_multipart(body, options.get(b"boundary", b""))
    if kind.lower() == b"application/x-www-form-urlencoded":
        return _from_url_encoding(body)
    return body


def _from_json(body: bytes) -> bytes:
    try:
        return bytes(json.loads(body)["RawEmail"].encode(errors="replace"))
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise NoRawMail("the JSON has no RawEmail; in Postmark, include the raw email content") from None


def _from_url_encoding(body: bytes) -> bytes:
    if (field := _ENCODED_FIELD.search(body)) is None:
        raise _no_field()
    encoded = field[1].replace(b"+", b" ")
    return b"".join(unquote_to_bytes(piece[0]) for piece in _ENCODED_PIECE.finditer(encoded))


def _from_multipart(body: bytes, boundary: bytes) -> bytes:
    if not boundary or body.count(b"--" + boundary) > _MOST_FIELDS:
        raise NoRawMail(f"the form has no boundary, or more than {_MOST_FIELDS:,} fields")
    values: dict[bytes | None, bytes | None] = {}

    def on_field(field: Field) -> None:
        values[field.field_name] = field.value

    def on_file(file: File) -> None:
        file.file_object.seek(0)
        values[file.field_name] = file.file_object.read()

    in_memory = {"MAX_MEMORY_FILE_SIZE": len(body)}
    try:
        parser = FormParser("multipart/form-data", on_field, on_file, boundary=boundary, config=in_memory)
        parser.write(body)
        parser.finalize()
    except (FormParserError, ValueError):
        raise NoRawMail("the form is not valid multipart data") from None
    if raw := next(filter(None, map(values.get, _FORM_FIELDS)), None):
        return raw
    raise _no_field()


def _no_field() -> NoRawMail:
    return NoRawMail(
        "the form has no body-mime or email field; in SendGrid, post the raw MIME message,"
        " and send a bare mail as Content-Type: message/rfc822"
    )
