"""What a backtest found. `report.json` holds exactly this, and all of its text is masked."""

from datetime import date, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from golden.cases.files import read_data, validated
from golden.running.measure import wilson_interval
from infra.contracts import Category, Outcome
from infra.errors import Invalid

REPORT_FILE, PAGE_FILE = "report.json", "report.html"

Result = Literal["resolved", "offered", "asked", "handed_over", "held", "no_reply"]
RESULTS: dict[Result, str] = {
    "resolved": "Resolved",
    "offered": "Offered",
    "asked": "Asked back",
    "handed_over": "Handed over",
    "held": "Held",
    "no_reply": "No reply",
}


class Share(BaseModel):
    count: int
    of: int
    share: float | None = Field(description="None of nothing.")
    low: float = Field(description="With `high`, the 95% Wilson interval.")
    high: float

    @classmethod
    def counted(cls, count: int, of: int) -> "Share":
        low, high = wilson_interval(count, of) if of else (0, 1)
        return cls(count=count, of=of, share=count / of if of else None, low=low, high=high)

    @property
    def percent(self) -> str:
        return "–" if self.share is None else f"{self.share:.0%}"

    @property
    def interval(self) -> str:
        return f"{self.low * 100:.0f}–{self.high:.0%}" if self.of else ""

    def __str__(self) -> str:
        return f"{self.count:,} of {self.of:,}" + (f", {self.percent} ({self.interval})" if self.of else "")


class Judgement(BaseModel):
    agrees: bool
    by: Literal["link", "llm"]
    why: str


class Row(BaseModel):
    """One conversation's opening."""

    id: str = Field(description="The same in every run. Ticket ids can repeat among customers.")
    ticket_id: str
    asked_at: datetime
    subject: str
    body: str
    language: str
    category: Category
    result: Result
    outcome: Outcome
    reasons: list[str]
    reply: str
    pages: list[str] = Field(description="The articles that our reply rests on.")
    team_reply: str
    team_pages: list[str] = Field(description="The articles that the team linked.")
    judgement: Judgement | None = None
    tokens: int = 0
    judge_tokens: int = 0

    @property
    def disagrees(self) -> bool:
        return bool(self.judgement and not self.judgement.agrees)


class Group(BaseModel):
    name: str
    tickets: int
    results: dict[Result, Share]
    agreement: Share = Field(description="Among its resolved tickets that could be judged.")


class Readiness(BaseModel):
    category: str
    ready: bool
    why: str


class Missing(BaseModel):
    kind: Literal["new_article", "procedure", "existing_article"]
    title: str = Field(description="The article's, or the most typical ticket's.")
    rows: list[str]


class Tokens(BaseModel):
    median_per_ticket: int
    deciding: int
    judging: int


class Summary(BaseModel):
    overall: Group
    by_category: list[Group]
    by_week: list[Group] = Field(description="Each is named by its Monday.")
    auto_send_level: int
    auto_send: list[Readiness]
    tokens: Tokens


class Inputs(BaseModel):
    """What the command named. None stands for what is imported or configured."""

    file: Path | None = None
    articles: str | None = None
    orders: Path | None = None
    policy: Path | None = None
    day_first: bool | None = None


class Report(BaseModel):
    format: Literal[1] = 1
    made_on: date
    inputs: Inputs
    model: str
    policy_version: str
    available: int = Field(description="The conversations that the rows were drawn from.")
    seed: int
    warnings: list[str]
    summary: Summary
    missing: list[Missing]
    titles: dict[str, str] = Field(description="Of the articles that the rows name, by page.")
    rows: list[Row]

    def row(self, name: str) -> Row:
        """By its own id, or by its ticket's."""
        found = [row for row in self.rows if name in (row.id, row.ticket_id)]
        if len(found) != 1:
            raise Invalid(f"{name} names {len(found) or 'no'} rows; use the BT- id that the report shows")
        return found[0]


def load_report(folder: Path) -> Report:
    path = folder if folder.is_file() else folder / REPORT_FILE
    return validated(Report, read_data(path), path)
