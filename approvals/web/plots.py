"""Lays out a plot by day. Places are percentages, so it fits any width without shrinking its text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count, pairwise
from typing import Literal

Period = Literal["7", "30", "90"]

_MOST_STEPS = 4
_BAR_SHARE = 0.72
_LABEL_EVERY = {7: 2, 30: 7, 90: 21}


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    """A class in dashboard.css."""
    values: Sequence[float | None]
    """One a day. None means that there was nothing to measure."""
    overall: str
    link: str = ""
    """To the list behind it, if there is one."""


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    when_empty: str
    days: Sequence[date]
    series: Sequence[Series]
    show: Callable[[float], str]
    steps: Sequence[float] = ()
    """Round distances between grid lines, for a unit that does not count in tens."""
    stacked: bool = False
    ceiling: float | None = None
    links_days: bool = False
    """Whether each series' link takes a `day`."""

    @property
    def empty(self) -> bool:
        return all(value is None for series in self.series for value in series.values)

    @property
    def slot(self) -> float:
        return 100 / len(self.days)

    def grid(self) -> list[tuple[float, str]]:
        step, top = self._scale()
        return [
            (100 - 100 * line * step / top, self.show(line * step)) for line in range(round(top / step) + 1)
        ]

    def dates(self) -> list[tuple[float, str]]:
        marked = range(len(self.days) - 1, -1, -_LABEL_EVERY[len(self.days)])
        return [((index + 0.5) * self.slot, _short_date(self.days[index])) for index in marked]

    def bars(self) -> Iterator[tuple[str, float, float, float, float]]:
        """Colour, x, y, width and height."""
        _, top = self._scale()
        for index in range(len(self.days)):
            left, y = (index + (1 - _BAR_SHARE) / 2) * self.slot, 100.0
            for series in self.series:
                if value := series.values[index]:
                    y -= (height := 100 * value / top)
                    yield series.colour, left, y, self.slot * _BAR_SHARE, height

    def points(self, series: Series) -> list[tuple[float, float]]:
        return [point for point in self._places(series) if point]

    def segments(self, series: Series) -> list[tuple[float, float, float, float]]:
        """A day with nothing to measure breaks the line."""
        return [(*one, *other) for one, other in pairwise(self._places(series)) if one and other]

    def rows(self) -> list[tuple[str, list[str]]]:
        """Each day with its figures, in words."""
        columns = [
            ["–" if value is None else self.show(value) for value in each.values] for each in self.series
        ]
        return [
            (f"{day:%a} {_short_date(day)}", cells) for day, *cells in zip(self.days, *columns, strict=True)
        ]

    def _places(self, series: Series) -> list[tuple[float, float] | None]:
        _, top = self._scale()
        return [
            None if value is None else ((index + 0.5) * self.slot, 100 - 100 * value / top)
            for index, value in enumerate(series.values)
        ]

    def _scale(self) -> tuple[float, float]:
        """The distance between grid lines, and the top one's value."""
        if self.ceiling:
            return self.ceiling / _MOST_STEPS, self.ceiling
        by_day = zip(*([value or 0 for value in series.values] for series in self.series), strict=True)
        highest = max(sum(day) if self.stacked else max(day) for day in by_day)
        unit = self.steps[-1] if self.steps else 1
        tens = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for steps in (self.steps, tens) for step in steps if step * _MOST_STEPS >= highest)
        return step, step * max(-(-highest // step), 1)


def _short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def number(value: float) -> str:
    return f"{value:,.0f}"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    # Rounding must not turn a few into none, or nearly all into all.
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
