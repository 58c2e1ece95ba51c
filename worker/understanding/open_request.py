"""Joins what a message says of a refund to the request that its thread has open."""

from worker.understanding.context import ThreadContext
from worker.understanding.facts import RefundRequest


def completed(context: ThreadContext, later: RefundRequest) -> RefundRequest:
    """A later message fills in what was missing, and overrides what it says anew."""
    earlier = context.request
    names_another = bool(earlier and earlier.order_ids and set(later.order_ids) - set(earlier.order_ids))
    if later.relation == "other_order" and not names_another:
        later = later.model_copy(update={"relation": "correction"})
    if earlier is None:
        return later
    if names_another and later.relation != "other_order":
        return later.model_copy(update={"relation": "none"}) if later.relation == "correction" else later
    which = later if later.order_ids or later.unknown_orders else earlier
    says_what = later.scope != "unstated" or later.relation == "addition" or not later.sure
    what = later if says_what else earlier
    if what.items and which.order_ids and not {item.order_id for item in what.items} >= set(which.order_ids):
        what = RefundRequest(scope="unclear", sure=False)
    answers_us = context.waiting_for in ("refund", "proof") and earlier.relation != "none"
    return what.model_copy(
        update={
            "order_ids": which.order_ids,
            "unknown_orders": which.unknown_orders,
            "ruled_out": later.ruled_out or (() if which.order_ids else earlier.ruled_out),
            "may_be_part": later.may_be_part or (earlier.may_be_part and later.scope != "whole"),
            "may_dispute": later.may_dispute or earlier.may_dispute,
            "relation": earlier.relation if answers_us else later.relation,
        }
    )
