"""Text as a reader sees it, so that look-alike and invisible characters hide nothing."""

import re
import unicodedata

HAN = "\u3400-\u4dbf\u4e00-\u9fff"
KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"
UNSPACED = HAN + KANA
"""Scripts written with no spaces between words."""

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e01ef]+"
)
# NFKC would turn "①200" into "1200".
_DIGIT_LIKE = re.compile("[\xb2\xb3\xb9\xbc-\xbe\u2070-\u2089\u2150-\u215f\u2460-\u249b\u24ea]")
# Normalising sorts each run of combining marks, in quadratic time.
_SYMBOL_RUN = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){32}")
_LOOK_ALIKES = str.maketrans("‐‑‒–−‘’ʼ“”\r\x0b\x0c\x85\u2028\u2029", "-----'''\"\"\n\n\n\n\n\n")


def plain(text: str) -> str:
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n")
    if not text.isascii():
        text = _DIGIT_LIKE.sub(r"(\g<0>)", text)
        text = unicodedata.normalize("NFKC", _SYMBOL_RUN.sub(r"\g<0> ", text))
    return text.translate(_LOOK_ALIKES)


def lower(text: str) -> str:
    """Lower case of the same length, so that offsets carry over."""
    return text.replace("İ", "i").lower()


def blank(text: str, spans: list[tuple[int, int]], filler: str) -> str:
    """Overwrite ordered spans with a filler character, keeping every offset."""
    pieces, position = [], 0
    for start, end in spans:
        start = max(start, position)
        pieces += [text[position:start], filler * (end - start)]
        position = max(end, position)
    return "".join(pieces) + text[position:]
