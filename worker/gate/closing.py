"""Turns what the rules found into one outcome, one priority and one reply. The strictest wins."""

import hashlib
import json
from dataclasses import replace

from infra.contracts import ApprovalKind, Priority
from infra.store.ledger import OPEN
from worker.gate.case import Case
from worker.gate.offers import in_review, live_offers, remind_beside_answer
from worker.gate.ruling import Ruling, Stake
from worker.replies.prose import prose_problem

_MAY_REPEAT = {"refund_quoted", "refund_status", "refund_postponed"}


def close(case: Case, ruling: Ruling, silent: bool) -> None:
    situation = case.situation
    if situation.answered is not None:
        ruling.holds = [hold for hold in ruling.holds if hold.kind not in ("handover", *situation.answered)]
        ruling.reasons = [*(hold.reason for hold in ruling.holds), "answered_by_reviewer"]
        ruling.withdrawn = []
        silent = not ruling.holds
    elif not silent and not ruling.holds and not situation.pending:
        remind_beside_answer(case, ruling)
        _write_reply(case, ruling)
    if not silent and (ruling.holds or situation.pending):
        _note_unsaid(ruling)
    _fold_handovers(case, ruling)

    kinds = {hold.kind for hold in ruling.holds} | {pending.kind for pending in situation.pending}
    priorities: list[Priority] = [case.advice.priority, *(hold.priority for hold in ruling.holds)]
    ruling.priority = min([*priorities, *(pending.priority for pending in situation.pending)])
    if silent or kinds:
        _drop_unsaid(case, ruling)
        _keep_refund_in_sight(case, ruling, kinds)
    if silent:
        ruling.outcome, ruling.context = "no_reply", situation.context
    elif kinds:
        _hold_reply(case, ruling, kinds)
    if not silent:
        ruling.context.intent = ruling.intent
        ruling.context.language = "zh" if case.voice.language == "zh" else "en"
    ruling.reasons = list(dict.fromkeys(ruling.reasons))


def _write_reply(case: Case, ruling: Ruling) -> None:
    voice, reasons = case.voice, set(ruling.says)
    only_informs = reasons <= {"policy_answer", "order_status"}
    reply = voice.letter([*ruling.paragraphs, *([voice.say("anything_else")] if only_informs else [])])
    # Over all that could be said, or a model could hide a repeat by choosing other clauses.
    sayable = {*ruling.paragraphs, *(clause.text.get(voice.language, "") for clause in ruling.clauses)}
    digest = hashlib.sha256(json.dumps(sorted(sayable)).encode()).hexdigest()[:16]
    if digest == ruling.context.last_reply and not _worth_repeating(ruling):
        ruling.hold("handover", "repeated_reply", "Our last reply did not help, and we would only repeat it.")
        return
    ruling.context.last_reply = digest
    ruling.outcome = "ask_customer" if ruling.asks else "answer"
    ruling.reply, ruling.reasons = reply, ruling.says
    if (
        case.allow_prose
        and case.advice.prose
        and only_informs
        and _touches_neither_money_nor_access(case, ruling)
    ):
        evidence = ruling.evidence | case.advice.cited
        problem = prose_problem(case.advice.prose, json.dumps(evidence, ensure_ascii=False))
        ruling.transcript.step("prose_check", passed=problem is None, problem=problem)
        if problem is None:
            ruling.reply, ruling.reply_origin, ruling.evidence = case.advice.prose, "model", evidence


def _worth_repeating(ruling: Ruling) -> bool:
    """Only the news of a refund under way. "We have paid it" twice helps nobody whose money has not come."""
    if ruling.refund is None or not _MAY_REPEAT & set(ruling.says):
        return False
    # Whoever keeps asking for a sum that is with billing may well mean a second one.
    return ruling.refund.state in OPEN and not (ruling.stake and ruling.refund.state == "requested")


def _touches_neither_money_nor_access(case: Case, ruling: Ruling) -> bool:
    return ruling.intent in ("shipping", "other") and not case.screen.found.amounts


def _fold_handovers(case: Case, ruling: Ruling) -> None:
    """A follow-up, or a mere doubt, joins a record that the thread has anyway instead of opening another."""
    already = [pending.kind for pending in case.situation.pending]
    if "handover" in already:
        return
    opening: list[ApprovalKind] = [hold.kind for hold in ruling.holds if hold.kind != "handover"]
    for index, hold in enumerate(ruling.holds):
        hosts: list[ApprovalKind] = already or (opening if hold.priority == "P2" else [])
        if hold.kind == "handover" and hosts:
            ruling.holds[index] = replace(hold, joins=hosts[0])


def _note_unsaid(ruling: Ruling) -> None:
    """The holding text answers nothing, so the reviewer must hear of a refund that it leaves undone."""
    if (row := ruling.refund) and "refund_quoted" in ruling.says:
        ruling.note(f"The customer asks for {row.money} on {row.order_id}. It has not been offered to them.")
    elif row and "refund_requested" in ruling.says:
        ruling.note(f"The customer said yes to {row.money} on {row.order_id}. Ask them to confirm again.")


def _drop_unsaid(case: Case, ruling: Ruling) -> None:
    """An offer or a request that the reply does not mention must not reach the ledger."""
    ruling.offered = []
    if ruling.refund and not (ruling.refund.state == "awaiting_approval" and ruling.holds_for("refund")):
        # What still stands is the row as it was, or the offer that it would have replaced.
        meant = {
            row.id for row in (ruling.refund, *ruling.replaced) if row.order_id == ruling.refund.order_id
        }
        ruling.refund = next((row for row in case.situation.ledger if row.id in meant), None)
        ruling.replaced = []
        ruling.context.request = ruling.context.request or case.situation.context.request


def _keep_refund_in_sight(case: Case, ruling: Ruling, kinds: set[ApprovalKind]) -> None:
    """A record keeps the row that it decides, and a handover takes on the thread's one offer."""
    closed = {row.id for row in (*ruling.withdrawn, *ruling.replaced)}
    waiting = [row for row in in_review(case) if row.id not in closed]
    offers = [row for row in live_offers(case) if row.id not in closed]
    if waiting and not (ruling.refund and ruling.refund.id == waiting[0].id):
        ruling.refund, ruling.stake = waiting[0], None
    elif kinds == {"handover"} and len(offers) == 1 and not (ruling.stake or case.situation.pending):
        # A grant then rewrites the offer, where it would otherwise stand beside it.
        row = ruling.refund = offers[0]
        ruling.stake = Stake(row.order_id, row.currency, row.amount)


def _hold_reply(case: Case, ruling: Ruling, kinds: set[ApprovalKind]) -> None:
    already = {pending.kind for pending in case.situation.pending}
    opens_record = any(hold.record not in already for hold in ruling.holds)
    ruling.outcome = "hand_over" if kinds == {"handover"} else "await_approval"
    if opens_record:
        ruling.reply = case.voice.holding(kinds)
    else:
        ruling.reply = case.voice.letter([case.voice.say("holding_follow_up")])
        ruling.reasons.append("follow_up")
    ruling.context.last_reply = None
    if ruling.context.waiting_for == "proof":
        ruling.context.waiting_for = None
