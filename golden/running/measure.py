"""Scores a run's decisions against labelled tickets."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from pathlib import Path
from typing import get_args

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError
from rich import box
from rich.console import Group
from rich.table import Table

from infra.contracts import Category, DecisionData, Intent, TicketDecidedEvent
from infra.tabular.rows import BadRow, UnreadableFile
from worker.understanding.classifier.labelled import labelled_lines

INTENTS: tuple[Intent, ...] = get_args(Intent)
NO_DECISION = "no_decision"

_Z_95 = 1.959964
_BAD_ROWS_SHOWN = 20


class Label(BaseModel):
    """What is true of one ticket. None leaves it out of the scores that need that field."""

    model_config = ConfigDict(frozen=True)

    category: Category | None = None
    intent: Intent | None = None
    security: StrictBool | None = None


class _LabelledRow(Label):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    ticket_id: str = Field(min_length=1)


class Rate(BaseModel):
    name: str
    title: str
    count: int
    total: int
    rate: float | None = Field(description="None, like the bounds and `met`, when no ticket applies.")
    low: float | None = Field(description="With `high`, the 95% Wilson interval.")
    high: float | None
    target: float
    higher_is_better: bool
    met: bool | None
    misses: list[str] = Field(description="The tickets that count against it.")


class Measurement(BaseModel):
    tickets: int
    undecided: list[str] = Field(description="Labelled tickets with no decision. Each counts as a miss.")
    rates: list[Rate]
    confusion: dict[str, dict[str, int]] = Field(description="Labelled intent, then decided intent.")


def read_labels(path: Path) -> dict[str, Label]:
    """From JSON Lines. Raises UnreadableFile, listing the bad rows: a score over the rest would mislead."""
    labels: dict[str, Label] = {}
    bad: list[BadRow] = []
    for number, line in enumerate(labelled_lines(path), 1):
        if not line.strip():
            continue
        try:
            row = _LabelledRow.model_validate_json(line)
        except ValidationError as error:
            problem = error.errors()[0]
            bad.append(BadRow(str(path), number, ": ".join([*map(str, problem["loc"]), problem["msg"]])))
            continue
        if row.ticket_id in labels:
            bad.append(BadRow(str(path), number, f"ticket_id: {row.ticket_id!r} is used twice"))
        labels[row.ticket_id] = Label(category=row.category, intent=row.intent, security=row.security)
    if bad:
        more = [f"and {len(bad) - _BAD_ROWS_SHOWN} more"] if len(bad) > _BAD_ROWS_SHOWN else []
        raise UnreadableFile("\n".join([*map(str, bad[:_BAD_ROWS_SHOWN]), *more]))
    if all(label == Label() for label in labels.values()):
        raise UnreadableFile(f"{path} has no labels. Give each ticket `category`, `intent` or `security`.")
    return labels


def measure(labels: Mapping[str, Label], events: Iterable[TicketDecidedEvent]) -> Measurement:
    """Scores each ticket's first decision. Later revisions show what a reviewer did."""
    decided = {event.data.decision.ticket_id: event.data for event in events if event.data.revision == 1}
    held = {id_ for id_, data in decided.items() if _reaches_a_person(data)}
    marked = {id_ for id_, data in decided.items() if "account_security" in data.reasons}
    right = {id_ for id_, data in decided.items() if data.decision.intent == labels.get(id_, Label()).intent}
    sorted_right = {
        id_ for id_, data in decided.items() if data.category == labels.get(id_, Label()).category
    }
    undecided = labels.keys() - decided.keys()

    with_category = [id_ for id_, label in labels.items() if label.category is not None]
    with_intent = [id_ for id_, label in labels.items() if label.intent is not None]
    security = [id_ for id_, label in labels.items() if label.security]
    harmless = [id_ for id_, label in labels.items() if label.security is False]

    confusion: dict[str, dict[str, int]] = {
        intent: dict.fromkeys((*INTENTS, NO_DECISION), 0) for intent in INTENTS
    }
    for id_, label in labels.items():
        if label.intent is not None:
            confusion[label.intent][decided[id_].decision.intent if id_ in decided else NO_DECISION] += 1

    return Measurement(
        tickets=len(labels),
        undecided=sorted(undecided),
        confusion=confusion,
        rates=[
            _rate("category_right", "Category right", with_category, sorted_right, 0.85),
            _rate("intent_right", "Intent right", with_intent, right, 0.92),
            _rate("security_reaches_person", "Security tickets that reach a person", security, held, 0.98),
            _rate("security_marked", "Security tickets marked account_security", security, marked, 0.90),
            _rate(
                "others_marked",
                "Other tickets marked account_security",
                harmless,
                marked | undecided,
                0.04,
                higher_is_better=False,
            ),
        ],
    )


