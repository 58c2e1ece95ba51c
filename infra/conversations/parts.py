"""The typed parts that our messages keep, so that nothing has to read our own text back."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

BREAK = "\n\n"


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: str

    @property
    def wording(self) -> str:
        return self.text


class Words(_Part):
    """The policy's words, or a model's."""

    kind: Literal["words", "greeting", "sign_off"] = "words"


class OwnWords(_Part):
    """What a person typed. It never makes an offer."""

    kind: Literal["own_words"] = "own_words"
    asks: bool = False
    """It puts a question, which a bare yes could be the answer to."""


class Article(_Part):
    kind: Literal["article"] = "article"
    page: str


class Offer(_Part):
    """Says what an action will do, and asks for a yes to it."""

    kind: Literal["offer"] = "offer"
    action_id: int
    """0 until the action is saved."""
    digest: str
    call: str = ""
    """How to accept it, and by when. It stands apart, so that a new deadline can take its place."""
    link_words: str = ""
    """What stands above its link, where the reply gets one. The log never holds the link itself."""

    @property
    def wording(self) -> str:
        return BREAK.join(filter(None, (self.text, self.call)))


class RatingLink(_Part):
    """Adds no text to the log. Where the reply goes to the customer alone, it ends with this and a link."""

    kind: Literal["rating_link"] = "rating_link"
    text: str = ""
    question: str


Part = Annotated[Words | OwnWords | Article | Offer | RatingLink, Field(discriminator="kind")]


def text_of(parts: Iterable[Part]) -> str:
    """Offers that share one question, as in "which of these?", show it once."""
    return BREAK.join(wording for wording, _ in groupby(part.wording for part in parts) if wording)


def offers_in(parts: Iterable[Part]) -> list[Offer]:
    return [part for part in parts if isinstance(part, Offer)]


def pages_in(parts: Iterable[Part]) -> list[str]:
    return list(dict.fromkeys(part.page for part in parts if isinstance(part, Article)))


def asks_something(parts: Sequence[Part]) -> bool:
    return any(isinstance(part, OwnWords) and part.asks for part in parts)
