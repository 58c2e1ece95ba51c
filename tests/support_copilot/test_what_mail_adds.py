"""Mail with footers, banners, signatures and quote headers, through `triage` as a user runs it."""

import json
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.utils import parseaddr
from pathlib import Path

from tests.support.cli import json_lines
from tests.support.copilot import order, policy_with
from tests.support.stores import command

MAIL = Path(__file__).parent / "mail"
PRICES = {"Desk lamp": "64.00", "Keyboard": "41.00", "Mouse pad": "15.00"}
# The mail, the order that it is about, and the reason and the words that it must get.
CASES = [
    ("foreign-quote-header-1", "ORD-3128", "refund_quoted", "USD 120.00"),
    ("foreign-quote-header-2", None, "refund_withdrawn", "won't go ahead"),
    ("legal-footer", "ORD-3170", "order_status", "Hello Tess"),
    ("gateway-banner", "ORD-3177", "order_status", "ORD-3177"),
    ("figure-in-footer", "ORD-3184", "refund_quoted", "USD 120.00"),
    ("forwarded-receipt", "ORD-3191", "refund_quoted", "USD 41.00"),
    ("yes-with-signature-1", "ORD-3198", "refund_quoted", "USD 120.00"),
    ("yes-with-signature-2", None, "refund_requested", "refund USD 120.00"),
    ("thanks-or-reaction-1", "ORD-3205", "order_status", "ORD-3205"),
    ("thanks-or-reaction-2", None, "thanks", ""),
    ("machine-mail", None, "bulk_mail", ""),
    *((f"odd-bounce-{number}", None, "bounce", "") for number in (1, 2, 3)),
]


def order_of(name, order_id):
    sender = parseaddr(message_from_bytes((MAIL / f"{name}.eml").read_bytes())["From"])[1]
    items = [{"name": item, "price": price} for item, price in PRICES.items()]
    placed = datetime.now(UTC) - timedelta(days=8)
    return order(order_id, "120.00", email=sender, items=items, placed_at=placed).model_dump(mode="json")


def test_only_the_customers_own_words_decide(reader):
    Path("orders.json").write_text(json.dumps([order_of(name, id) for name, id, _, _ in CASES if id]))
    files = [MAIL / f"{name}.eml" for name, *_ in CASES]
    settings = {"mail_from": "support@shop.example", "mail_authserv_ids": "mx.shop.example"}
    events = json_lines(command("triage", *files, "--orders", "orders.json", "--events", **settings).stdout)

    for event, (name, _, reason, words) in zip(events, CASES, strict=True):
        decision = event["data"]["decision"]
        assert (event["data"]["reasons"], decision["requires_approval"]) == ([reason], False), name
        assert words in decision["reply"] if words else not decision["reply"], name


def test_mail_that_is_passed_on_or_exported_finds_its_customer(reader):
    owners = {
        "ORD-3149": "ravi.holm",
        "ORD-3156": "cora.wynn",
        "ORD-3163": "emil.sato",
        "ORD-3219": "finn.osei",
    }
    placed = datetime.now(UTC) - timedelta(days=8)
    orders = [
        order(id, "120.00", email=f"{name}@fern.example", placed_at=placed) for id, name in owners.items()
    ]
    Path("orders.json").write_text(json.dumps([each.model_dump(mode="json") for each in orders]))
    expected = {
        "own-address.eml": ["account_security", "customer_unknown"],
        "contact-form.eml": ["refund_quoted"],
        "group-address.eml": ["customer_unknown"],
        "colleague-forward.eml": ["refund_quoted"],
        "html-in-export.csv": ["refund_quoted"],
    }
    trusted = "no-reply@forms.example, kim@shop.example"
    settings = {"mail_from": "support@shop.example", "mail_trusted_forwarders": trusted}
    files = [MAIL / name for name in expected]
    events = json_lines(command("triage", *files, "--orders", "orders.json", "--events", **settings).stdout)

    decided = [event["data"]["reasons"] for event in events if event["type"] == "ticket.decided"]
    assert decided == [*expected.values()]


def test_the_floor_passes_over_what_the_policy_folder_lists(make_copilot):
    banner = "Somebody hacked a supplier last month, so think twice."
    body = f"{banner}\n\nWhere is my order ORD-12?"
    listing = policy_with(pages={"boilerplate.txt": banner})

    assert make_copilot(order()).send(body).reasons != ["order_status"]
    assert make_copilot(order(), policy=listing).send(body).reasons == ["order_status"]
