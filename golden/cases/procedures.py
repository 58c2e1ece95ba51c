"""Procedures in a case: what a lookup answers, and the action that is expected."""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from golden.cases.files import Record
from infra.contracts import ActionSummary
from worker.actions.procedure_calls import check_answer
from worker.procedures.filling import Values
from worker.procedures.procedure import Procedure
from worker.procedures.proposal import Lookup
from worker.procedures.runners import CannotRun, Request
from worker.procedures.schemas import unmet_conditions


def _as_text(value: Any) -> Any:
    """As a case file gives it, so that a case is the same before and after it is saved."""
    if isinstance(value, dict):
        return {name: _as_text(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_as_text, value))
    return value if isinstance(value, str | bool | None) else str(value)


_Fields = Annotated[dict[str, Any], BeforeValidator(_as_text)]


class CaseLookup(Record):
    answer: _Fields = Field(default={})
    unmet: tuple[str, ...] = ()
    """Of the conditions whose fields the answer lacks, those that fail. A captured answer lacks most."""
    added: _Fields = Field(default={})
    """By a built-in runner's preview."""
    refusal: str | None = None
    down: bool = False

    @classmethod
    def of(cls, lookup: Lookup) -> "CaseLookup":
        answer: dict[str, Any] = {}
        for placeholder, value in lookup.fields.items():
            _, *path, name = placeholder.split(".")
            inner = answer
            for key in path:
                inner = inner.setdefault(key, {})
            inner[name] = value
        return cls(answer=answer, **lookup.model_dump(exclude={"fields"}))

    def for_procedure(self, procedure: Procedure) -> Lookup:
        if self.refusal or self.down:
            return Lookup(refusal=self.refusal or "The lookup is down in this step.", down=self.down)
        lookup = check_answer(procedure, self.answer)
        # A file cannot tell the number 7 from the text, so a condition may take it as either.
        unmet = set(lookup.unmet) & set(unmet_conditions(procedure.only_if, _typed(self.answer)))
        lookup.unmet = sorted(name for name in unmet if name in self.answer or name in self.unmet)
        lookup.added = self.added
        return lookup


class CaseLookups(dict[str, CaseLookup]):
    """The team's API, by procedure. It calls nothing."""

    def look_up(self, procedure: Procedure, request: Request) -> Lookup:
        lacking = CaseLookup(refusal="The case has no answer for this lookup." if procedure.lookup else None)
        return self.get(procedure.name, lacking).for_procedure(procedure)

    def run(self, procedure: Procedure, request: Request, action_id: str) -> Values:
        raise CannotRun("A case never calls `run`.")


class ExpectedAction(Record):
    """Its short form is the procedure's name, or `none`. What is left out is not compared."""

    procedure: str
    arguments: _Fields | None = None
    state: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"procedure": given} if isinstance(given, str) else given

    def is_met_by(self, action: ActionSummary | None) -> bool:
        if action is None:
            return self.procedure == "none"
        actual = _as_text(action.model_dump())
        return all(value in (None, actual[name]) for name, value in self)


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _typed(each) for name, each in value.items()}
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value
