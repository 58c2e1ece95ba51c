"""What a record's page shows of the procedures."""

from collections.abc import Mapping
from dataclasses import dataclass

from approvals.review import procedures
from approvals.review.details import RecordDetails
from infra.actions.model import Action
from infra.actions.procedures import Terms
from infra.review import ProcedureForm, ReviewRules


@dataclass(frozen=True)
class ProcedureCard:
    waiting: Action | None
    its_form: ProcedureForm | None
    awaits_doing: bool
    suggested: list[tuple[ProcedureForm, Mapping[str, object]]]
    others: list[ProcedureForm]


def procedure_card(rules: ReviewRules, details: RecordDetails) -> ProcedureCard | None:
    if details.facts is None or details.record.kind != "handover":
        return None
    forms = {form.name: form for form in rules.procedures.forms()}
    waiting = procedures.current_procedure(details.record, details.facts)
    if not (forms or waiting):
        return None
    its_form = forms.pop(Terms.of(waiting).procedure, None) if waiting else None
    likely = {} if waiting else procedures.suggestions(details)
    suggested = [(forms.pop(name), arguments) for name, arguments in likely.items() if name in forms]
    awaits_doing = bool(waiting and procedures.awaits_doing(waiting))
    return ProcedureCard(waiting, its_form, awaits_doing, suggested, list(forms.values()))
