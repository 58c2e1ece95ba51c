"""Decides whether a model's own prose may be sent: checks in code first, then a separate model call."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from infra.contracts.fields import storable
from infra.privacy.masking import mask_secrets
from worker.knowledge.passages import Passage
from worker.replies.judge import Judge, Verdicts

__all__ = ["MAX_JUDGE_CALLS", "Judge", "Refusal", "Sentence", "Verifier"]

MAX_JUDGE_CALLS = 2
_MOST_SENTENCES = 30
_LONGEST_PROSE = 5000
_QUESTION_LENGTH = 3000
_REASON_LENGTH = 200
_MOST_FAULTS = 5
_FALL_BACK = "Cite the passages without prose, or hand the ticket over."
_REPAIRS = {
    "unsupported": "Its cited passages do not say this. Keep to what they say, or cite the one that does.",
    "commitment": "It says what has happened or will happen for this customer. Give only the general rule.",
}


@dataclass(frozen=True)
class Sentence:
    text: str
    cites: tuple[str, ...]
    """The refs of the passages that say it."""


@dataclass(frozen=True)
class Refusal:
    sentence: int | None
    """The sentence's index, from 0. None when the draft is refused as a whole."""
    why: str
    """Tells the writing model how to repair the draft."""


class Verifier:
    """Make one for each ticket. It calls the judge at most twice, and counts what that cost."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._judged: dict[str, Verdicts] = {}
        self.calls = 0
        self.input_tokens = 0
        self.output_tokens = 0

    def check(
        self, sentences: Sequence[Sentence], passages: Mapping[str, Passage], question: str, language: str
    ) -> list[Refusal]:
        """Return why the prose must not be sent. An empty list means that it may be.

        `passages` are those that the writer was shown, by ref, and `language` is the prose's.
        `question` ends with the customer's latest message. A draft that the code refuses costs no call.
        """
        question = _both_ends(mask_secrets(question))
        if refusals := _checked_in_code(sentences, passages, question, language):
            return refusals
        request = _request(sentences, passages, question)
        # The same draft gets the same verdicts, so a writer cannot ask again in the hope of better luck.
        if request not in self._judged:
            if self.calls >= MAX_JUDGE_CALLS:
                return [Refusal(None, f"No more prose can be checked for this ticket. {_FALL_BACK}")]
            self.calls += 1
            judgement = self._judge(request)
            self.input_tokens += judgement.input_tokens
            self.output_tokens += judgement.output_tokens
            if judgement.verdicts is None or not _covers(judgement.verdicts, len(sentences)):
                return [Refusal(None, f"The prose could not be checked. {_FALL_BACK}")]
            self._judged[request] = judgement.verdicts
        return [
            Refusal(one.sentence - 1, f"{_REPAIRS[one.verdict]} {storable(one.why[:_REASON_LENGTH])}".strip())
            for one in self._judged[request].verdicts
            if one.verdict != "supported"
        ]


def _both_ends(question: str) -> str:
    """In a follow-up the previous message comes first, and must not crowd out the latest."""
    if len(question) <= _QUESTION_LENGTH:
        return question
    return f"{question[: _QUESTION_LENGTH // 3]}\n…\n{question[-2 * _QUESTION_LENGTH // 3 :]}"


def _checked_in_code(
    sentences: Sequence[Sentence], passages: Mapping[str, Passage], question: str, language: str
) -> list[Refusal]:
    if not sentences:
        return [Refusal(None, f"There is no prose. {_FALL_BACK}")]
    if len(sentences) > _MOST_SENTENCES or sum(len(one.text) for one in sentences) > _LONGEST_PROSE:
        return [Refusal(None, f"Keep to {_MOST_SENTENCES} sentences and {_LONGEST_PROSE} characters.")]
    shown = "\n".join(f"{p.title} {p.text}" for p in passages.values())
    refusals = []
    for index, sentence in enumerate(sentences):
        if not sentence.text.strip():
            faults = ["It is empty. Leave it out."]
        elif not sentence.cites:
            faults = ["It cites nothing. Cite the passage that says it, or leave it out."]
        elif unknown := [ref for ref in sentence.cites if ref not in passages]:
            faults = [
                f"No lookup returned {unknown[0][:_REASON_LENGTH]}. Cite a passage that you were shown."
            ]
        else:
            from worker.replies.grounding import ungrounded  # slow to import, and prose is off by default

            cited = [passages[ref] for ref in sentence.cites]
            faults = list(ungrounded(sentence.text, cited, question, shown, language))
        if faults:
            refusals.append(Refusal(index, " ".join(faults[:_MOST_FAULTS])))
    return refusals


def _request(sentences: Sequence[Sentence], passages: Mapping[str, Passage], question: str) -> str:
    """JSON, so that no text can end its frame. It holds only the cited passages, in order of first use."""
    refs = dict.fromkeys(ref for sentence in sentences for ref in sentence.cites)
    labels = {ref: f"P{number}" for number, ref in enumerate(refs, 1)}
    request = {
        "customer_message": question,
        "passages": {labels[ref]: _as_shown(passages[ref]) for ref in refs},
        "reply": [
            {"sentence": number, "text": one.text, "cites": [labels[ref] for ref in dict.fromkeys(one.cites)]}
            for number, one in enumerate(sentences, 1)
        ],
    }
    return json.dumps(request, ensure_ascii=False, separators=(",", ":"))


def _as_shown(passage: Passage) -> str:
    return "\n".join(dict.fromkeys(filter(None, (passage.title, passage.heading, passage.text))))


def _covers(verdicts: Verdicts, sentences: int) -> bool:
    return sorted(one.sentence for one in verdicts.verdicts) == list(range(1, sentences + 1))
