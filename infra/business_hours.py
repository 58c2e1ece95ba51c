"""When the team works. Deadlines count these hours only, and a holding text says when they start again."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

_Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_Weekday = Annotated[_Day, BeforeValidator(lambda name: str(name)[:3].lower())]


def _clock_time(given: object) -> object:
    return (
        given.zfill(5).replace("24:00", "00:00", given.startswith("24:")) if isinstance(given, str) else given
    )


_Time = Annotated[time, BeforeValidator(_clock_time)]


class BusinessHours(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    timezone: ZoneInfo
    days: tuple[_Weekday, ...] = Field(default=("mon", "tue", "wed", "thu", "fri"), min_length=1)
    open: _Time = time(9)
    close: _Time = time(17)
    holidays: tuple[date, ...] = ()

    @model_validator(mode="after")
    def _has_hours(self) -> Self:
        if self.close == self.open != time(0):
            raise ValueError("open and close are the same; for the whole day, write 00:00 and 24:00")
        return self

    def next_open(self, moment: datetime) -> datetime:
        """The moment itself during business hours, or else their next start, in the team's time zone."""
        return next(self._spans(moment))[0].astimezone(self.timezone)

    def after(self, moment: datetime, working_time: timedelta) -> datetime:
        """When that much business time has passed."""
        spans = self._spans(moment)
        while True:
            start, end = next(spans)
            if working_time <= end - start:
                return start + working_time
            working_time -= end - start

    def _spans(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        # Hours that run past midnight belong to the day on which they start.
        overnight = timedelta(days=self.close <= self.open)
        first = since.astimezone(self.timezone).date() - overnight
        for day in (first + timedelta(days=n) for n in count()):
            if get_args(_Day)[day.weekday()] in self.days and day not in self.holidays:
                start = datetime.combine(day, self.open, self.timezone).astimezone(UTC)
                end = datetime.combine(day + overnight, self.close, self.timezone).astimezone(UTC)
                if end > since:
                    yield max(start, since), end
