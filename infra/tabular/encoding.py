"""Text from bytes whose encoding nobody stated."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE_BYTES = 64_000
_WESTERN_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_WESTERN = frozenset("àáâãäåæçèéêëíîïñóôõöøœúûüßÀÁÄÅÇÉÑÓÖØÚÜ€£¥°«»¿¡‘’“”„–—…•\xa0")
_OTHER_ENCODINGS = ["gb18030", "big5", "cp932", "cp949", "euc_jp", "cp1251", "koi8_r", "cp1250", "cp1253"]
_GB2312_PAIR = re.compile(rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]")
_ESCAPED_BYTES = re.compile("[\udc80-\udcff]+")
_MISPLACED = re.compile("(?<=[a-z])[À-Þ]|(?<=[a-z])[‘“”„–—…•](?=[a-z])")
_ASCII = bytes(range(128))


def decode(data: bytes) -> str:
    """Follow a byte order mark, else try UTF-16 and UTF-8, else the likeliest older encoding."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:200]
    for zeros, others, encoding in (
        (head[1::2], head[::2], "utf-16-le"),
        (head[::2], head[1::2], "utf-16-be"),
    ):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) < len(others) / 8:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    text = data.decode(errors="surrogateescape")
    stray = len(text) - len(_ESCAPED_BYTES.sub("", text))
    if stray * 2 <= len(data.translate(None, _ASCII)) - stray:
        # UTF-8 with a few bytes pasted in from Windows.
        return _ESCAPED_BYTES.sub(
            lambda run: run[0].encode(errors="surrogateescape").decode("cp1252", "replace"), text
        )
    return data.decode(_older_encoding(data), "replace")


def _older_encoding(data: bytes) -> str:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    high = len(sample.translate(None, _ASCII))
    paired = sum(map(len, re.findall(rb"[\x80-\xff]{2,}", sample)))
    # Statistical detectors fail on a few words, so the two commonest cases are settled first.
    scores = {encoding: _western_score(sample.decode(encoding, "replace")) for encoding in _WESTERN_ENCODINGS}
    western = max(scores, key=scores.__getitem__)
    if scores[western] >= 0.8 * high and (paired <= 0.7 * high or high < 4):
        return western
    if 2 * len(_GB2312_PAIR.findall(sample)) >= 0.75 * high:
        return "gb18030"
    if high < 8:
        return "cp1252"

    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=["cp1252", *_OTHER_ENCODINGS]).best()
    return best.encoding if best else "cp1252"


def _western_score(text: str) -> int:
    return sum(character in _WESTERN for character in text) - len(_MISPLACED.findall(text))
