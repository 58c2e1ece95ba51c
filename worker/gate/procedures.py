"""What follows from the procedures that a model proposed: an offer, an answer, or a person."""

from dataclasses import replace

from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, Terms
from worker.actions.holds import Hold
from worker.actions.procedure import proposed, worded
from worker.gate.answers import pass_on_action
from worker.gate.findings import Findings, Propose, Say, Step, Withdrawal
from worker.gate.input import GateInput
from worker.procedures.proposal import Proposal


def as_answer_to_offer(given: GateInput) -> GateInput:
    """A model often proposes the offer again beside a yes or a no. Other arguments object to a yes."""
    facts, proposals = given.facts, given.choices.proposals
    offered = [Terms.of(action) for action in given.offered if action.kind == PROCEDURE]
    again = [each for each in proposals if each.procedure in {terms.procedure for terms in offered}]
    if facts.stance == "none" or not again:
        return given
    same = [each for each in again if any(_are_alike(each, terms) for terms in offered)]
    if facts.stance == "confirm":
        facts, same = facts.model_copy(update={"yes_in_doubt": facts.yes_in_doubt or same != again}), again
    facts = facts.model_copy(update={"asks": _without(facts.asks, "action", len(same))})
    left = tuple(each for each in proposals if each not in same)
    return replace(given, facts=facts, choices=replace(given.choices, proposals=left))


def rule_on_procedures(given: GateInput) -> Findings:
    proposals = given.choices.proposals
    if suggested := given.choices.suggested_procedure:
        yield Step("procedure", {"procedure": suggested})
    actions = [each for each in proposals if not given.policy.only_reads(each.procedure)]
    # One yes must never stand for two things, or for half of what was asked.
    is_alone = given.facts.asks.count("action") <= len(actions) <= 1 and given.facts.stance != "confirm"
    for proposal in proposals:
        yield Step("procedure", proposal.model_dump(exclude_defaults=True))
        yield from _rule_on(given, proposal, may_offer=is_alone or proposal not in actions)
    if actions and not is_alone:
        yield from pass_on_action(given)


def proposes_action(given: GateInput) -> bool:
    return not all(given.policy.only_reads(each.procedure) for each in given.choices.proposals)


def asks_left(given: GateInput) -> GateInput:
    """Without the questions about their account that a read-only procedure takes."""
    taken = sum(given.policy.only_reads(each.procedure) for each in given.choices.proposals)
    asks = _without(given.facts.asks, "account", taken)
    return replace(given, facts=given.facts.model_copy(update={"asks": asks})) if taken else given


def _rule_on(given: GateInput, proposal: Proposal, may_offer: bool) -> Findings:
    procedure, lookup, stored = given.policy.procedures.get(proposal.procedure), proposal.lookup, given.stored
    wanted = procedure.named_with(proposal.arguments) if procedure else "The model proposed a procedure."
    if replaced := [action for action in stored.actions if _gives_way(action, proposal)]:
        yield Withdrawal([], replaced)
    if lookup and lookup.down:
        yield Hold("handover", "lookup_unavailable", f"{wanted} {lookup.problem}")
    elif proposal.problem or procedure is None:
        yield Hold("handover", "procedure_refused", f"{wanted} {proposal.problem}")
    elif lookup is None or not may_offer:
        yield Hold("handover", "needs_person", f"{wanted} It has not been offered to them.")
    elif stored.security_pending:
        yield Hold("handover", "security_pending", f"{wanted} The address has a security record pending.")
    elif stored.orders_down and not procedure.lookup:
        yield Hold("handover", "orders_unavailable", f"{wanted} The order system did not answer.")
    elif procedure.answer:
        yield Say("account_answer", [worded(procedure, procedure.answer, proposal.arguments | lookup.fields)])
    else:
        whose = {name: getattr(given.envelope, name) for name in ("thread_id", "ticket_id", "customer_email")}
        yield Propose(proposed(procedure, proposal.arguments, lookup, given.policy, stored.now, **whose))


def _gives_way(action: Action, proposal: Proposal) -> bool:
    if action.kind != PROCEDURE or action.state != "waiting":
        return False
    terms, lookup = Terms.of(action), proposal.lookup
    moved = lookup and not lookup.down and (lookup.fields, lookup.added) != (terms.fields, terms.added)
    return terms.procedure == proposal.procedure and bool(moved or not _are_alike(proposal, terms))


def _are_alike(proposal: Proposal, terms: Terms) -> bool:
    return (proposal.procedure, proposal.arguments) == (terms.procedure, terms.arguments)


def _without(asks: tuple[str, ...], kind: str, count: int) -> tuple[str, ...]:
    dropped = [at for at, ask in enumerate(asks) if ask == kind][:count]
    return tuple(ask for at, ask in enumerate(asks) if at not in dropped)
