"""Which reply templates exist, and what each may be filled with."""

from collections.abc import Iterator, Mapping
from functools import cache
from string import Formatter
from typing import get_args

from infra.policy.mistakes import LocatedYaml, Mistake
from worker.languages import language_file
from worker.policy.subscription_rules import InvoiceKind

_ORDER = ("order_id",)
_REFUND = ("order_id", "amount")
_ACCOUNT: Mapping[tuple[str, ...], tuple[str, ...]] = {
    ("on_plan", "no_plan", "for"): ("what",),
    (
        "unnamed_plan",
        "paid",
        "unpaid",
        "no_change",
        "earlier_change",
        "now_monthly",
        "now_yearly",
        "only_invoice",
        "line_cancelled",
        "nothing_unpaid",
    ): (),
    ("one_seat", "monthly", "yearly"): ("plan",),
    ("seats",): ("plan", "seats"),
    ("period_ends", "period_ended", "renews", "ending", "ended", "trial"): ("date",),
    ("next_invoice", "refunded", "line_paid", "line_unpaid", "total_paid"): ("amount",),
    ("invoice", "latest_invoice"): ("number", "date"),
    ("amount",): ("invoice", "amount"),
    ("cancelled",): ("invoice",),
    ("for_period",): ("what", "start", "end"),
    ("part_paid",): ("paid", "owed"),
    ("link",): ("url",),
    ("up", "down"): ("invoice", "amount", "earlier", "date", "because"),
    ("same",): ("invoice", "amount", "number", "date"),
    ("because", "changes"): ("changes",),
    ("plan_changed", "seats_changed"): ("old", "new"),
    ("list",): ("lines",),
    ("list_latest",): ("count", "all", "lines"),
    ("list_recent",): ("count", "lines"),
    ("line",): ("number", "date", "state"),
    ("line_for",): ("state", "what"),
    ("line_part_paid",): ("amount", "owed"),
    ("line_refunded",): ("state", "amount"),
    ("total_unpaid",): ("amount", "numbers"),
    ("list_unpaid",): ("amount", "lines"),
    ("last_payment",): ("amount", "number", "date"),
}
PLACEHOLDERS: Mapping[str, tuple[str, ...]] = {
    "greeting": (),
    "sign_off": (),
    "anything_else": (),
    "holding_refund": (),
    "holding_security": (),
    "holding_outage": (),
    "holding_bug": (),
    "holding_not_helped": (),
    "holding_thanks": (),
    "holding_also": (),
    "feature_noted": (),
    "holding_handover": (),
    "holding_follow_up": (),
    "empty_ticket": (),
    "order_needed": (),
    "order_not_found": (),
    "which_order": ("order_ids",),
    "which_invoice": ("options",),
    "which_amount": ("order_id", "balance"),
    "which_item": ("order_id", "options"),
    "item_option": ("item", "share", "list_price"),
    "which_offer": ("options",),
    "offer_option": _REFUND,
    "proof_needed": _ORDER,
    "quote": _REFUND,
    "quote_capped": _REFUND,
    "quote_items": (*_REFUND, "items", "list_price"),
    "quote_points": ("points_returned", "points_revoked", "points_spent", "points_earned"),
    "confirm_request": ("expires",),
    "grant": _REFUND,
    "grant_partial": _REFUND,
    "refund_rejected": (),
    "request_rejected": (),
    "refund_requested": (*_REFUND, "refund_id"),
    "refund_withdrawn": (),
    "refund_postponed": ("expires",),
    "too_late": _ORDER,
    "nothing_left": _ORDER,
    "not_paid": _ORDER,
    "status_offered": _REFUND,
    "status_awaiting_approval": _ORDER,
    "status_requested": (*_REFUND, "date"),
    "holding_unpaid": (),
    "status_failed": _REFUND,
    "status_paid": (*_REFUND, "date"),
    "status_closed": _ORDER,
    "status_on_order": _REFUND,
    "order_pending": _ORDER,
    "order_paid": _ORDER,
    "order_plan": ("order_id", "plan"),
    "order_shipped": _ORDER,
    "order_delivered": _ORDER,
    "order_cancelled": _ORDER,
    "order_tracking": ("tracking",),
    "order_expected": ("date",),
    "order_delivered_on": ("date",),
    "order_partly_shipped": ("order_id", "sent", "unsent"),
    "invoice_paid": _ORDER,
    "invoice_pending": _ORDER,
    "invoice_cancelled": _ORDER,
    "invoice_window": ("days",),
    "not_refundable": _ORDER,
    **dict.fromkeys((f"refused_{kind}" for kind in get_args(InvoiceKind)), ()),
    **dict.fromkeys(("refused_all_used", "refused_after_a_day", "refused_reply"), ()),
    "quote_double_charge": _REFUND,
    **dict.fromkeys(("sum_yearly", "sum_monthly", "sum_other"), ("paid", "days_used", "days")),
    "sum_earlier": ("earlier",),
    "offer_invoice": ("order_id", "date"),
    "offer_invoice_plan": ("order_id", "date", "plan"),
    "offer_ends": (),
    "procedure_words": ("words",),
    "procedure_confirm": ("expires",),
    **dict.fromkeys(("procedure_agreed", "procedure_done", "procedure_withdrawn", "confirm_link"), ()),
    **dict.fromkeys(("page_open", "page_button", "page_confirmed", "page_with_person"), ()),
    **dict.fromkeys(("page_used", "page_expired", "page_replaced", "page_unknown"), ()),
    **{f"rating_{name}": () for name in ("question", "yes", "no", "comment", "thanks")},
    "offer_ends_seats": ("seats",),
    "greeting_name": ("first_name",),
    "holding_rest": (),
    "holding_subscription": (),
    "holding_closed": ("date", "time"),
    "article_intro": ("title",),
    "article_more": (),
    "article_link": ("url",),
    "article_source": ("title",),
    "which_topic": ("options",),
    "topic_option": ("title",),
    "tell_us_more": (),
    **dict.fromkeys(
        ("clause_limits", "clause_window", "clause_coupons", "clause_points", "clause_proof"), ()
    ),
    **dict.fromkeys(("clause_refund_timing", "clause_account_security", "clause_missing_data"), ()),
    **{f"account_{name}": fields for names, fields in _ACCOUNT.items() for name in names},
}
# A customer can only confirm a sum that the reply states.
_MUST_STATE_AMOUNT = ("quote", "quote_capped", "quote_double_charge", "grant", "grant_partial")


