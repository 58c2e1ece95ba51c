"""Chooses the part of an article that goes into a reply."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from worker.knowledge.articles import Article
from worker.knowledge.entries import Entry, Query
from worker.knowledge.passages import Passage
from worker.knowledge.words import terms_of
from worker.languages import phrases

_SHORT_ARTICLE = 1100
_ROOM = 1000
_STANDS_OUT = 0.2
_NEARLY_AS_GOOD = 0.05
_WORDS_WEIGHT = 0.3
_KEPT_ARTICLES = 256


def excerpt(entry: Entry, query: Query, weights: Mapping[str, float]) -> tuple[Passage, ...]:
    """The section that matches best, then whatever else the reader needs. `weights` are the question's."""
    article = entry.article
    if len(article.sections) == 1:
        return passages_of(entry, [0])
    scores = _scores(entry, query, weights)
    best, second, *_ = order = sorted(range(len(scores)), key=lambda number: -scores[number])
    if best and scores[best] - scores[second] >= _STANDS_OUT and not _states_problem(article, best):
        return passages_of(entry, [best])
    return around(
        entry, best, [number for number in order[1:] if scores[best] - scores[number] < _NEARLY_AS_GOOD]
    )


def around(entry: Entry, best: int, close: Sequence[int] = ()) -> tuple[Passage, ...]:
    """A short article whole. Of a long one: this section, then `close` and later ones while they fit."""
    article = entry.article
    every = range(len(article.sections))
    headings = [section.heading for section in article.sections]
    if sum(heading.endswith(("?", "？")) for heading in headings) * 2 > len(headings):
        # In a list of questions, the neighbours are about something else.
        return passages_of(entry, [best if headings[best] else next(iter(close), best)])
    solutions = [n for n in every if phrases("search.solution_heading").fullmatch(headings[n])]
    if later := [n for n in solutions if n > best and (best == 0 or _states_problem(article, best))]:
        best, close = later[0], ()
    elif _length(article, every) <= _SHORT_ARTICLE:
        return passages_of(entry, [best, *every])
    chosen = [best]
    # An introduction, or a line that ends in a colon, only announces the answer.
    announces = best == 0 or article.sections[best].text.endswith(":")
    if announces and _length(article, chosen) < _ROOM / 2:
        chosen += [*close, *every[best + 1 :]][:1]
    for number in close:
        if number not in chosen and _length(article, [*chosen, number]) <= _ROOM:
            chosen.append(number)
    for number in every[best + 1 :]:
        goes_on = best == 0 or headings[number] == headings[best]
        if number not in chosen and not (goes_on and _length(article, [*chosen, number]) <= _ROOM):
            break
        chosen.append(number)
    return passages_of(entry, chosen)


def passages_of(entry: Entry, numbers: Iterable[int]) -> tuple[Passage, ...]:
    article = entry.article
    return tuple(
        Passage(
            ref=f"policy:{article.page}#{article.sections[number].anchor}",
            page=article.page,
            title=article.title,
            heading=article.sections[number].heading or article.title,
            text=article.sections[number].text,
            language=article.language,
            url=article.url,
            clause=entry.clause,
            position=number,
        )
        for number in dict.fromkeys(numbers)
    )


def _scores(entry: Entry, query: Query, weights: Mapping[str, float]) -> list[float]:
    # The title's words are what the whole article is about, and say nothing of where in it to look.
    title, headed, held = _terms(entry)
    scores = [0.0] * len(held)
    if query.vector is not None and entry.vectors:
        cosines = entry.vectors.cosines(query.vector)[1:].tolist()
        for number, cosine in zip(entry.vectors.sections, cosines, strict=True):
            scores[number] = max(scores[number], cosine)
    total = max(sum(weights.values()), 1)
    for term, weight in weights.items():
        having = [number for number, terms in enumerate(held) if term in terms]
        for number in having:
            share = (term not in title) / len(having) ** 0.5 + (term in headed[number])
            scores[number] += _WORDS_WEIGHT * share * weight / total
    return scores


@lru_cache(_KEPT_ARTICLES)
def _terms(entry: Entry) -> tuple[set[str], list[set[str]], list[set[str]]]:
    """Of its title, of each heading, and of each whole section."""
    article = entry.article
    return (
        set(terms_of(article.title, article.language)),
        [set(terms_of(each.heading, article.language)) for each in article.sections],
        [set(terms_of(f"{each.heading}\n{each.text}", article.language)) for each in article.sections],
    )


def _states_problem(article: Article, number: int) -> bool:
    return bool(phrases("search.problem_heading").fullmatch(article.sections[number].heading))


def _length(article: Article, numbers: Sequence[int]) -> int:
    return sum(len(article.sections[n].heading) + len(article.sections[n].text) for n in set(numbers))
