"""Text from a mail's bytes, in the charset that the mail declares, or else in UTF-8."""

import binascii
import codecs
import re
from itertools import groupby

import webencodings

# Labels that mail programs write, and that browsers refuse or read more narrowly. ASCII is part of UTF-8.
_MAIL_LABELS = {
    label: webencodings.Encoding(label, codecs.lookup(codec))
    for codec, labels in {
        "utf-8": "us-ascii ascii ansi_x3.4-1968",
        "utf-7": "utf-7 unicode-1-1-utf-7",
        "gb18030": "cp936",
        "hz": "hz-gb-2312",
        "cp932": "cp932",
        "iso2022_jp_ext": "iso-2022-jp",
        "cp949": "cp949",
        "iso2022_kr": "iso-2022-kr csiso2022kr",
        "cp850": "cp850",
    }.items()
    for label in labels.split()
}
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,60})\?([bq])\?([^?]*)\?=", re.IGNORECASE)
_NOT_BASE64 = bytes(byte for byte in range(256) if not re.fullmatch(rb"[A-Za-z0-9+/=]", bytes([byte])))


def decode_text(data: bytes, label: str) -> str:
    """Reads a label as browsers do, so GB2312 means GBK. Bytes that do not fit it become U+FFFD."""
    label = label.encode("ascii", "replace").decode().strip().lower()
    encoding = _MAIL_LABELS.get(label) or webencodings.lookup(label) or webencodings.UTF8
    return str(webencodings.decode(data, encoding)[0])


def decode_base64(data: bytes) -> bytes:
    """Lenient: padding may be missing, or stand in the middle where pieces were joined."""
    pieces = re.finditer(rb"[^=]{2,}", data.translate(None, _NOT_BASE64))
    return b"".join(
        binascii.a2b_base64((piece[0][:-1] if len(piece[0]) % 4 == 1 else piece[0]) + b"==")
        for piece in pieces
    )


def decode_header(value: str, label: str = "") -> str:
    """One line of text. `label` is the charset to assume for bytes outside encoded words."""
    pieces: list[tuple[str | None, bytes]] = []
    end = 0
    for word in _ENCODED_WORD.finditer(value):
        if (between := value[end : word.start()]).strip():
            pieces.append((None, _bytes(between)))
        data = _bytes(word[3])
        data = decode_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        pieces.append((word[1].lower().partition("*")[0], data))
        end = word.end()
    pieces.append((None, _bytes(value[end:])))
    if label.lower().startswith(("utf-", "hz")):
        label = ""
    # Neighbouring words are joined first, since senders split a character between two.
    text = "".join(
        decode_text(b"".join(data for _, data in run), charset or label)
        for charset, run in groupby(pieces, key=lambda piece: piece[0])
    )
    return " ".join(re.sub("[\x00-\x1f\x7f\ud800-\udfff]", " ", text).split())


def _bytes(value: str) -> bytes:
    return value.encode("utf-8", "surrogateescape")
