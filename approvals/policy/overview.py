"""What the policy's first page says about each part of the folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from approvals.policy.auto_send import AutoSendForm
from approvals.policy.company import CompanyForm
from approvals.policy.fields import mapping_at, text_at
from approvals.policy.hours import HoursForm
from approvals.policy.procedure import ProcedureForm, procedure_files
from approvals.policy.routing import RuleForm, TopicForm
from infra.policy.company import company_in
from infra.policy.editor import Folder
from infra.policy.mistakes import PolicyInvalid

T = TypeVar("T")
_UNREADABLE = "Its file has a mistake."


@dataclass(frozen=True)
class Overview:
    company: str
    hours: str
    auto_send: str
    rules: list[tuple[str, str]]
    topics: list[str]
    procedures: dict[str, tuple[str, str]]
    """The title of each, and who carries it out, by its file."""


def overview_of(folder: Folder, auto_send: Sequence[str]) -> Overview:
    return Overview(
        company=_or(_UNREADABLE, lambda: _company(CompanyForm(folder))),
        hours=_or(_UNREADABLE, lambda: HoursForm(folder).summary),
        auto_send=_or(_UNREADABLE, lambda: AutoSendForm(folder, auto_send).summary),
        rules=_or([], lambda: [RuleForm(folder, n).summary for n in range(RuleForm(folder).count)]),
        topics=_or([], lambda: TopicForm(folder).names),
        procedures={file: _procedure(folder, name, file) for name, file in procedure_files(folder).items()},
    )


def _or(fallback: T, read: Callable[[], T]) -> T:
    try:
        return read()
    except PolicyInvalid:
        return fallback


def _company(form: CompanyForm) -> str:
    rules = mapping_at(form.stored, "rules")
    limits = " / ".join(f"{code} {amount}" for code, amount in mapping_at(rules, "approval_limit").items())
    name = company_in(form.sign_off) or form.sign_off.rpartition("\n")[2] or "No company name yet"
    days = text_at(rules, "window_days") or 30
    return f"{name} · a person approves refunds above {limits} · {days} days to ask"


def _procedure(folder: Folder, name: str, file: str) -> tuple[str, str]:
    try:
        stored = ProcedureForm(folder, file).stored
    except PolicyInvalid:
        return name, _UNREADABLE
    run = text_at(stored, "run")
    who = (
        "Done in Stripe" if run.startswith("stripe:") else "Done by your API" if run else "Done by a reviewer"
    )
    return text_at(stored, "title") or name, "Answered from your API" if "answer" in stored else who
