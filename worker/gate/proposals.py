"""Turns a proposed action, of any kind, into an offer or into a question for a reviewer."""

from collections.abc import Iterable
from dataclasses import replace

from infra.actions.model import Action
from worker.actions.holds import Hold
from worker.actions.kinds import KINDS
from worker.gate.findings import Finding, Findings, Propose, Say
from worker.gate.input import GateInput


def rule_on_proposals(given: GateInput, findings: Iterable[Finding]) -> Findings:
    """The same findings, with what follows from each proposal in its place."""
    for finding in findings:
        if isinstance(finding, Propose):
            yield from _checked(given, finding)
        else:
            yield finding


def for_a_reviewer(action: Action) -> Hold:
    kind = KINDS[action.kind]
    return Hold(kind.record, kind.reason, action.note or "This waits for your approval.", action=action)


def _checked(given: GateInput, proposal: Propose) -> Findings:
    action, kind = proposal.action, KINDS[proposal.action.kind]
    checked = kind.check(action, given.records)
    if checked.refusal:
        yield checked.refusal
    elif checked.doubts or "customer" not in action.needs:
        action = action.needing("reviewer")
        yield for_a_reviewer(action)
        yield from (replace(doubt, action=action) for doubt in checked.doubts)
    else:
        unsaid = action.note and f"{action.note} It has not been offered to them."
        parts = kind.describe(action, given.records)
        yield Say("action_offered", parts, asks=True, despite=proposal.despite, if_unsaid=unsaid)
