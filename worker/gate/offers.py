"""The customer's answer to an offer, whatever kind of action it is for."""

from collections.abc import Sequence
from dataclasses import replace

from infra.actions.model import Action
from infra.reasons import HoldReason
from worker.actions.holds import Hold
from worker.actions.kinds import KINDS
from worker.actions.refund import requested
from worker.gate import refund_answers
from worker.gate.findings import (
    About,
    Cite,
    Findings,
    Review,
    Say,
    Stake,
    Step,
    Withdrawal,
    Yes,
    holds_refund,
)
from worker.gate.input import GateInput
from worker.gate.proposals import for_a_reviewer
from worker.gate.status import tell_status
from worker.gate.subscriptions import change_after
from worker.replies import records

# "Yes, and make sure that I'm not charged again" is a yes, and a job for a person.
_BESIDE_A_YES: frozenset[HoldReason] = frozenset(
    {"needs_person", "no_clause", "bug_report", "account_unclear", "angry_customer", "subscription_change"}
)


def rule_on_stance(given: GateInput) -> Findings:
    """Finds nothing if the message is no answer to an offer."""
    found = list(_answer(given))
    if found and not _other_offers(given):
        yield About("refund")
    yield from found


def offer_again(given: GateInput, actions: Sequence[Action]) -> Findings:
    for action in actions:
        if row := given.row_of(action):
            yield from tell_status(given, [row])
        else:
            yield Say("action_offered", KINDS[action.kind].describe(action, given.records), asks=True)


def _answer(given: GateInput) -> Findings:
    stance, live, others = given.facts.stance, given.live_offers, _other_offers(given)
    if stance in ("withdraw", "decline") and others:
        yield from _decline(given, others)
    elif stance == "withdraw" and (taken_back := refund_answers.taken_back(given)):
        yield from refund_answers.withdraw(taken_back)
    elif given.held and not given.stored.owned:
        yield from _answer_while_held(given)
    elif stance == "decline" and live:
        yield from refund_answers.withdraw(live)
    elif stance == "postpone" and (waiting := [each for each in others if each in given.open_offers]):
        yield from offer_again(given, waiting)
    elif stance == "postpone" and live:
        yield refund_answers.postpone(live[-1])
    elif stance == "confirm":
        yield from _take_yes(given)
    elif stance in ("withdraw", "decline") and given.context.waiting_for in ("refund", "proof"):
        yield from refund_answers.withdraw([])


def _other_offers(given: GateInput) -> list[Action]:
    """The offers that are no refunds and have not started, unless our last message offered a refund."""
    if any(action.refund_id for action in _last_offered(given, given.open_offers)):
        return []
    return [each for each in given.offered if not each.refund_id and each.state in ("waiting", "ready")]


def _last_offered(given: GateInput, actions: Sequence[Action]) -> list[Action]:
    return [action for action in actions if given.stored.offered[action.id] == "last"]


def _decline(given: GateInput, actions: list[Action]) -> Findings:
    yield Withdrawal([], actions)
    for action in actions:
        parts = KINDS[action.kind].describe(action.but(state="closed"), given.records)
        yield Say("action_withdrawn", parts, if_unsaid=f"The customer has turned {action.action_id} down.")


def _answer_while_held(given: GateInput) -> Findings:
    stance, waiting = given.facts.stance, given.rows_in_review
    if stance in ("decline", "postpone") and waiting and waiting[0].confirmed:
        # Otherwise the verdict would send it straight to billing.
        yield Review(waiting[0].but(confirmed=False))
        yield Hold("refund", "refund_in_review", "The customer has taken their confirmation back.")
    elif stance == "confirm" and (waiting or given.offered):
        # A yes does nothing while a person has the thread. It may come from whoever took the account over.
        yield Step("confirmation_held", {})
        yield from (_for_a_person(given, each, "while a person has the thread") for each in given.open_offers)


