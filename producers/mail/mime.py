"""A mail's tree of parts, built within stated limits."""

import binascii
import re
from email.feedparser import BytesFeedParser
from email.message import Message
from email.policy import Compat32

from infra.errors import Invalid
from producers.mail.charsets import decode_base64, decode_header, decode_text

MAX_MAIL_BYTES = 50 * 2**20
MAX_LINES = 1_000_000
MAX_TEXT_BYTES = 10 * 2**20
MAX_HEADER_BYTES = 512 * 2**10
MAX_CONTENT_HEADER_BYTES = 4 * 2**10
MAX_PARTS = 500
MAX_DEPTH = 20
REACTION_TYPE = "text/vnd.google.email-reaction+json"
_CHUNK_BYTES = 2**16


class UnreadableMail(Invalid):
    """The mail cannot be turned into a ticket. The caller keeps it and shows the cause."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class _RawHeaders(Compat32):
    """Leaves headers as they came: the standard parsers lose characters and are slow on hostile input."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value.replace("\r", "").replace("\n", "").strip()


class Budget:
    """What one mail has used so far, forwarded mails included."""

    def __init__(self) -> None:
        self.parts = 1
        self.header_bytes = 0
        self.text_bytes = 0


class Part(Message):
    """Checks the limits while the parser builds it, so that a refusal comes early."""

    def __init__(self, budget: Budget, depth: int) -> None:
        super().__init__(_RawHeaders())
        self.budget, self.depth = budget, depth
        self.children: list[Part] = []

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, Part)
        payload.depth = self.depth + 1
        self.budget.parts += 1
        if payload.depth > MAX_DEPTH:
            raise UnreadableMail(f"its MIME parts are nested more than {MAX_DEPTH} deep")
        if self.budget.parts > MAX_PARTS:
            raise UnreadableMail(f"it has more than {MAX_PARTS} MIME parts")
        self.children.append(payload)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self.budget.header_bytes += len(name) + len(value) + 2
        if self.budget.header_bytes > MAX_HEADER_BYTES:
            raise UnreadableMail(f"its headers are larger than {MAX_HEADER_BYTES >> 10} KB")
        if len(value) > MAX_CONTENT_HEADER_BYTES and name.lower() in ("content-type", "content-disposition"):
            raise UnreadableMail(f"a {name} header is longer than {MAX_CONTENT_HEADER_BYTES >> 10} KB")
        super().set_raw(name, value)

    def header(self, name: str) -> str:
        """The first such header, undecoded. Empty if there is none."""
        return str(self.get(name, ""))

    def headers(self, *names: str) -> list[str]:
        return [str(value) for name in names for value in self.get_all(name, [])]

    def parameter(self, name: str, header: str = "content-type") -> str:
        try:
            value = self.get_param(name, "", header)
        except (TypeError, ValueError):  # Continuations that are numbered wrongly.
            return ""
        if isinstance(value, tuple):
            data = re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), value[2])
            return decode_text(data.encode("latin-1", "replace"), value[0] or "")
        return decode_header(value)

    def content(self) -> bytes:
        """The body with its transfer encoding undone."""
        return self.undo_transfer(self.encoded_content())

    def encoded_content(self) -> bytes:
        # get_payload() would replace 8-bit bytes, or stop at base64 padding in the middle.
        payload = vars(self)["_payload"]
        return payload.encode("ascii", "surrogateescape") if isinstance(payload, str) else b""

    @property
    def transfer_encoding(self) -> str:
        return self.header("content-transfer-encoding").lower().strip('"; ')

    def undo_transfer(self, data: bytes) -> bytes:
        if self.transfer_encoding == "base64":
            return decode_base64(data)
        return binascii.a2b_qp(data) if self.transfer_encoding == "quoted-printable" else data

    def get_content_maintype(self) -> str:
        maintype = super().get_content_maintype()
        # An encoded forward is not a mail until it is decoded, so the parser must leave it whole.
        encoded = maintype == "message" and self.transfer_encoding in ("base64", "quoted-printable")
        return "application" if encoded else maintype


def parse_parts(raw: bytes, *, inside: Part | None = None) -> Part:
    if len(raw) > MAX_MAIL_BYTES:
        raise UnreadableMail(f"it is larger than {MAX_MAIL_BYTES >> 20} MB")
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MAX_LINES:
        raise UnreadableMail(f"it has more than {MAX_LINES:,} lines")
    budget = inside.budget if inside is not None else Budget()
    depth = inside.depth + 1 if inside is not None else 0
    parser = BytesFeedParser(lambda: Part(budget, depth), policy=_RawHeaders())
    try:
        for start in range(0, len(raw), _CHUNK_BYTES):
            parser.feed(raw[start : start + _CHUNK_BYTES])
        root = parser.close()
    except (TypeError, ValueError) as error:
        raise UnreadableMail("a Content-Type header is malformed") from error
    assert isinstance(root, Part)
    if inside is not None:
        inside.set_payload([])
        inside.attach(root)
    return root
