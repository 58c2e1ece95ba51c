"""The separate model call that judges a draft's prose: what it is told, and how it answers."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, Protocol

from pydantic import BaseModel


@cache
def instructions() -> str:
    return files("worker.replies").joinpath("judge.md").read_text(encoding="utf-8")


class SentenceVerdict(BaseModel):
    sentence: int
    why: str = ""
    verdict: Literal["supported", "unsupported", "commitment"]


class Verdicts(BaseModel):
    """One verdict for each sentence. Unless it is supported, say why in a few words."""

    verdicts: list[SentenceVerdict]


@dataclass(frozen=True)
class Judgement:
    verdicts: Verdicts | None
    """None when the call failed. It may still have cost tokens."""
    input_tokens: int = 0
    output_tokens: int = 0


class Judge(Protocol):
    def __call__(self, request: str) -> Judgement:
        """One model call, which sees the instructions and the request, and nothing of the loop."""
