"""Chooses the part of an article that goes into a reply."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import dropwhile, takewhile

from worker.knowledge.articles import Article, Section
from worker.knowledge.entries import Entry, Query
from worker.knowledge.passages import Passage
from worker.knowledge.words import terms_of
from worker.languages import phrases

# In characters.
_SHORT_ARTICLE = 1100
_ROOM = 900
_ROOM_WITH_STEPS = 1800
_LONGEST_PROCEDURE = 4000
# Differences between sections' scores.
_STANDS_OUT = 0.2
_BEATS_INTRODUCTION = 0.16
_NEARLY_AS_GOOD = 0.05
_SUITS_THE_QUESTION = 0.12
_WORDS_WEIGHT = 0.3
_EARLY_SECTIONS = 4
_KEPT_ARTICLES = 256


class _Outline:
    """What is known of an article's sections, each by its number."""

    def __init__(self, article: Article) -> None:
        self.sections = sections = article.sections
        self.every = range(len(sections))
        self.title_terms = set(terms_of(article.title, article.language))
        self.heading_terms = [set(terms_of(each.heading, article.language)) for each in sections]
        self.terms = [set(terms_of(f"{each.heading}\n{each.text}", article.language)) for each in sections]
        self.problems = self._headed("problem_heading")
        self.solutions = self._headed("solution_heading")
        self.troubleshooting = self._headed("trouble_heading")
        self.numbered = self._headed("numbered_heading")
        listing = (n for n in self.every if _lists_steps(sections[n]))
        steps = {*listing, *self.numbered, *self._headed("steps_heading")}
        # Steps further down are for some special case.
        self.main_steps = [n for n in self.every[:_EARLY_SECTIONS] if n in steps]
        self.is_faq = sum(each.heading.endswith(("?", "？")) for each in sections) * 2 > len(sections)

    def _headed(self, kind: str) -> list[int]:
        return [n for n in self.every if phrases(f"search.{kind}").search(self.sections[n].heading)]

    def length(self, numbers: Iterable[int]) -> int:
        return sum(len(self.sections[n].heading) + len(self.sections[n].text) for n in set(numbers))

    def whole(self, number: int) -> list[int]:
        """This section first, then those without which it would begin or end in the middle."""
        heading = self.sections[number].heading
        together = [number]
        if number in self.numbered:
            together += self._procedure(number)
        elif heading:
            parts = self._run(number, lambda other: self.sections[other].heading == heading)
            together += parts if self.length(parts) <= _ROOM_WITH_STEPS else []
        last = max(together)
        while last + 1 in self.every and self.sections[last].text.endswith((":", "：")):
            if self.length([*together, last + 1]) > _LONGEST_PROCEDURE:
                break
            last += 1
            together += [last, *(self._procedure(last) if last in self.numbered else ())]
            last = max(together)
        return together

    def _procedure(self, number: int) -> list[int]:
        """The numbered steps that this one is among, or the first of them if they are very long."""
        level = self.sections[number].level
        run = self._run(number, lambda other: other in self.numbered or self.sections[other].level > level)
        steps = list(dropwhile(lambda other: other not in self.numbered, run))
        return [n for count, n in enumerate(steps, 1) if self.length(steps[:count]) <= _LONGEST_PROCEDURE]

    def _run(self, number: int, belongs: Callable[[int], bool]) -> list[int]:
        before = takewhile(belongs, reversed(self.every[:number]))
        return sorted([*before, *takewhile(belongs, self.every[number:])])


def _lists_steps(section: Section) -> bool:
    announced = phrases("search.procedure").match(section.text)
    return bool(announced) or any(block.startswith("1. ") for block in section.blocks)


@lru_cache(_KEPT_ARTICLES)
def _outline(entry: Entry) -> _Outline:
    return _Outline(entry.article)


def excerpt(entry: Entry, query: Query, weights: Mapping[str, float]) -> tuple[Passage, ...]:
    """The section that matches best, then whatever else the reader needs. `weights` are the question's."""
    if len(entry.article.sections) == 1:
        return passages_of(entry, [0])
    outline, scores = _outline(entry), _scores(entry, query, weights)
    best, second, *_ = order = sorted(outline.every, key=lambda number: -scores[number])
    if best and scores[best] - scores[second] >= _STANDS_OUT and best not in outline.problems:
        return passages_of(entry, outline.whole(best))
    close = [number for number in order[1:] if scores[best] - scores[number] < _NEARLY_AS_GOOD]
    has_introduction = not (entry.article.sections[0].heading or outline.is_faq or outline.solutions)
    if has_introduction and best not in outline.main_steps and scores[best] - scores[0] < _BEATS_INTRODUCTION:
        # The question is about the article as a whole.
        best, close = 0, [best, *close]
    return around(entry, best, [number for number in close if number != best])


def around(entry: Entry, best: int, close: Sequence[int] = ()) -> tuple[Passage, ...]:
    """A short article whole. Of a long one: this section, then `close` and later ones while they fit."""
    outline, sections = _outline(entry), entry.article.sections
    if outline.is_faq:
        # In a list of questions, the neighbours are about something else.
        return passages_of(entry, outline.whole(best if sections[best].heading else next(iter(close), best)))
    later = [number for number in outline.solutions if number >= best]
    if later and (best in (0, later[0]) or best in outline.problems):
        best, close = later[0], ()
    elif outline.length(outline.every) <= _SHORT_ARTICLE:
        return passages_of(entry, [best, *outline.every])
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
            room = _ROOM_WITH_STEPS if sections[number].heading else _ROOM
            add(number, _LONGEST_PROCEDURE if is_brief else room)
    for number in close:
        add(number, _ROOM)
    for number in outline.every[best + 1 :]:
        if not ((best == 0 or sections[number].heading == sections[best].heading) and add(number, _ROOM)):
            break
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
    return scores