@cache
def built_in_templates(language: str) -> dict[str, str]:
    return {name: text.strip() for name, text in language_file(language, "templates").items()}


def built_in_template(language: str, name: str) -> str:
    return built_in_templates(language).get(name) or built_in_templates("en")[name]


def template_mistakes(located: LocatedYaml, numbers: Mapping[str, str]) -> Iterator[Mistake]:
    for name, text in located.values.items():
        if name not in PLACEHOLDERS:
            yield located.mistake((name,), f"unknown template {name}")
        elif not isinstance(text, str) or not text.strip():
            yield located.mistake((name,), f"{name} must be text; quote it if it starts with {{")
        elif cause := _placeholder_problem(name, text, numbers):
            yield located.mistake((name,), f"{name}: {cause}")


def _placeholder_problem(name: str, text: str, numbers: Mapping[str, str]) -> str | None:
    try:
        used = [
            (field, spec or flag) for _, field, spec, flag in Formatter().parse(text) if field is not None
        ]
    except ValueError:
        return "a brace is not closed; write {{ or }} for a literal one"
    for field, formatting in used:
        if formatting or (field not in PLACEHOLDERS[name] and field not in numbers):
            return (
                f"unknown placeholder {{{field}}}; choose from {', '.join((*PLACEHOLDERS[name], *numbers))}"
            )
    if name in _MUST_STATE_AMOUNT and "amount" not in dict(used):
        return "it must state {amount}"
    return None
