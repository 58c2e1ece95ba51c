"""The form for business hours."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from zoneinfo import available_timezones

from approvals.policy.fields import Field, Group, Typed, list_at, mapping_at, text_at
from approvals.policy.form import Values, ValuesForm
from infra.policy.files import ROUTING_FILE

_KEY = "business_hours"
_DAYS = {
    day[:3].lower(): day
    for day in ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
}


class HoursForm(ValuesForm):
    title = "Business hours"
    intro = (
        "Deadlines count only these hours. Outside them, a customer who must wait is told when you are back."
    )
    file = ROUTING_FILE

    @property
    def summary(self) -> str:
        if not mapping_at(self.stored, _KEY):
            return "None are set, so every hour counts."
        shown = {field.name: field.values for field in self.fields}
        days = ", ".join(day.capitalize() for day in shown["days"])
        return f"{days}, {shown['open'][0]} to {shown['close'][0]} ({shown['timezone'][0]})"

    def groups(self) -> Sequence[Group]:
        hours = mapping_at(self.stored, _KEY)

        def time(name: str, label: str, default: str) -> Field:
            value = (text_at(hours, name) or default).zfill(5).replace("24:00", "00:00")
            return Field(name, label, value, "time", key=(_KEY, name))

        zone, days = text_at(hours, "timezone"), [day[:3].lower() for day in list_at(hours, "days")]
        holidays, hint = "\n".join(list_at(hours, "holidays")), "One date on each line, such as 2027-01-01."
        rows = [
            [Field("timezone", "Time zone", zone, "choice", options=_zones(), key=(_KEY, "timezone"))],
            [Field("days", "Days", days or list(_DAYS)[:5], "boxes", options=_DAYS, key=(_KEY, "days"))],
            [time("open", "From", "09:00"), time("close", "Until", "17:00")],
            [Field("holidays", "Holidays", holidays, "lines", hint, key=(_KEY, "holidays"))],
        ]
        return [Group("When the team works", rows, "For the whole day, set both times to midnight.")]

    def values(self, typed: Typed) -> Values:
        if not (zone := typed.text("timezone")):
            if _KEY not in self.stored:
                typed.errors["timezone"] = "choose your time zone"
            return {(_KEY,): None}
        opens, closes, holidays = typed.text("open"), typed.text("close"), []
        for line in typed.lines("holidays", commas=True):
            try:
                holidays.append(date.fromisoformat(line))
            except ValueError:
                typed.errors["holidays"] = (
                    f"“{line[:40]}” is no date; write the year, month and day: 2027-12-25"
                )
        if not typed.picked("days"):
            typed.errors["days"] = "choose at least one day"
        if opens == closes != "00:00":
            typed.errors["close"] = "choose another time than the start"
        hours = {"timezone": zone, "days": typed.picked("days"), "open": opens, "close": closes}
        return {(_KEY,): {**hours, "holidays": holidays or None}}


@cache
def _zones() -> dict[str, str]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {"": "No business hours", "UTC": "UTC"} | {zone: zone.replace("_", " ") for zone in sorted(places)}
