"""A reply as a greeting, a body and a sign-off, so that texts can be joined into one letter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

_SHORT_LINE = 50
_COMMAS = (",", "，", "、", ":", "：")
_SENTENCE_ENDS = (".", "?", "!", "。", "？", "！")


@dataclass(frozen=True)
class Letter:
    greeting: str = ""
    body: tuple[str, ...] = ()
    sign_off: str = ""

    @classmethod
    def read(cls, text: str, frame: "Letter") -> Self:
        """Knows the frame's greeting and sign-off by their words, and anyone else's by their shape."""
        body = [part.strip("\n") for part in text.replace("\r\n", "\n").strip().split("\n\n") if part.strip()]
        greeting = sign_off = ""
        if len(body) > 1 and (body[0] == frame.greeting or _greets(body[0])):
            greeting = body.pop(0)
        usual = frame.sign_off.split("\n\n")
        if body[-len(usual) :] == usual:
            sign_off, body = frame.sign_off, body[: -len(usual)]
        elif len(body) > 1 and _signs_off(body[-1]):
            sign_off = body.pop()
        return cls(greeting, tuple(body), sign_off)

    def within(self, frame: "Letter") -> Self:
        """With the frame's greeting and sign-off where it has none."""
        return replace(
            self, greeting=self.greeting or frame.greeting, sign_off=self.sign_off or frame.sign_off
        )

    def __str__(self) -> str:
        return "\n\n".join(filter(None, (self.greeting, *self.body, self.sign_off)))


def join(letters: Sequence[Letter]) -> Letter:
    """One letter with every body, the first greeting and the last sign-off."""
    return Letter(
        next((letter.greeting for letter in letters if letter.greeting), ""),
        tuple(paragraph for body in dict.fromkeys(each.body for each in letters) for paragraph in body),
        next((letter.sign_off for letter in reversed(letters) if letter.sign_off), ""),
    )


def _greets(paragraph: str) -> bool:
    return "\n" not in paragraph and len(paragraph) <= _SHORT_LINE and paragraph.rstrip().endswith(_COMMAS)


def _signs_off(paragraph: str) -> bool:
    lines = [line.strip() for line in paragraph.splitlines()]
    if len(lines) > 4 or any(len(line) > _SHORT_LINE for line in lines):
        return False
    # A list of steps, or a title with its link, is short too.
    plain = not any(character.isdigit() or character in "/*•" for character in lines[0] + lines[-1][:1])
    return plain and "://" not in lines[-1] and not lines[-1].endswith(_SENTENCE_ENDS)
