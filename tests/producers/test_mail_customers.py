"""Mail that a form, a group or a colleague passes on, and mail from our own address."""

import pytest

from infra.settings import SettingsInvalid
from producers.mail.customers import OurSide, find_customer
from producers.mail.parsing import parse_mail
from producers.mail.settings import MailSettings
from tests.producers.support import SUPPORT, mail, stored_tickets
from tests.support.copilot import ANA

FORM, GROUP, KIM = "no-reply@forms.example", "help@shop.example", "kim@shop.example"
TRUSTED = [FORM, "wordpress@site.example", "hello@builder.example", "@shop.example"]
ASK = "Please refund order ORD-12."
ON_GROUP = {"list_id": "<help.shop.example>", "list_unsubscribe": "<mailto:u@x>", "precedence": "list"}
GMAIL = f"---------- Forwarded message ---------\nFrom: Ana <{ANA}>\nSubject: Refund\nTo: <{KIM}>\n\n{ASK}"
OUTLOOK = f"Von: Ana [mailto:{ANA}]\nGesendet: Montag, 6. Juli 2026 09:12\nAn: Kim\nBetreff: Refund\n\n{ASK}"
APPLE = f"Début du message réexpédié :\n\n> De : Ana <{ANA}>\n> Objet : Refund\n> À : {KIM}\n>\n> {ASK}"
ATTACHED = f"From: {ANA}\r\nTo: {KIM}\r\n\r\n{ASK}"
PASSED_ON = {
    "form": mail(f"Name: Ana\nEmail: {ANA}\nMessage: {ASK}", sender=FORM, reply_to=ANA),
    "form without Reply-To": mail(f"Your email address\n{ANA}\n\n{ASK}", sender=FORM),
    "form through a mailing service": mail(
        ASK, sender=FORM, reply_to=ANA, list_unsubscribe="<https://x.example>", precedence="bulk"
    ),
    "website": mail(ASK, sender="wordpress@site.example", reply_to=f"Ana <{ANA}>"),
    "site builder": mail(f"E-Mail: {ANA}\n\n{ASK}", sender="hello@builder.example", reply_to=ANA),
    "form that looks like a person": mail(ASK, sender="hello@builder.example", reply_to=ANA),
    "form in our name": mail(ASK, sender=SUPPORT, reply_to=ANA),
    "group": mail(ASK, sender=f"'Ana' via Help <{GROUP}>", reply_to=ANA, x_original_sender=ANA, **ON_GROUP),
    "group that takes replies": mail(ASK, sender=GROUP, reply_to=GROUP, x_original_sender=ANA, **ON_GROUP),
    "Gmail forward": mail(f"This came to me.\n\n{GMAIL}", sender=KIM, subject="Fwd: Refund"),
    "Outlook forward": mail(f"FYI\n\nEmail: {KIM}\nPhone: 1\n\n{OUTLOOK}", sender=KIM, subject="WG: Refund"),
    "Apple forward": mail(APPLE, sender=KIM, subject="One for you"),
    "attached forward": mail(ATTACHED, sender=KIM, content_type="message/rfc822"),
    "forwarded twice": mail(
        f"From: lee@shop.example\nTo: {KIM}\n\n{GMAIL}", sender=KIM, subject="Fw: Fwd: x"
    ),
}


def customer(raw, trusted=(), own_address=SUPPORT):
    parsed = parse_mail(raw, trusted_authserv_ids=["mx"])
    found = find_customer(parsed, OurSide(own_address, trusted), has_orders=lambda address: address == ANA)
    return found.address, found.known_by


@pytest.mark.parametrize("kind", PASSED_ON)
def test_only_a_trusted_forwarder_names_the_customer(kind):
    assert customer(PASSED_ON[kind], TRUSTED) == (ANA, "trusted_forwarder")
    assert customer(PASSED_ON[kind]) == (ANA, "nothing")
    assert parse_mail(PASSED_ON[kind]).machine is None


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (mail(reply_to="eve@evil.example"), (ANA, "from")),
        (mail(GMAIL.replace(ANA, "bo@birch.example"), subject="Fwd: Refund"), (ANA, "from")),
        (mail(x_original_sender=ANA, reply_to=GROUP, **ON_GROUP), (ANA, "from")),
        (mail("Email: me@home.example", reply_to="me@home.example"), (ANA, "from")),
        (mail(sender="bo@birch.example", reply_to="bo@home.example"), ("bo@birch.example", "from")),
        (mail(f"Adding support.\n\nOn Monday, Ana <{ANA}> wrote:\n> {ASK}", sender=KIM), (KIM, "nothing")),
        (mail(sender=KIM), (KIM, "from")),
        (mail(f"Yes\n\nFrom: {SUPPORT}\nTo: {KIM}\n\nShall we?", sender=KIM), (KIM, "from")),
        (mail(sender="noreplyn@acme.example"), ("noreplyn@acme.example", "from")),
        (mail("From: Ana\nSent: Monday\n\nHelp", sender=KIM, subject="FW: Help"), (KIM, "nothing")),
        (mail(sender="DoNotReply@bank.example"), (None, "nothing")),
        (mail(sender=FORM, reply_to=f"{ANA}, bo@birch.example"), (None, "nothing")),
        (mail(sender=FORM, reply_to="no_reply@acme.example"), (None, "nothing")),
        (mail(sender=FORM, reply_to=ANA, authentication_results="mx; dmarc=fail"), (ANA, "nothing")),
        (mail(f"Done.\n\n{GMAIL}", sender=KIM, to=ANA, cc=SUPPORT), (ANA, "nothing")),
    ],
)
def test_who_is_answered_when_nobody_is_safely_named(raw, expected):
    assert customer(raw, TRUSTED) == expected