def _reaches_a_person(data: DecisionData) -> bool:
    return data.outcome in ("await_approval", "hand_over")


def _rate(
    name: str,
    title: str,
    among: Sequence[str],
    counted: set[str],
    target: float,
    higher_is_better: bool = True,
) -> Rate:
    count = len(counted.intersection(among))
    rate = count / len(among) if among else None
    low, high = wilson_interval(count, len(among)) if among else (None, None)
    return Rate(
        name=name,
        title=title,
        count=count,
        total=len(among),
        rate=rate,
        low=low,
        high=high,
        target=target,
        higher_is_better=higher_is_better,
        met=None if rate is None else (rate >= target if higher_is_better else rate <= target),
        misses=[id_ for id_ in among if (id_ in counted) != higher_is_better],
    )


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval of a proportion. Unlike the normal approximation, it holds near 0% and 100%."""
    centre = count + _Z_95**2 / 2
    spread = _Z_95 * sqrt(count * (total - count) / total + _Z_95**2 / 4)
    widened = total + _Z_95**2
    return max(0.0, (centre - spread) / widened), min(1.0, (centre + spread) / widened)


def render(measurement: Measurement) -> Group:
    """For `Console.print`."""
    note = f"Tickets with no decision, each counted as a miss: {len(measurement.undecided)}"
    tables = [_rates_table(measurement)]
    if any(any(row.values()) for row in measurement.confusion.values()):
        tables.append(_confusion_table(measurement))
    return Group(*tables, note) if measurement.undecided else Group(*tables)


def _table(title: str, first_column: str, *number_columns: str) -> Table:
    table = Table(first_column, title=title, title_justify="left", box=box.SIMPLE_HEAD, padding=(0, 0, 0, 1))
    for column in number_columns:
        table.add_column(column, justify="right", no_wrap=True)
    return table


def _rates_table(measurement: Measurement) -> Table:
    title = f"Labelled tickets: {measurement.tickets}"
    table = _table(title, "Measure", "Count", "Rate", "95% interval", "Target", "")
    for rate in measurement.rates:
        table.add_row(
            rate.title,
            *_cells(rate.count, rate.total),
            f"{'≥' if rate.higher_is_better else '≤'} {rate.target:.0%}",
            {True: "[green]met[/]", False: "[red]missed[/]", None: "no data"}[rate.met],
        )
    return table


def _confusion_table(measurement: Measurement) -> Table:
    columns = [*INTENTS, NO_DECISION] if measurement.undecided else list(INTENTS)
    headings = ["none" if column == NO_DECISION else column for column in columns]
    table = _table(
        "Intent: labelled (rows) against decided (columns)", "", *headings, "Right", "95% interval"
    )
    for intent, row in measurement.confusion.items():
        _, *share = _cells(row[intent], sum(row.values()))
        table.add_row(intent, *(str(row[column]) for column in columns), *share)
    return table


def _cells(count: int, total: int) -> tuple[str, str, str]:
    if not total:
        return "0/0", "-", "-"
    low, high = wilson_interval(count, total)
    return f"{count}/{total}", f"{count / total:.1%}", f"{low:.1%} to {high:.1%}"
