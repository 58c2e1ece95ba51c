"""A person's sign-off. It covers exactly the labels and the replies that they were shown."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from golden.cases.case import Case, Text
from golden.cases.files import Format, Record, digest, read_record, write_record
from golden.running.trial import Trial
from golden.scorers.base import Score

VERSION = 1
REPLIES_SEEN = "The replies were reviewed too."
_FILE = "signoffs.yaml"


class SignOff(Record):
    case_id: str
    case_digest: str
    replies_digest: str
    reviewer: Text
    signed_at: datetime
    objection: str | None = None


class SignOffs(Record):
    format: Format = 1
    signoffs: tuple[SignOff, ...] = ()


def load_signoffs(team: Path) -> tuple[SignOff, ...]:
    return read_record(SignOffs, team / _FILE).signoffs if (team / _FILE).exists() else ()


def add_signoffs(team: Path, new: Sequence[SignOff]) -> Path:
    write_record(team / _FILE, SignOffs(signoffs=(*load_signoffs(team), *new)), brief=True)
    return team / _FILE


def replies_digest(trial: Trial) -> str:
    return digest([seen.decided and seen.decided.decision.reply for seen in trial.steps])


def score(case: Case, trial: Trial, signoffs: Sequence[SignOff]) -> Score:
    labels, replies = case.digest, replies_digest(trial)
    own = [signoff for signoff in signoffs if signoff.case_id == case.id]
    last = next((signoff for signoff in reversed(own) if signoff.case_digest == labels), None)
    # An objection lapses when the replies change. Agreement with the labels does not.
    if last is None or (last.objection and last.replies_digest != replies):
        reason = "It has changed since it was reviewed." if own else "No person has signed this case."
        return Score(scorer="human", version=VERSION, status="unscored", reason=reason)
    verb = f"objects: {last.objection}" if last.objection else "signed the labels."
    return Score(
        scorer="human",
        version=VERSION,
        status="failed" if last.objection else "passed",
        reason=f"{last.reviewer} {verb}",
        failure_class="human_objection" if last.objection else None,
        evidence=(
            f"Dated {last.signed_at:%Y-%m-%d}.",
            *([REPLIES_SEEN] if last.replies_digest == replies else []),
        ),
    )
