"""Text from a mail's bytes, whose charset label is often too narrow or wrong."""

import binascii
import codecs
import re
from itertools import groupby

import webencodings

from infra.tabular.encoding import decode as decode_unlabelled

_SAYS_NOTHING = ("", "us-ascii", "ascii", "ansi_x3.4-1968", "utf-8", "utf8", "x-user-defined")
# Labels that browsers refuse or read more narrowly than mail programs write them.
_CODECS = {"utf-7": "utf-7", "unicode-1-1-utf-7": "utf-7", "iso-2022-kr": "iso2022_kr", "hz-gb-2312": "hz"}
_CODECS |= {"gbk": "gb18030", "cp936": "gb18030", "cp932": "cp932", "cp949": "cp949", "cp850": "cp850"}
_CODECS |= {"iso-2022-jp": "iso2022_jp_ext", "utf-32": "utf-32"}
_DOUBLE_BYTE = ("gb18030", "big5hkscs", "cp932", "cp949", "euc_jp")
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,60})\?([bq])\?([^?]*)\?=", re.IGNORECASE)
_NOT_BASE64 = bytes(byte for byte in range(256) if not re.fullmatch(rb"[A-Za-z0-9+/=]", bytes([byte])))


def decode_text(data: bytes, label: str) -> str:
    codec = _codec(label)
    if codec is None:
        return decode_unlabelled(data)
    if not data.isascii() and not codec.name.startswith(("utf-16", "utf-32")):
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            pass
        else:
            # Valid UTF-8 is no accident, except that a few Chinese pairs (谢谢) are also two-byte UTF-8.
            if codec.name not in _DOUBLE_BYTE or max(text, default="\u0800") >= "\u0800":
                return text
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return decode_unlabelled(data)
    return codec.decode(data, "replace")[0]


def _codec(label: str) -> codecs.CodecInfo | None:
    label = label.strip().lower()
    if label in _SAYS_NOTHING or not label.isascii():
        return None
    known = webencodings.lookup(label)
    if name := _CODECS.get(label) or (known and _CODECS.get(known.name)):
        return codecs.lookup(name)
    return known.codec_info if known and known.name not in ("replacement", "utf-8") else None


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