def _take_yes(given: GateInput) -> Findings:
    meant = [action for action in given.open_offers if _agrees(given, action)]
    last_said, doubt = _last_offered(given, meant), given.stored.yes_doubt
    unseen = [action for action in meant if given.stored.offered[action.id] == "never"]
    settled = [
        row
        for row in given.thread_rows
        if row.state in ("requested", "paid", "rejected") and refund_answers.agrees(given, row)
    ]
    if meant and given.facts.yes_in_doubt:
        yield _for_a_person(given, meant[0], "but the model doubts that they meant it")
    elif meant and (given.held or doubt == "staff_asked"):
        yield _for_a_person(given, meant[0], "or to something else that a reviewer wrote")
    elif unseen and not last_said:
        yield _for_a_person(given, unseen[0], "but our offer has not reached them as we wrote it")
    elif last_said and not doubt:
        yield from _choose(given, meant, last_said)
    elif meant:
        yield from offer_again(given, meant)
    elif others := [each for each in _other_offers(given) if each not in given.open_offers]:
        yield from (Say("action_agreed", KINDS[each.kind].describe(each, given.records)) for each in others)
    elif settled:
        yield from tell_status(given, settled[-1:])
    elif given.facts.refund is None:
        yield from offer_again(given, given.open_offers)


def _agrees(given: GateInput, action: Action) -> bool:
    facts, row = given.facts, given.row_of(action)
    names_money = facts.order_ids or facts.unknown_orders or facts.figures or facts.items
    return refund_answers.agrees(given, row) if row else not names_money


def _choose(given: GateInput, meant: list[Action], last_said: list[Action]) -> Findings:
    refunds = [action for action in meant if action.refund_id]
    # Offers of one sum on one order cannot be told apart, so naming the sum takes them in turn.
    alike = given.facts.figures and len({action.digest for action in refunds}) == 1
    if len(last_said) > 1 and not all(action.refund_id for action in last_said):
        yield _for_a_person(given, last_said[0], "or to another offer")
    elif last_said[0].refund_id and len(refunds) > 1 and not alike:
        yield from refund_answers.ask_which(given, refunds)
    else:
        yield from _confirm(given, last_said[0])


def _confirm(given: GateInput, action: Action) -> Findings:
    kind, row = KINDS[action.kind], given.row_of(action)
    order = given.order(row.order_id) if row else None
    named = {"refund_id": row.refund_id} if row else {"action_id": action.action_id}
    yield Step("user_confirmation", {**named, "sender_verified": given.envelope.sender_verified})
    if row:
        yield Stake(row.order_id, row.currency, row.amount, row)
        yield Cite([*filter(None, [order]), *[given.policy.clause("limits")] * (row.state == "quoted")])
    checked = kind.check(action, given.records)
    # A refund's row can wait only on a refund record. Any other doubt leaves it an offer.
    if stop := checked.refusal or next(
        (each for each in checked.doubts if row and each.kind != "refund"), None
    ):
        yield replace(stop, note=f"{stop.note} {_not_taken(given, action)}")
        return
    doubts = [*checked.doubts, *(Hold(kind.record, *why) for why in _doubts_about_sender(given))]
    if row and (holds_refund(doubts) or "refund" in given.choices.escalations):
        yield from doubts
        yield Yes(action)
        yield Review(row.to("awaiting_approval", given.stored.now, confirmed=True, asked=row.amount))
    elif row and order:
        row = requested(row, given.records)
        parts = records.refund_requested(row, given.policy)
        say = Say(
            "refund_requested", parts, refund=row, despite=_BESIDE_A_YES, if_unsaid=_not_taken(given, action)
        )
        yield from (say, Yes(action, say), *change_after(given, order, row))
    elif doubts or action.waits_for("reviewer"):
        yield from (replace(hold, action=action) for hold in (for_a_reviewer(action), *doubts))
        yield Yes(action)
    else:
        parts = list(kind.describe(action.but(state="ready"), given.records))
        say = Say("action_agreed", parts, despite=_BESIDE_A_YES, if_unsaid=_not_taken(given, action))
        yield from (say, Yes(action, say))


def _doubts_about_sender(given: GateInput) -> list[tuple[HoldReason, str]]:
    doubts: list[tuple[HoldReason, str]] = []
    if not given.envelope.sender_verified:
        doubts.append(
            ("sender_unverified", "The confirmation came from an address that could not be verified.")
        )
    if given.stored.security_pending:
        doubts.append(
            ("security_pending", "The confirmation came from an address that has a security record pending.")
        )
    return doubts


def _for_a_person(given: GateInput, action: Action, circumstance: str) -> Hold:
    return Hold("handover", "yes_unclear", _not_taken(given, action, f", {circumstance}"))


def _not_taken(given: GateInput, action: Action, circumstance: str = "") -> str:
    row = given.row_of(action)
    offer = f"{row.money} on {row.order_id}" if row else action.action_id
    return f"The customer said yes to {offer}{circumstance}. It is not requested."
