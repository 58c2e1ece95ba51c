"""Bounces, auto-replies, reactions and newsletters, and the requests that look like them."""

import pytest

from producers.mail.parsing import parse_mail
from tests.producers.support import SUPPORT, mail
from tests.support.copilot import ANA

ROBOT, NULL = "no-reply@relay.example", {"return_path": "<>"}
REPLY = {"in_reply_to": "<a@x>"}
UNSUBSCRIBE = {"list_unsubscribe": "<https://x.example/u>"}


def parts(kind, *each, **headers):
    body = "".join(f"--b\r\n{part}\r\n" for part in each) + "--b--"
    return mail(body, content_type=f"multipart/{kind}; boundary=b", **headers)


STATUS = "Content-Type: message/delivery-status\r\n\r\nAction: failed"
THUMB = 'Content-Type: text/vnd.google.email-reaction+json\r\n\r\n{"emoji": "👍", "version": 1}'
MACHINES = {
    "bounce": [
        mail('{"kind":"Bounce","recipient":"lee@gone.example","status":"5.1.1"}', sender=ROBOT),
        mail("Konto gesperrt. Der Server meldete: 554 5.7.1 blocked", sender=ROBOT, subject="Fehler"),
        mail("宛先の受信箱に空きがありません。\n\n  <hana@keitai.example>", sender=ROBOT, **NULL),
        mail("Ящик переполнен:\nivan@gone.example", sender="postmaster@mx.example", **NULL),
        mail("Your post was discarded.", sender="users-owner@lists.example", precedence="bulk"),
        mail(f"Échec.\n\nReceived: by mx\nFrom: {SUPPORT}\nSubject: Re: Hacked?", sender=ROBOT, **NULL),
        mail(sender="MDaemon@mx.example"),
        mail(sender=None, x_failed_recipients=ANA),
        parts("mixed", "\r\nSorry", STATUS, sender="gateway@mx.example"),
        parts("report; report-type=feedback-report", "\r\nA complaint", sender="abuse@isp.example"),
    ],
    "auto_reply": [
        mail("Sono fuori sede fino al 3 agosto.", subject="Fuori sede", auto_submitted="auto-replied"),
        mail("Olen lomalla.", subject="Automaattinen vastaus: Re: Help", auto_submitted="auto-generated"),
        mail("휴가 중입니다.", subject="부재중: Re: Help", precedence="bulk"),
        mail("Jag är på semester.", auto_submitted="auto-generated", **REPLY, **NULL),
        mail("Nur Mitglieder dürfen schreiben.", sender="liste-bounces@lists.example", precedence="bulk"),
        mail("Không gửi được thư.", sender=ROBOT, **NULL),
        parts("alternative", "\r\n👍 Ana hat reagiert", THUMB, **REPLY),
        mail("Ik ben afwezig.", subject="Automatisch antwoord: Hulp", auto_submitted="auto-generated"),
        mail("De férias.", reply_to="desk@agency.example", auto_submitted="auto-replied", **REPLY),
        mail("받는 사람: min@kr.example", sender="system@mx.example", **NULL),
        mail("Ihre Nachricht wartet auf Freigabe.", sender="dev-request@club.example", list_id="<dev>"),
        mail(
            "Bounce, 5.1.1, smtp; 550 refused", sender="alerts@esp.example", auto_submitted="auto-generated"
        ),
        mail("👍", content_disposition="reaction", **REPLY),
    ],
    "bulk_mail": [
        mail("Nos offres d'hiver", sender="news@boxes.example", precedence="bulk", **UNSUBSCRIBE),
        mail(sender="a@boxes.example", reply_to="r-9@esp.example", precedence="bulk", **UNSUBSCRIBE),
        mail("What is new?", sender="noreply@e.boxes.example", reply_to="hi@boxes.example", **UNSUBSCRIBE),
        mail(f"Digest\nEmail: {SUPPORT}", sender="a@boxes.example", list_id="<a.boxes>", **UNSUBSCRIBE),
    ],
    None: [
        mail("Your server says 550 5.1.1 user unknown", sender=ROBOT, reply_to=ANA, **NULL),
        mail(f"Email: {ANA}\nMessage: my mail bounces with 550 5.1.1", sender=ROBOT),
        mail("Why do your invoices bounce with 550 5.7.1?", sender="postmaster@acme.example"),
        mail("We paid 550 dollars for version 5.1.1", sender="store-owner@acme.example"),
        mail("The message was not delivered: 550 5.1.1", subject="Undelivered parcel"),
        mail("It is still broken.", subject="[Acme] Re: Help", auto_submitted="auto-generated", **REPLY),
        mail("Stop it.", subject="Automatic renewal: cancel", auto_submitted="auto-generated"),
        mail("Where is my order?", **UNSUBSCRIBE),
        mail(list_id="<a>", list_post="<mailto:help@shop.example>", precedence="list", **UNSUBSCRIBE),
        mail(f"Send a new lamp.\n\nAna\n{ANA}", sender=ROBOT),
        mail(f"Where is my lamp?\n{ANA}", sender=ROBOT, **NULL),
        mail("Call me on 555 0100", sender=ROBOT, subject="New enquiry"),
        parts("mixed", "\r\nAnd please cancel", "Content-Disposition: reaction\r\n\r\n👍"),
        parts("mixed", "\r\nSee this", f"Content-Type: message/rfc822\r\n\r\n{STATUS}"),
    ],
}


@pytest.mark.parametrize(
    ("kind", "number"), [(kind, number) for kind, mails in MACHINES.items() for number in range(len(mails))]
)
def test_a_machine_is_known_by_structure_in_any_language(kind, number):
    assert parse_mail(MACHINES[kind][number]).machine == kind


def test_a_reaction_confirms_nothing_and_a_report_in_machine_mail_still_counts(make_office, smtp):
    office = make_office(auto_send="*:*")
    office.receive(mail("Please refund ORD-12.", message_id="<a@x>"))

    assert office.receive(parts("alternative", "\r\n👍", THUMB, **REPLY)).outcome == "no_reply"
    assert office.receive(MACHINES["bulk_mail"][0]).reasons == ["bulk_mail"]
    report = mail("Someone changed our admin email", sender=ROBOT, precedence="bulk", **UNSUBSCRIBE)
    assert office.receive(report).priority == "P0"
    assert len(smtp.mails) == 1