def test_sharing_a_public_provider_makes_nobody_a_colleague():
    raw = mail(GMAIL, sender="bo@gmail.com", subject="Fwd: Refund")
    assert customer(raw, own_address="shop@gmail.com") == ("bo@gmail.com", "from")


def test_an_unlisted_forwarder_sees_no_order_and_causes_no_mail(make_office, smtp):
    office = make_office(auto_send="*:*")
    for kind in ("form", "group", "Gmail forward"):
        decision = office.receive(PASSED_ON[kind])
        assert "customer_unknown" in decision.reasons
        assert (decision.outcome, decision.refund) == ("hand_over", None)
        assert "order:" not in decision.model_dump_json()
    assert (office.states, smtp.mails) == (["draft"] * 3, [])

    office.act("send")
    assert smtp.envelopes[0].rcpt_tos == [ANA]


@pytest.mark.parametrize("kind", ["form", "group", "Gmail forward"])
def test_a_trusted_forwarders_customer_is_answered_and_confirms_from_their_own_address(
    make_office, smtp, kind
):
    office = make_office(auto_send="*:*", mail_trusted_forwarders=",".join(TRUSTED), mail_authserv_ids="mx")
    passed = "mx; dmarc=pass"
    quote = office.receive(f"Authentication-Results: {passed}\r\n".encode() + PASSED_ON[kind])

    assert (quote.reasons, smtp.envelopes[0].rcpt_tos) == (["refund_quoted"], [ANA])
    assert not stored_tickets(office.store)[0].sender_verified
    yes = mail("Yes", in_reply_to=smtp.mails[0]["Message-ID"], authentication_results=passed)
    assert office.receive(yes).reasons == ["refund_requested"]


@pytest.mark.parametrize("trusted", ["", FORM])
def test_a_yes_on_the_word_of_reply_to_moves_no_money(make_office, smtp, trusted):
    office = make_office(auto_send="*:*", mail_trusted_forwarders=trusted, mail_authserv_ids="mx")
    office.receive(mail(ASK, message_id="<a@x>"))
    yes = mail("Yes", sender=FORM, reply_to=ANA, in_reply_to="<a@x>", authentication_results="mx; dmarc=pass")

    decision = office.receive(yes)
    assert decision.approval_ids
    assert "refund_requested" not in decision.reasons


def test_a_colleagues_note_is_kept_and_screened_but_is_not_the_customers(make_office):
    office = make_office(mail_trusted_forwarders=KIM)
    note = "Someone has hacked her account and changed the password."
    decision = office.receive(mail(f"{note}\n\n{GMAIL}", sender=KIM, subject="Fwd: Refund"))

    [ticket] = stored_tickets(office.store)
    assert (ticket.subject, decision.priority) == ("Refund", "P0")
    assert ticket.body.startswith(f"{ASK}\n\n> {note}")


def test_a_report_from_our_own_address_is_seen_and_our_reply_is_known_by_its_ids(make_office, smtp):
    office = make_office(auto_send="*:*")
    report = "Somebody else is in my account and I am locked out."
    for body in (report, f"Found this in spam.\n\n{GMAIL.replace(ASK, report)}"):
        decision = office.receive(mail(body, sender=SUPPORT))
        assert (decision.priority, "account_security" in decision.reasons) == ("P0", True)
    assert smtp.mails == []

    office.receive(mail(report))
    ours = smtp.envelopes[0].content
    renamed = ours.replace(b"Message-ID: <copilot.", b"Message-ID: <relay.").replace(b"support@", b"help@")
    assert [office.receive(raw).reasons for raw in (ours, renamed)] == [["own_mail"]] * 2
    assert office.receive(mail(report, message_id="<copilot.abc@shop.example>")).priority == "P0"


def test_a_mistyped_forwarder_is_refused(configure):
    configure(mail_trusted_forwarders="shop.example")
    with pytest.raises(SettingsInvalid, match="MAIL_TRUSTED_FORWARDERS: must list addresses"):
        MailSettings.load()
