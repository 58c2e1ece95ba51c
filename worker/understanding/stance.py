"""Reads a message as an answer: yes, no, not yet, never mind, thanks, or "any update?".

The words of a yes must all be known. Whatever else the message says must hold no condition.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from worker.languages import language_file
from worker.text.phrase_matching import UNKNOWN, Phrase, says, split_phrases, wording
from worker.understanding.facts import RefersTo, Stance
from worker.understanding.marking import AMOUNT, ORDER, Marked, mentions

_KINDS = (
    *("concession", "goes_on", "chaser", "about", "asks_us_to_confirm", "no", "go_ahead", "yes"),
    *("thanks", "ok", "refund", "detail", "two", "several", "solved", "comment", "filler"),
)
_AGREES = {"go_ahead", "yes", "ok"}
_COURTESIES = {"thanks", "solved", "comment", "filler", "pause", "no", "ok"}
_LONGEST_ANSWER = 800
_LONGEST_REMARK = 400


@dataclass
class Answer:
    stance: Stance = "none"
    refers_to: RefersTo = "any"
    half_yes: bool = False
    thanks: bool = False
    """Nothing but a closing courtesy, such as "OK, thanks" or "That fixed it"."""
    chaser: bool = False
    rest: list[Marked] = field(default_factory=list)
    """The parts of the message that are no answer, and may ask for something."""


def read_answer(sentences: Sequence[Marked], languages: tuple[str, ...]) -> Answer:
    text = "\n".join(sentence.text for sentence in sentences)
    if len(text) > _LONGEST_ANSWER:
        return Answer(rest=list(sentences))
    said: set[str] = set()
    rest: list[Marked] = []
    unread: list[Marked] = []
    half_yes = False
    for sentence in sentences:
        found = list(split_phrases(sentence.text, "stance", _KINDS, languages))
        kinds, left_over = _read_sentence(sentence, found)
        half_yes |= bool(kinds & _AGREES) or _opens_with_yes(sentence, found)
        said |= kinds
        rest += left_over
        unread += [sentence] if left_over or not kinds <= _COURTESIES else []
    pleased = bool(said & {"filler", "solved", "comment"})
    closes = bool(said & {"thanks", "solved"}) and "comment" not in said
    said -= {"filler", "solved", "comment", "pause", "goes_on"}

    if not rest and "chaser" in said and said <= {"chaser", "about", "thanks", "ok", "question"}:
        return Answer(chaser=True)
    thanks = not rest and closes and said <= {"thanks", "ok", "yes"}
    # "OK" alone is a yes, where "OK, thanks" may only acknowledge the mail.
    only_ok = said == {"ok"} and not (pleased or rest or "..." in text)
    agrees = said & {"go_ahead", "yes"} or said >= {"ok", "refund"} or only_ok
    if (
        agrees
        and said <= {*_AGREES, "refund", "detail", "two", "several", "thanks"}
        and _are_harmless(rest, languages)
    ):
        refers_to: RefersTo = "two" if "two" in said else "several" if "several" in said else "any"
        return Answer(
            "confirm",
            refers_to,
            thanks=thanks,
            rest=[part for part in map(_without_aside, rest) if part.text],
        )
    if thanks:
        return Answer(half_yes=half_yes or pleased, thanks=True)

    stances: dict[Stance, str] = {"withdraw": "stance.withdraws", "postpone": "stance.postpones"}
    for stance, name in stances.items():
        pattern = wording(name, languages)
        in_doubt = "?" in text or (stance == "withdraw" and says("stance.still_asks", text, languages))
        if not in_doubt and any(pattern.search(sentence.text) for sentence in sentences):
            return Answer(stance, rest=[_after(pattern, sentence) for sentence in unread])
    if not rest and "no" in said and said <= {"no", "thanks"}:
        return Answer("decline")
    # Known words that add up to no answer, as in "Refund it", are read like any others.
    return Answer(half_yes=half_yes, rest=unread or list(sentences))


def objects_to_a_yes(subject: Sequence[Marked], quoted: Sequence[Marked], languages: tuple[str, ...]) -> bool:
    """Whether a new subject, or words typed inside the quote, could be a condition on a yes."""
    inside = "\n".join(sentence.text for sentence in quoted)
    of_refund = any(map(_comments_on_the_refund, subject))
    return (
        (
            (of_refund or bool(mentions(AMOUNT, subject)))
            and read_answer(subject, languages).stance != "confirm"
        )
        or any(says("stance.objects", sentence.text) for sentence in subject)
        or bool(mentions(AMOUNT, quoted))
        or "?" in inside
        or any(says(f"stance.{name}", inside) for name in ("condition", "negation", "objects"))
    )


def _comments_on_the_refund(subject: Marked) -> bool:
    """ "Refund for ORD-88" only names it. Beside unknown words, the subject may take it back."""
    names_it = says("requests.money_back", subject.text) or says("stance.the_offer", subject.text)
    words = split_phrases(subject.text, "requests", ("money_back", "asking", "order", "neutral"))
    return names_it and any(
        phrase.kind == UNKNOWN and subject.text[phrase.start : phrase.end] != ORDER for phrase in words
    )


def _opens_with_yes(sentence: Marked, found: list[Phrase]) -> bool:
    """Not if the word only starts a question, as in "OK to pay by card?"."""
    starts_question = "?" in sentence.text and [phrase.kind for phrase in found[1:2]] == [UNKNOWN]
    return bool(found) and found[0].kind in _AGREES and not starts_question


def _read_sentence(sentence: Marked, found: list[Phrase]) -> tuple[set[str], list[Marked]]:
    """The kinds of phrase that count, and the parts that hold unknown words."""
    rest = []
    for at, phrase in enumerate(found):
        if phrase.kind == "concession" and not says("stance.still_asks", sentence.text[: phrase.start]):
            found = found[at + 1 :]
            break
    goes_on = next((at for at, phrase in enumerate(found) if phrase.kind == "goes_on"), len(found))
    if any(phrase.kind == UNKNOWN for phrase in found[goes_on:]):
        rest, found = [sentence.cut(found[goes_on].end)], found[:goes_on]
    asks = not rest and "?" in sentence.text

    clauses: list[list[Phrase]] = [[]]
    for phrase in found:
        clauses[-1].append(phrase)
        if phrase.kind == "pause":
            clauses.append([])
    unknown = [clause for clause in clauses if any(phrase.kind == UNKNOWN for phrase in clause)]
    kinds = {phrase.kind for clause in clauses if clause not in unknown for phrase in clause}
    if not unknown:
        return kinds | ({"question"} if asks else set()), rest
    # The yes in "Yes, my address is the same" answers something else.
    is_polite = says("stance.remark", sentence.text[unknown[0][0].start :])
    if not ("go_ahead" in kinds or is_polite) or (asks and found[-1] not in unknown[-1]):
        return set(), [sentence]
    return kinds, [sentence.cut(unknown[0][0].start, unknown[-1][-1].end + 1), *rest]


def _are_harmless(rest: Sequence[Marked], languages: tuple[str, ...]) -> bool:
    """Whether these words leave a yes beside them standing."""
    if rest and not all("condition" in language_file(language, "stance") for language in languages):
        return False
    for part in map(_without_aside, rest):
        takes_back = ("stance.condition", "stance.postpones", "stance.withdraws", "requests.money_back")
        if any(says(name, part.text) for name in (*takes_back, "requests.qualifies")):
            return False
        may_negate = says("stance.precaution", part.text) or says("stance.remark", part.text)
        if says("stance.negation", part.text) and not may_negate:
            return False
    return sum(len(part.text) for part in rest) <= _LONGEST_REMARK


def _without_aside(part: Marked) -> Marked:
    aside = wording("stance.aside").search(part.text)
    if aside is None or ORDER in aside[0] or aside.end() < len(part.text.rstrip("?.! 。")):
        return part
    return part.cut(0, aside.start() if len(part.text[: aside.start()].split()) > 2 else 0)


def _after(pattern: re.Pattern[str], sentence: Marked) -> Marked:
    found = pattern.search(sentence.text)
    return sentence.cut(found.end()) if found else sentence
