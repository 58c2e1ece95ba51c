"""Chooses the part of an article that goes into a reply."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from worker.knowledge.articles import Section
from worker.knowledge.entries import Entry, Query
from worker.knowledge.outline import LONGEST_PROCEDURE, ROOM_WITH_STEPS, Outline
from worker.knowledge.passages import Passage

# In characters.
_SHORT_ARTICLE = 1100
_ROOM = 900
# Differences between sections' scores.
_STANDS_OUT = 0.2
_BEATS_INTRODUCTION = 0.16
_NEARLY_AS_GOOD = 0.05
_SUITS_THE_QUESTION = 0.12
_WORDS_WEIGHT = 0.3
_KEPT_ARTICLES = 256


@lru_cache(_KEPT_ARTICLES)
def _outline(entry: Entry) -> Outline:
    return Outline(entry.article)


def excerpt(entry: Entry, query: Query, weights: Mapping[str, float]) -> tuple[Passage, ...]:
    """The section that matches best, then whatever else the reader needs. `weights` are the question's."""
    if len(entry.article.sections) == 1:
        return passages_of(entry, [0])
    outline, scores = _outline(entry), _scores(entry, query, weights)
    best, second, *_ = order = sorted(outline.every, key=lambda number: -scores[number])
    if (named := outline.named(weights, best)) is not None and scores[best] - scores[named] < 2 * _STANDS_OUT:
        return around(entry, named, without=outline.rivals(named, weights))
    has_introduction = not (entry.article.sections[0].heading or outline.is_faq or outline.solutions)
    if has_introduction and outline.is_narrower(best, weights):
        return around(entry, 0)
    if best and scores[best] - scores[second] >= _STANDS_OUT and best not in outline.problems:
        return passages_of(entry, outline.whole(best))
    close = [number for number in order[1:] if scores[best] - scores[number] < _NEARLY_AS_GOOD]
    if has_introduction and best not in outline.main_steps and scores[best] - scores[0] < _BEATS_INTRODUCTION:
        # The question is about the article as a whole.
        best, close = 0, [best, *close]
    rivals = outline.rivals(best, weights)
    return around(entry, best, [number for number in close if number != best], rivals)


def around(
    entry: Entry, best: int, close: Sequence[int] = (), without: Collection[int] = ()
) -> tuple[Passage, ...]:
    """A short article whole. Of a long one: this section, then `close` and later ones while they fit.

    The sections `without` tell how to do something else, which a customer might do by mistake.
    """
    outline, sections = _outline(entry), entry.article.sections
    if outline.is_faq:
        # In a list of questions, the neighbours are about something else.
        return passages_of(entry, outline.whole(best if sections[best].heading else next(iter(close), best)))
    later = [number for number in outline.solutions if number >= best]
    if later and (best in (0, later[0]) or best in outline.problems):
        best, close = later[0], ()
    elif outline.length(outline.every) <= _SHORT_ARTICLE:
        return passages_of(entry, [best, *(n for n in outline.every if n not in without)])
    chosen = outline.whole(best)

    def add(number: int, room: int) -> bool:
        more = [] if number in chosen else outline.whole(number)
        fits = not more or outline.length([*chosen, *more]) <= room
        chosen.extend(more if fits else ())
        return fits

    if best == 0 and len(chosen) == 1 and 0 not in outline.main_steps:
        # An introduction often only announces the answer.
        is_brief = outline.length(chosen) < _ROOM / 2
        likeliest = [*(n for n in close if n in outline.main_steps), *outline.main_steps]
        if is_brief:
            likeliest += [*close, *(n for n in outline.every[1:] if n not in outline.troubleshooting), 1]
        for number in likeliest[:1]:
            # A part with no heading runs on past its steps, into whatever follows them.
            room = ROOM_WITH_STEPS if sections[number].heading else _ROOM
            add(number, LONGEST_PROCEDURE if is_brief else room)
    for number in close:
        if number not in without and not sections[number].flaws:
            add(number, _ROOM)
    for number in outline.every[best + 1 :]:
        goes_on = best == 0 or sections[number].heading == sections[best].heading
        if not (goes_on and number not in without and add(number, _ROOM)):
            break
    return passages_of(entry, chosen)


def passages_of(entry: Entry, numbers: Iterable[int]) -> tuple[Passage, ...]:
    article, outline = entry.article, _outline(entry)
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
            needs=() if entry.clause else outline.needed_with(number),
            withheld=entry.withheld or _flawed(article.sections[number]),
        )
        for number in dict.fromkeys(numbers)
    )


def _flawed(section: Section) -> str | None:
    return f"a part of it cannot be shown ({'; '.join(section.flaws)})" if section.flaws else None


def _scores(entry: Entry, query: Query, weights: Mapping[str, float]) -> list[float]:
    outline = _outline(entry)
    scores = [0.0] * len(outline.every)
    if query.vector is not None and entry.vectors:
        cosines = entry.vectors.cosines(query.vector)[1:].tolist()
        for number, cosine in zip(entry.vectors.sections, cosines, strict=True):
            scores[number] = max(scores[number], cosine)
    total = max(sum(weights.values()), 1)
    for term, weight in weights.items():
        having = [number for number, terms in enumerate(outline.terms) if term in terms]
        # The title's words are what the whole article is about, and say nothing of where in it to look.
        is_telling = term not in outline.title_terms
        for number in having:
            share = is_telling / len(having) ** 0.5 + (term in outline.heading_terms[number]) / (
                2 - is_telling
            )
            scores[number] += _WORDS_WEIGHT * share * weight / total
    for number in outline.main_steps if query.asks_how else ():
        scores[number] += _SUITS_THE_QUESTION
    for number in () if "trouble" in query.wants else outline.troubleshooting:
        scores[number] -= _SUITS_THE_QUESTION
    # A heading with no text is sent with the steps round it, and answers nothing alone.
    return [score if section.blocks else -1 for score, section in zip(scores, outline.sections, strict=True)]
