"""An article's meaning, as the vectors of its opening and of each few sentences."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from worker.knowledge.articles import Article
from worker.text.encoder import Encoder

_OPENING_CHARACTERS = 700
_WINDOW_WORDS = 35
_LONGEST_WINDOW_WORDS = 90
_USUAL_WINDOWS = 16
_MOST_WINDOWS = 60
# No part of a unit vector of this width comes near 127 / 300.
_SCALE = 300
_ADDRESS = re.compile(r"[\[(]?https?://\S+")
_SENTENCE_END = re.compile(r"\n|(?<=[a-z)][.!?])\s*(?=[A-Z])")


@dataclass(frozen=True)
class Vectors:
    rows: NDArray[np.int8]
    """The opening, then each window. One byte a number keeps thousands of articles in a few megabytes."""
    sections: tuple[int, ...]
    """The section that each window comes from."""

    @property
    def opening(self) -> NDArray[np.float32]:
        opening: NDArray[np.float32] = self.rows[0].astype(np.float32) / _SCALE
        return opening

    def cosines(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        return self.rows.astype(np.float32) @ vector / _SCALE

    def stored(self, encoder: Encoder) -> dict[str, Any]:
        rows = base64.b64encode(self.rows.tobytes()).decode()
        return {"encoder": encoder.fingerprint, "sections": self.sections, "rows": rows}

    @classmethod
    def from_stored(cls, stored: dict[str, Any] | None, encoder: Encoder | None) -> "Vectors | None":
        """None unless this encoder made them."""
        if not (stored and encoder and stored["encoder"] == encoder.fingerprint):
            return None
        rows = np.frombuffer(base64.b64decode(stored["rows"]), np.int8).reshape(-1, encoder.width)
        return cls(rows, tuple(stored["sections"]))


def embed(article: Article, encoder: Encoder) -> Vectors:
    texts = [_ADDRESS.sub("", section.searched) for section in article.sections]
    # A long article gets longer windows before it gets more of them, since each repeats the title.
    words = sum(len(text.split()) for text in texts)
    size = min(max(_WINDOW_WORDS, words // _USUAL_WINDOWS), _LONGEST_WINDOW_WORDS)
    every = (
        (number, f"{article.title}: {window}")
        for number, (section, text) in enumerate(zip(article.sections, texts, strict=True))
        for window in _windows(f"{section.heading}\n{text}", size)
    )
    windows = list(islice(every, _MOST_WINDOWS))
    opening = f"{article.title}. {' '.join(texts)[:_OPENING_CHARACTERS]}"
    rows = encoder.encode([opening, *(text for _, text in windows)])
    return Vectors(_as_bytes(rows), tuple(n for n, _ in windows))


def packed(vector: NDArray[np.float32], encoder: Encoder) -> str:
    """One vector, to store."""
    return f"{encoder.fingerprint} {base64.b64encode(_as_bytes(vector).tobytes()).decode()}"


def unpacked(stored: str | None, encoder: Encoder | None) -> NDArray[np.float32] | None:
    """None unless this encoder made it."""
    maker, _, numbers = (stored or "").partition(" ")
    if encoder is None or maker != encoder.fingerprint:
        return None
    return np.divide(np.frombuffer(base64.b64decode(numbers), np.int8), _SCALE, dtype=np.float32)


def _as_bytes(rows: NDArray[np.float32]) -> NDArray[np.int8]:
    return np.clip(np.rint(rows * _SCALE), -127, 127).astype(np.int8)


def _windows(text: str, size: int) -> Iterator[str]:
    window: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        words = sentence.split()
        if len(window) > size / 3 and len(window) + len(words) > size:
            yield " ".join(window)
            window = []
        window += words
    if window:
        yield " ".join(window)
