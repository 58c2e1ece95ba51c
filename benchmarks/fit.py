"""Fits the search's weights: `python -m benchmarks.fit FOLDER...`, each a labelled help centre.

It prints how each one does under weights fitted on the others, and then writes the weights fitted on all.
"""

import json
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.labelled import read_questions
from worker.knowledge.confidence import SURE, WEIGHTS_FILE, ConfidenceFeatures, Weights
from worker.knowledge.entries import Entry, Query
from worker.knowledge.index import Candidate, Index, Signals
from worker.knowledge.sources.contents import read_source
from worker.knowledge.sources.folder import read_folder
from worker.knowledge.vectors import embed
from worker.policy.folder import PolicyFolder
from worker.text.encoder import Encoder
from worker.understanding.message import Message
from worker.understanding.reader import load_reader

_POLICY_QUESTIONS = Path(__file__).parent / "questions" / "sample-policy.jsonl"
_POLICY = PolicyFolder.load(None).on(date(2026, 1, 1))
_SCORES_TO_BEAT = {"meaning": (5, 7), "words": (2, 3)}
# A real inbox has more near misses than the sets, so each question also counts this much without its article.
_WITHOUT_ANSWER = 0.08
# What each weight is taken to be where the questions say little, and how firmly. Held at zero is unused.
_EXPECTED = ConfidenceFeatures(1, 0, 0, 0, 0, -1, -3, -2, 0, 0, 8, 0, 0)
_FIRM_FOR_ARTICLES = ConfidenceFeatures(0.2, 0.02, 1e6, 0.05, 0.2, 0.5, 0.5, 2, 0.3, 1e6, 9, 0.03, 1e6)
_FIRM_FOR_CLAUSES = ConfidenceFeatures(0.2, 1e6, 0.05, 1e6, 2, 5, 0.5, 1, 1e6, 0.05, 0.03, 1e6, 0.05)


@dataclass(frozen=True)
class Case:
    index: Index
    query: Query
    candidates: list[Candidate]
    answers: frozenset[str]

    def is_right(self, candidate: Candidate) -> bool:
        entry = candidate.entry
        return (entry.clause.anchor if entry.clause else entry.article.page.rpartition("/")[2]) in {
            answer.rpartition("/")[2] for answer in self.answers
        }

    @property
    def can_be_right(self) -> bool:
        return any(map(self.is_right, self.candidates))

    def ranked(self, weights: Weights) -> list[Candidate]:
        return sorted(self.candidates, key=weights.score, reverse=True)


Questions = Sequence[tuple[str, frozenset[str]]]


def cases_of(entries: Sequence[Entry], questions: Questions, encoder: Encoder | None) -> list[Case]:
    index = Index(entries, encoder)
    queries = [(Query.of(text, index.language, encoder), answers) for text, answers in questions]
    return [Case(index, query, index.candidates(query), answers) for query, answers in queries]


def held_out_examples(entries: Sequence[Entry], encoder: Encoder | None) -> list[Case]:
    """Each sample question asked without itself among the examples, and some without their whole clause."""
    cases = []
    for entry in entries:
        others = [other for other in entries if other is not entry]
        for example in entry.examples:
            without = entry.taught(tuple(each for each in entry.examples if each != example))
            cases += cases_of(
                [*others, without], [(example, frozenset([entry.article.sections[0].anchor]))], encoder
            )
        cases += cases_of(others, [(example, frozenset()) for example in entry.examples[:2]], encoder)
    return cases


def fit_rank(sets: Sequence[Sequence[Case]]) -> list[float]:
    """Makes the right article likeliest under a softmax of the scores. Each set counts the same."""
    known = [(case, 1 / len(cases)) for cases in sets for case in cases if case.can_be_right]
    shape = (len(known), max(len(case.candidates) for case, _ in known))
    signals, right, listed = np.zeros((*shape, len(Signals._fields))), np.zeros(shape), np.zeros(shape)
    for row, (case, _) in enumerate(known):
        for place, each in enumerate(case.candidates):
            signals[row, place], right[row, place], listed[row, place] = each.signals, case.is_right(each), 1
    shares = np.array([share for _, share in known])

    def loss(weights: np.ndarray) -> float:
        odds = np.exp(signals @ weights) * listed
        return 0.0004 * weights @ weights - shares @ np.log((odds * right).sum(axis=1) / odds.sum(axis=1))

    return _minimum(loss, np.ones(len(Signals._fields)))


