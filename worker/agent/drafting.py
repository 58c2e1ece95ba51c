"""Checks a model's draft, and turns it into the parts of an answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from worker.agent.tool_schemas import DraftReply
from worker.knowledge.passages import Passage
from worker.replies.parts import Part, Prose, Template, by_article
from worker.replies.verifier import Sentence, Verifier

_MOST_PASSAGES = 24
_STEP_MARKS = ("-", "•", *(f"{number}." for number in range(1, 20)))


@dataclass(frozen=True)
class Draft:
    passages: tuple[Passage, ...] = ()
    """All that it cites, the one that answers first."""
    answer: tuple[Part, ...] = ()
    quotation: tuple[Part, ...] = ()
    """The answer without prose."""
    clarifying: tuple[Part, ...] = ()
    unanswered: int = 0
    views: tuple[Part, ...] = ()
    unsent_views: tuple[Part, ...] = ()
    """Those that only a reviewer may send."""
    account_doubt: str | None = None
    own_words: str | None = None
    """The model's prose, verified or not, for a reviewer."""
    refused: tuple[str, ...] = ()
    """What will not be sent as it was drafted, and why."""


def check_draft(
    draft: DraftReply, shown: Mapping[str, Passage], language: str, question: str, verifier: Verifier | None
) -> Draft:
    """Verified prose if there is a verifier, or else a quotation. With neither, the question stays open."""
    refs = dict.fromkeys([*draft.parts, *(ref for sentence in draft.prose for ref in sentence.cites)])
    passages = tuple(shown[ref] for ref in refs if ref in shown)[:_MOST_PASSAGES]
    own_words, refused = _joined([sentence.text for sentence in draft.prose]) or None, []
    if draft.for_reviewer:
        return Draft(passages, unanswered=len(draft.unanswered), own_words=own_words)
    if withheld := next((shown[ref] for ref in refs if ref in shown and shown[ref].withheld), None):
        why = f"Only a reviewer may send {withheld.ref}. Do not cite it, or hand over."
        return Draft(passages, unanswered=max(len(draft.unanswered), 1), own_words=own_words, refused=(why,))
    parts: tuple[Part, ...] = ()
    if own_words and verifier:
        chosen = tuple(ref for ref in draft.parts if ref in shown)
        sentences = [Sentence(each.text, tuple(each.cites) or chosen) for each in draft.prose]
        for refusal in verifier.check(sentences, shown, question, language):
            where = "The prose" if refusal.sentence is None else f"Sentence {refusal.sentence + 1}"
            refused.append(f"{where}: {refusal.why}")
        parts = () if refused else (Prose(own_words, passages),)
    if draft.ask_customer:
        return Draft(passages, clarifying=parts or (_which_of(passages, language),), refused=tuple(refused))

    quoted = passages if not draft.parts else tuple(p for p in passages if p.ref in draft.parts)
    foreign = [passage.ref for passage in quoted if passage.language != language]
    if foreign and not (parts or refused):
        remedy = "Answer in prose" if verifier else "Give a translation as prose, with `for_reviewer`"
        refused.append(f"{foreign[0]} is in another language, so it cannot be quoted. {remedy}.")
    quotation = () if foreign else tuple(by_article(quoted))
    return Draft(
        passages,
        answer=parts or quotation,
        quotation=quotation,
        unanswered=len(draft.unanswered),
        own_words=own_words,
        refused=tuple(refused),
    )


def _which_of(passages: tuple[Passage, ...], language: str) -> Template:
    titles = list(dict.fromkeys(passage.title for passage in passages if passage.language == language))
    if len(titles) < 2:
        return Template("tell_us_more")
    options = tuple(Template("topic_option", {"title": title}) for title in titles)
    return Template("which_topic", {"options": options}, passages)


def _joined(sentences: list[str]) -> str:
    """Steps get a line each, and other sentences run on."""
    text, in_list = "", False
    for sentence in filter(None, map(str.strip, sentences)):
        is_step = sentence.startswith(_STEP_MARKS)
        between = "\n" if is_step and in_list else "\n\n" if is_step or in_list else " " * (text[-1:] != "。")
        text, in_list = f"{text}{between}{sentence}", is_step
    return text.strip()
