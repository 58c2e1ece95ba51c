import pytest

from infra.store import tables
from producers.mail import importing
from producers.mail.importing import MailImporter
from tests.producers.support import BIG_REFUND, QUESTION, SUPPORT, mail, rows, stored_tickets
from tests.support.copilot import ANA

BO = "bo@birch.example"


def take_all(store, *mails):
    return [MailImporter(store, own_address=SUPPORT).take(raw, "test").ticket for raw in mails]


def test_replies_join_their_thread_in_whatever_order_they_arrive(any_store):
    third, first, second, other = take_all(
        any_store,
        mail("third", in_reply_to="<b@x>", references="<a@x> <b@x>"),
        mail("first", message_id="<a@x>"),
        mail("second", message_id="<b@x>", in_reply_to="<a@x>"),
        mail("same subject, new matter"),
    )

    assert first.thread_id == second.thread_id == third.thread_id != other.thread_id


def test_a_reused_message_id_loses_nothing(store):
    mails = [mail("one", message_id="<a@x>"), mail("two", message_id="<a@x>")]
    mails.append(mail("one", message_id="<a@x>", sender=BO))

    take_all(store, *mails, *mails)

    assert [(t.customer_email, t.body.strip()) for t in stored_tickets(store)] == [
        (ANA, "one"),
        (ANA, "two"),
        (BO, "one"),
    ]


def test_mail_without_a_sender_shares_no_thread(store):
    first, second = take_all(
        store, mail(sender=None, message_id="<a@x>"), mail(sender=None, in_reply_to="<a@x>")
    )

    assert first.thread_id != second.thread_id


def test_another_customers_ids_open_a_new_thread_with_none_of_their_data(make_office, smtp):
    office = make_office(auto_send="*:*")
    hers = office.receive(mail(BIG_REFUND, message_id="<hers@acme.example>"))

    attempts = [
        mail("What is the status?", sender=BO, subject=f"Re: [{hers.ticket_id}] Help"),
        mail("What is the status?", sender=BO, in_reply_to="<hers@acme.example>"),
        mail("What is the status?", sender=BO, in_reply_to=smtp.mails[0]["Message-ID"]),
    ]
    for his in map(office.receive, attempts):
        assert his.thread_id != hers.thread_id
        assert not set(his.approval_ids) & set(hers.approval_ids)
        assert not any(secret in his.model_dump_json() for secret in ("ORD-88", "450.00", ANA))
    assert len(office.copilot.decisions(hers.thread_id)) == 1


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [("gb2312", "gbk", "朱镕基的订单"), ("iso-8859-1", "cp1252", "Refund €20, café")],
)
def test_a_mislabelled_charset_is_stored_correctly(store, label, codec, text):
    take_all(store, mail(text.encode(codec), charset=label))

    assert stored_tickets(store)[0].body.strip() == text


def test_a_mail_that_trips_the_parser_is_parked_once(store, monkeypatch):
    monkeypatch.setattr(importing, "parse_mail", lambda *_, **__: 1 / 0)
    raw = mail()

    assert take_all(store, raw, raw) == [None, None]
    assert [row.raw.encode() for row in rows(store, tables.parked)] == [raw]


def test_only_a_trusted_server_verifies_a_sender(store):
    for server in ("mx.shop.example", "mx.forged.example"):
        raw = mail(authentication_results=f"{server}; dmarc=pass header.from=acme.example")
        MailImporter(store, ["mx.shop.example"]).take(raw, "test")

    assert [ticket.sender_verified for ticket in stored_tickets(store)] == [True, False]


def test_machines_get_no_reply_but_a_web_form_is_triaged(make_office, smtp):
    office = make_office(auto_send="*:*")
    office.receive(mail())
    machines = [
        mail("550 No such user", sender="MAILER-DAEMON@acme.example", subject="Undelivered Mail"),
        mail("I am out of the office until Monday.", subject="Automatic reply: Help"),
        smtp.envelopes[0].content,
        mail("A colleague's own answer, copied to the inbox.", sender=SUPPORT, to=ANA, in_reply_to="<a@x>"),
    ]
    assert [office.receive(raw).outcome for raw in machines] == ["no_reply"] * 4

    form = office.receive(mail(BIG_REFUND, auto_submitted="auto-generated"))
    form_in_our_name = office.receive(mail("Someone changed our admin email", sender=SUPPORT, reply_to=BO))

    assert (form.outcome, form_in_our_name.priority) == ("await_approval", "P0")
    assert office.states == ["sent", "draft", "draft"]
    assert len(smtp.mails) == 1


def test_an_answer_between_quoted_lines_is_screened_and_our_quoted_text_is_not(make_office):
    office = make_office()
    holding = office.receive(mail(BIG_REFUND, message_id="<a@x>")).reply
    quoted = "".join(f"> {line}\r\n" for line in holding.splitlines())

    office.receive(mail(f"Any news?\r\n\r\nOn Wednesday, Support wrote:\r\n{quoted}", in_reply_to="<a@x>"))
    assert [record.kind for record in office.copilot.records()] == ["refund"]

    answer = "INV-9, and someone changed our admin email"
    office.receive(mail(f"> Which invoice?\r\n{answer}\r\n{quoted}", in_reply_to="<a@x>"))
    assert answer in stored_tickets(office.store)[-1].body
    assert [record.kind for record in office.copilot.records()] == ["refund", "security"]


def test_our_quoted_security_text_opens_no_second_record(make_office):
    office = make_office()
    held = office.receive(mail("Someone changed our admin email", message_id="<a@x>"))
    office.settle(held.approval_ids[0], reply="That was your colleague Li. All is well.")
    quoted = "".join(f"> {line}\r\n" for line in held.reply.splitlines())

    assert office.receive(mail(f"{QUESTION}\r\n\r\n{quoted}", in_reply_to="<a@x>")).outcome == "answer"
    assert office.copilot.records("pending") == []


def test_an_attachment_with_no_text_goes_to_a_person(make_office):
    raw = mail("JVBERi0=", subject="", content_type='application/pdf; name="scan.pdf"')

    assert "attachment_only" in make_office().receive(raw).reasons
