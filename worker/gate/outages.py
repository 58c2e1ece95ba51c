"""A report that belongs to an outage gets its notice and a person, and no troubleshooting."""

from infra.reasons import HoldReason
from worker.actions.holds import Hold
from worker.gate.findings import Finding, Say
from worker.gate.input import GateInput
from worker.understanding.facts import TROUBLE

_TROUBLESHOOTING = ("policy_answer", "question_unclear")
_STOP_THE_NOTICE: set[HoldReason] = {"customer_unknown", "security_pending", "with_reviewer"}


def with_outage(given: GateInput, findings: list[Finding]) -> list[Finding]:
    """The other rules' findings, as the ticket's outage changes them. Every hold stays."""
    outage, facts = given.stored.outage, given.facts
    if outage is None:
        return findings
    if outage.writes_again:
        may_be_trouble = set(TROUBLE) & set(facts.asks) or not (facts.asks or facts.stance != "none")
        if given.held or not may_be_trouble:
            return findings
        note = f"The customer reported {outage.outage_id}, and may still have the trouble."
        return [*findings, Hold("handover", "outage_continues", note)]
    added: list[Finding] = [Hold("handover", "outage", f"It is one of the reports in {outage.outage_id}.")]
    if outage.has_more:
        # An article may be for the other matter, so it stays as the reviewer's draft.
        added.append(Hold("handover", "needs_person", "The thread also holds another matter."))
    else:
        findings = [
            each for each in findings if not (isinstance(each, Say) and each.reason in _TROUBLESHOOTING)
        ]
    if outage.notice:
        holds = (each for each in (*findings, *added) if isinstance(each, Hold) and each.kind == "handover")
        despite = frozenset(hold.reason for hold in holds) - _STOP_THE_NOTICE
        added.append(Say("outage_notice", [outage.notice], despite=despite | {"routing_rule"}))
    return [*findings, *added]
