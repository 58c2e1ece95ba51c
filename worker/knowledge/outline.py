"""Which of an article's sections belong together, and which are about different things."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import dropwhile, takewhile

from worker.knowledge.articles import Article, Section
from worker.languages import phrases
from worker.text.terms import terms_of

# In characters.
ROOM_WITH_STEPS = 1800
LONGEST_PROCEDURE = 4000
_BRIEF = 300
_EARLY_SECTIONS = 4
_STEP_NUMBER = re.compile(r"^(\d+)\. ", re.MULTILINE)


class Outline:
    """What is known of an article's sections, each by its number."""

    def __init__(self, article: Article) -> None:
        self.sections = sections = article.sections
        self.every = range(len(sections))
        self.title_terms = set(terms_of(article.title, article.language))
        self.heading_terms = [set(terms_of(each.heading, article.language)) for each in sections]
        # Without the parent's heading, which its neighbours share.
        self._own_terms = [set(terms_of(e.heading.rpartition(": ")[2], article.language)) for e in sections]
        self.terms = [set(terms_of(f"{each.heading}\n{each.text}", article.language)) for each in sections]
        self.problems = self._headed("problem_heading")
        self.solutions = self._headed("solution_heading")
        self.troubleshooting = self._headed("trouble_heading")
        self.numbered = self._headed("numbered_heading")
        self._step_numbers = [[int(n[:9]) for n in _STEP_NUMBER.findall(each.text)] for each in sections]
        listing = (n for n in self.every if _announces_steps(sections[n]) or 1 in self._step_numbers[n])
        self.steps = {*listing, *self.numbered, *self._headed("steps_heading")}
        # Steps further down are for some special case.
        self.main_steps = [n for n in self.every[:_EARLY_SECTIONS] if n in self.steps]
        self.is_faq = sum(each.heading.endswith(("?", "？")) for each in sections) * 2 > len(sections)

    def _headed(self, kind: str) -> list[int]:
        return [n for n in self.every if phrases(f"search.{kind}").search(self.sections[n].heading)]

    def length(self, numbers: Iterable[int]) -> int:
        return sum(len(self.sections[n].heading) + len(self.sections[n].text) for n in set(numbers))

    def whole(self, number: int) -> list[int]:
        """This section first, then as many as fit of those without which it begins or ends in the middle."""
        together = [number, *self._fitting(self._procedure(number))]
        if self.sections[number].heading:
            parts = self._parts(number)
            room = LONGEST_PROCEDURE if self.steps.intersection(parts) else ROOM_WITH_STEPS
            below = self._below(max(parts))
            options = ([*parts, *below], ROOM_WITH_STEPS), (parts, room)
            together += next((more for more, most in options if self.length(more) <= most), [])
            if below and self.length(together) < _BRIEF:
                together += self.whole(below[0])  # it only introduces what is below it
        last = max(together)
        while last + 1 in self.every and self._leads_on(last):
            if self.length([*together, last + 1]) > LONGEST_PROCEDURE:
                break
            together += [last + 1, *self._fitting(self._procedure(last + 1))]
            last = max(together)
        return list(dict.fromkeys(together))

    def needed_with(self, number: int) -> tuple[int, ...]:
        """Without any of these, a reply with this section has to say that there is more."""
        parts = self._parts(number)
        has_steps = self.steps.intersection(parts[: parts.index(number) + 1])
        needed = parts if self.sections[number].heading else [n for n in parts if n > number and has_steps]
        following = [number + 1] * self._leads_on(number)
        below = self._below(number) if self.sections[number].heading else []
        return tuple({*needed, *following, *below, *self._procedure(number)})

    def named(self, weights: Mapping[str, float], likeliest: int) -> int | None:
        """The section whose heading the question spells out, if that sets it apart from a like one."""

        def fit(number: int) -> tuple[int, float]:
            terms = self._own_terms[number]
            asked = terms & weights.keys()
            return len(asked) - 2 * len(terms - asked), sum(weights[term] for term in asked)

        spelled = (n for n in self.every if self.sections[n].blocks and self._own_terms[n] & weights.keys())
        if (best := max(spelled, key=fit, default=None)) is None:
            return None
        rivals, terms = self.rivals(best, weights), self._own_terms[best]
        is_nearer = likeliest in rivals and len(terms & weights.keys()) > len(terms) / 2
        return best if rivals and (is_nearer or terms <= weights.keys()) else None

    def is_narrower(self, number: int, weights: Mapping[str, float]) -> bool:
        """Whether it is on a special case, such as undoing, while the opening steps fit the question."""
        opening = self.title_terms | self.terms[0]
        is_special = number not in self.steps and self._own_terms[number] - weights.keys() - self.title_terms
        return bool(is_special) and weights.keys() <= opening and 0 in self.steps

    def rivals(self, number: int, weights: Mapping[str, float]) -> set[int]:
        """Sections such as "Delete a workspace", when this one is "Delete your account" as was asked."""
        own, section = self._own_terms[number], self.sections[number]
        asked, together = own & weights.keys(), {*self.whole(number), *self._below(number)}
        found = [
            other
            for other, terms in enumerate(self._own_terms)
            if other not in together
            and self.sections[other].level == section.level
            and (terms & own or {number, other} <= self.steps)
            and asked - terms
            and terms - own - weights.keys()
        ]
        return {n for other in found for n in (other, *self._below(other))}

    def _leads_on(self, number: int) -> bool:
        return self.sections[number].text.endswith((":", "："))

    def _parts(self, number: int) -> list[int]:
        """All that the author wrote under this heading."""

        def goes_on(other: int) -> bool:
            this, before = self.sections[other], self.sections[other - 1]
            return other > 0 and (this.continues or this.heading == before.heading)

        return self._chain(number, goes_on)

    def _below(self, number: int) -> list[int]:
        level = self.sections[number].level
        return list(takewhile(lambda other: self.sections[other].level > level, self.every[number + 1 :]))

    def _procedure(self, number: int) -> list[int]:
        """The steps that this section is among: under numbered headings, or in one list that was cut."""
        level = self.sections[number].level
        above = (n for n in reversed(self.every[:number]) if self.sections[n].level < level)
        step = number if number in self.numbered else next(above, None)
        if step not in self.numbered or step is None:
            return self._chain(number, self._counts_on)
        level = self.sections[step].level

        def belongs(other: int) -> bool:
            return self.sections[other].level > level or (
                other in self.numbered and self.sections[other].level == level
            )

        run = sorted(
            [*takewhile(belongs, reversed(self.every[:step])), *takewhile(belongs, self.every[step:])]
        )
        return list(dropwhile(lambda other: other not in self.numbered, run))

    def _counts_on(self, number: int) -> bool:
        """Whether a list that began before this section goes on in it, or after it."""
        before = next(filter(None, reversed(self._step_numbers[:number])), None)
        after = next(filter(None, self._step_numbers[number:]), None)
        return bool(before and after and after[0] == before[-1] + 1)

    def _chain(self, number: int, joins_previous: Callable[[int], bool]) -> list[int]:
        first = next(n for n in range(number, -1, -1) if not joins_previous(n))
        return [*range(first, number + 1), *takewhile(joins_previous, self.every[number + 1 :])]

    def _fitting(self, steps: list[int]) -> list[int]:
        """The first of them, if they are very long."""
        return [n for count, n in enumerate(steps, 1) if self.length(steps[:count]) <= LONGEST_PROCEDURE]


def _announces_steps(section: Section) -> bool:
    return bool(phrases("search.procedure").match(section.text))
