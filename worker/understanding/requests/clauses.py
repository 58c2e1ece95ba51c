"""Finds the words that ask for money back, and cuts them into known phrases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from worker.understanding.marking import AMOUNT, ITEM, ORDER, PLAN, Marked, Mention
from worker.understanding.wording import UNKNOWN, Phrase, says, split_phrases, wording

_NAMING = (
    *("with_shipping", "instead_of", "out_of", "unused", "duplicate", "one_of_two", "shipping", "latest"),
    *("whole", "all", "partial", "except", "an_item", "pronoun", "order", "charge", "for", "and", "or"),
)
_WORDS = (*_NAMING, "money_back", "maybe_money_back", "neutral")
_LEADING = ("opening", "lead")
_SAYS_NOTHING = ("money_back", "maybe_money_back", "neutral", "opening", "lead", "answer")
_PAUSE = re.compile(r"[,;:()—]| - |^")


@dataclass(frozen=True)
class RequestClause:
    sentence: Marked
    start: int
    end: int
    phrases: tuple[Phrase, ...]
    """Those that say what is meant. A mark is its own kind."""
    understood: bool
    """False if a word in it is on no list."""

    @cached_property
    def words(self) -> Marked:
        return self.sentence.cut(self.start, self.end)

    @property
    def kinds(self) -> list[str]:
        return [phrase.kind for phrase in self.phrases]

    @property
    def is_demand(self) -> bool:
        """Whether it plainly asks, even if not for something that we know."""
        text = self.words.text
        return (
            self.understood or says("requests.plain_demand", text) or says("requests.commands", text.lstrip())
        )

    @property
    def is_all_of_it(self) -> bool:
        """Whether its sentence says nothing after it."""
        return not any(map(str.isalnum, self.sentence.text[self.end :]))

    def mention(self, phrase: Phrase) -> Mention:
        return next(m for m in self.sentence.mentions if m.at == phrase.start)


def request_clauses(sentence: Marked, sounds_like_one: bool, is_particular: bool) -> list[RequestClause]:
    """Each request for money back in a sentence.

    `sounds_like_one` is the classifier's view. `is_particular` says that the message names an order, an item
    or a sum. Neither makes a request without a word for money back.
    """
    text, clauses = sentence.text, list[RequestClause]()
    words = [*wording("requests.money_back").finditer(text)]
    if sounds_like_one or sentence.mentions:
        words += wording("requests.maybe_money_back").finditer(text)
    if not words or says("requests.someone_elses", text):
        return []
    for word in sorted(words, key=re.Match.start):
        floor = clauses[-1].end if clauses else 0
        if word.start() < floor:
            continue
        floor = max([floor, *(pause.end() for pause in _PAUSE.finditer(text, 0, word.start()))])
        lead = text[floor : word.start()]
        if says("requests.refusal", lead) or says("requests.musing", lead):
            continue
        start, before = _known_lead(text, floor, word.start())
        is_last = word.start() == max(map(re.Match.start, words))
        if before is None and not is_last and not says("requests.opening", lead):
            continue
        after, end, understood = _known_tail(text, word.end(), before or [])
        clause = RequestClause(
            sentence, start, end, _telling([*(before or ()), *after]), before is not None and understood
        )
        if _is_request(clause, word, lead, sounds_like_one, is_particular):
            clauses.append(clause)
    return clauses


def answer_clause(sentence: Marked) -> RequestClause:
    """A sentence read as an answer to "what shall we refund?", which needs no word for money back."""
    found, end, understood = _known_tail(sentence.text, 0, [], ("answer",))
    return RequestClause(sentence, 0, end, _telling(found), understood)


def _is_request(
    clause: RequestClause, word: re.Match[str], lead: str, sounds_like_one: bool, is_particular: bool
) -> bool:
    text, opening = clause.sentence.text, clause.sentence.text[clause.start : word.start()]
    is_plain_word = says("requests.money_back", text[word.start() : word.end()])
    is_put_to_us = says("requests.opening", opening) or not opening.strip()
    if not (
        is_plain_word or sounds_like_one or (is_put_to_us and clause.understood and clause.words.mentions)
    ):
        return False
    if says("requests.may_i", lead) or says("requests.general_question", opening):
        names_it = is_particular or not says("requests.general_question", lead)
        if not (is_particular or (sounds_like_one and names_it and not says("requests.supposing", text))):
            return False
    if clause.understood and says("requests.welcome", clause.words.text):
        return True
    if says("requests.opening", opening):
        leads_up = all(p.kind != UNKNOWN for p in _phrases(text[: word.start()], clause.start, _LEADING))
        return leads_up or (sounds_like_one and not says("requests.general_question", opening))
    if says("requests.general_question", text[: word.start()]) or says(
        "requests.told_of", text[clause.start : word.end()]
    ):
        return False
    if says("requests.supposing", text) and says("requests.general_question", text):
        return False
    if not opening.strip() and says("requests.commands", text[word.start() :]):
        return True
    ends_there = not any(map(str.isalnum, text[clause.end :].partition(",")[0])) or clause.words.mentions
    return bool(clause.understood and ends_there and (is_particular or "?" not in text)) or (
        sounds_like_one and is_plain_word and not says("asks.our_refund", text)
    )


def _phrases(text: str, start: int, more: tuple[str, ...]) -> Iterator[Phrase]:
    for phrase in split_phrases(text, "requests", (*more, *_WORDS), start=start):
        mark = text[phrase.start : phrase.end].removesuffix("'s")
        yield (
            phrase._replace(kind="order" if mark == PLAN else mark)
            if mark in (ORDER, AMOUNT, ITEM, PLAN)
            else phrase
        )


def _known_lead(text: str, floor: int, word: int) -> tuple[int, list[Phrase] | None]:
    """Where the request starts, and its phrases up to the money word. None if one of them is unknown."""
    openings = [found.start() for found in wording("requests.opening").finditer(text, floor, word)]
    breaks = [found.end() for found in wording("requests.clause_break").finditer(text, floor, word)]
    for start in sorted({floor, *openings, *breaks}):
        found = [p for p in _phrases(text, start, _LEADING) if p.start < word]
        # In "I want the headset and the mouse refunded", the "and" starts no new clause.
        in_list = start in breaks and openings and openings[0] < start and _telling(found)
        if all(phrase.kind != UNKNOWN for phrase in found) and (not in_list or openings[-1] >= start):
            return start, found
    return (openings[-1] if openings else floor), None


def _known_tail(
    text: str, start: int, before: list[Phrase], more: tuple[str, ...] = ()
) -> tuple[list[Phrase], int, bool]:
    """The phrases that follow the money word, where they end, and whether no unknown word broke them off."""
    taken: list[Phrase] = []
    clause: list[Phrase] = []
    understood = True
    for phrase in _phrases(text, start, (*more, "which", "end")):
        if phrase.kind == "pause":
            taken, clause = taken + clause, [phrase]
        elif phrase.kind in ("end", "which", UNKNOWN):
            kinds = [p.kind for p in _telling(before + taken + clause)]
            # After a comma, words that turn out to be a remark are no part of the request.
            has_begun = not more or any(kind != "pause" for kind in kinds)
            if has_begun and clause and clause[0].kind == "pause":
                clause = clause if phrase.kind != UNKNOWN and "and" in (p.kind for p in clause) else []
            elif phrase.kind == UNKNOWN:
                understood = _may_give_reason(kinds)
            elif phrase.kind == "which":
                understood = not says("requests.all_things", text[: phrase.start])
            break
        else:
            clause.append(phrase)
    taken += clause
    return taken, taken[-1].end if taken else start, understood


def _may_give_reason(kinds: list[str]) -> bool:
    """Whatever follows cannot change these: "$50 for the outage"."""
    return bool({AMOUNT, "unused", "duplicate"} & set(kinds)) and kinds[-1] not in ("and", "or", "except")


def _telling(phrases: list[Phrase]) -> tuple[Phrase, ...]:
    return tuple(phrase for phrase in phrases if phrase.kind not in _SAYS_NOTHING)
