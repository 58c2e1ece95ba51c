"""Which words a model's prose may use: those of the evidence, and a short list of neutral ones."""

import re
from functools import cache
from importlib.resources import files

from worker.understanding.plain import HAN

# A word with a digit in it is an id or a figure, and has a check of its own.
_WORD = re.compile(r"(?<![a-zà-ÿ0-9_])[a-zà-ÿ_]++(?!-?\d)")
_HAN_RUN = re.compile(f"[{HAN}]+")
_ADDRESSEE = re.compile(r"^(?:hello|hi|dear) [a-zà-ÿ]+(?=,)")
_CONTRACTION = re.compile(r"n't\b|'(?:s|m|re|ve|ll|d|t)\b")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|(?<=\w{4})ly|s|e)$")
_LONGEST_HAN_WORD = 3


def unfamiliar_word(prose: str, evidence: str) -> str | None:
    """Both texts are in lower case."""
    known = _neutral() | {_stem(word) for word in _WORD.findall(evidence)}
    text = _ADDRESSEE.sub("", prose).replace("feel free", "feel_free").replace("can't", "cannot")
    for word in _WORD.findall(_CONTRACTION.sub("", text)):
        if _stem(word) not in known:
            return str(word)
    for run in _HAN_RUN.findall(text):
        if rest := _uncovered(run, evidence):
            return rest
    return None


def _uncovered(run: str, evidence: str) -> str:
    """Chinese has no spaces, so each character must lie in a neutral word or a pair from the evidence."""
    covered: set[int] = set()
    for start in range(len(run)):
        for end in range(start + 1, min(start + _LONGEST_HAN_WORD, len(run)) + 1):
            if run[start:end] in _neutral() or (end - start == 2 and run[start:end] in evidence):
                covered.update(range(start, end))
    return next((run[index : index + 2] for index in range(len(run)) if index not in covered), "")


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", re.sub("ie[sd]$", "y", word)))


@cache
def _neutral() -> frozenset[str]:
    lines = files("worker.replies").joinpath("neutral_words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(_stem(word) for line in lines if not line.startswith("#") for word in line.split())