def fit_confidence(
    sets: Sequence[Sequence[Case]], weights: Weights, firmness: ConfidenceFeatures, without_answer: float = 0
) -> list[float]:
    firsts = [(case, case.ranked(weights), 100 / len(cases)) for cases in sets for case in cases]
    firsts += [
        (case, [each for each in ranked if not case.is_right(each)], share * without_answer)
        for case, ranked, share in firsts
        if without_answer and case.can_be_right
    ]
    firsts = [each for each in firsts if each[1]]
    clues = np.array(
        [[*weights.clues(ranked, case.query, case.index), 1] for case, ranked, _ in firsts], float
    )
    right = np.array([case.is_right(ranked[0]) for case, ranked, _ in firsts])
    shares, expected = np.array([share for *_, share in firsts]), np.array([*_EXPECTED, 0.0])

    def loss(fitted: np.ndarray) -> float:
        chances = expit(np.where(right, 1, -1) * (clues @ fitted))
        return np.array([*firmness, 0]) @ (fitted - expected) ** 2 / 2 - shares @ np.log(chances)

    return _minimum(loss, expected)


def _minimum(loss: Callable[[np.ndarray], float], start: np.ndarray) -> list[float]:
    return [round(value, 2) + 0.0 for value in minimize(loss, start).x.tolist()]


def report(name: str, cases: Sequence[Case], weights: Weights) -> None:
    first = among_three = sure = resolved = 0
    for case in cases:
        if ranked := case.ranked(weights):
            is_sure = weights.confidence(ranked, case.query, case.index) >= SURE
            first += case.is_right(ranked[0])
            among_three += any(map(case.is_right, ranked[:3]))
            sure += is_sure
            resolved += is_sure and case.is_right(ranked[0])
    answerable = sum(bool(case.answers) for case in cases)
    shares = (first / answerable, among_three / answerable, resolved / answerable, resolved / max(sure, 1))
    print(f"| {name} | {' | '.join(f'{share:.0%}' for share in shares)} |", flush=True)


def main(folders: Sequence[Path]) -> None:
    reader = load_reader()

    def questions(file: Path, language: str) -> Questions:
        asked = (each for each in read_questions(file) if each.language == language)
        read = (
            (reader.understand(Message(each.subject, each.body), _POLICY).questions, each) for each in asked
        )
        return [("\n".join(ask.quote for ask in found) or each.body, each.answers) for found, each in read]

    asked = {folder: questions(folder / "tickets.jsonl", "en") for folder in folders}
    of_policy = {language: questions(_POLICY_QUESTIONS, language) for language in ("en", "zh")}
    fitted = {}
    print("| Set | First | Among three | Resolved | Precision |\n|---|---|---|---|---|")
    for mode, encoder in (("meaning", reader.encoder), ("words", None)):
        sets, faq, examples = {}, {}, []
        for folder in folders:
            read = read_source(read_folder(folder / "articles")).articles
            entries = [Entry(each, vectors=embed(each, encoder) if encoder else None) for each in read]
            sets[folder.name] = cases_of(entries, asked[folder], encoder)
        for language in ("en",) if encoder else of_policy:
            entries = [Entry.of_clause(clause, language) for clause in _POLICY.clauses]
            faq[f"sample policy in {language}"] = cases_of(entries, of_policy[language], encoder)
            examples.append(held_out_examples(entries, encoder))
            if language == "en":
                off_topic = [(text, frozenset[str]()) for each in asked.values() for text, _ in each[-30:]]
                examples.append(cases_of(entries, off_topic, encoder))
        for left_out in (*sets, None):
            rest = [cases for name, cases in sets.items() if name != left_out]
            weights = Weights(fit_rank([*rest, *faq.values()]), *_SCORES_TO_BEAT[mode], (), ())
            article = fit_confidence(rest, weights, _FIRM_FOR_ARTICLES, _WITHOUT_ANSWER)
            weights = replace(weights, article=article)
            if left_out:
                report(f"{left_out}, left out, by {mode}", sets[left_out], weights)
        clause_sets = [*faq.values(), *faq.values(), *examples]
        weights = replace(weights, clause=fit_confidence(clause_sets, weights, _FIRM_FOR_CLAUSES))
        for name, cases in (sets | faq).items():
            report(f"{name}, by {mode}", cases, weights)
        fitted[mode] = asdict(weights)
    on_one_line = re.sub(
        r"\[[^]]*\]", lambda row: json.dumps(json.loads(row[0])), json.dumps(fitted, indent=2)
    )
    WEIGHTS_FILE.write_text(on_one_line + "\n")


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
