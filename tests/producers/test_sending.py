import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from approvals.commands import SendReply
from approvals.review import article_use, replies
from infra.conversations.log import last_delivered, thread_messages
from infra.errors import Refused
from infra.queues import outbox
from infra.queues.names import DELIVERIES, PLAN_REPLY
from infra.store import deliveries, tables
from infra.store.deliveries import ReplyRefused, queue_sending
from producers.checks import check_channels
from producers.mail.importing import MailImporter
from producers.sending.sender import MAX_TRIES
from tests.producers.servers import HOST, PASSWORD, SmtpServer
from tests.producers.support import BIG_REFUND, QUESTION, SUPPORT, mail, rows
from tests.support.copilot import ANA
from tests.support.help_centre import with_articles
from tests.support.replies import act, pause, resume
from tests.support.stores import TAKEOVER


class PowerCut(BaseException):
    pass


def after_each_send(office, then):
    channel = office.deps.channels[0]
    send = channel.send
    channel.send = lambda outgoing: (send(outgoing), then())


def test_a_fresh_install_sends_nothing_until_a_person_does(make_office, smtp, database_url):
    office = make_office(database_url)
    decision = office.receive(mail(reply_to="eve@elsewhere.example", message_id="<a@x>"))
    assert (office.states, smtp.mails) == (["draft"], [])

    office.act("send")

    [sent] = smtp.mails
    assert sent.get_content().replace("\r\n", "\n").strip() == decision.reply.strip()
    assert (smtp.envelopes[0].rcpt_tos, sent["To"], sent["Subject"]) == ([ANA], ANA, "Re: Help")
    assert (sent["In-Reply-To"], sent["Auto-Submitted"]) == ("<a@x>", None)
    with pytest.raises(ReplyRefused, match="has been sent"):
        office.act("send")


def test_auto_send_covers_only_its_intents_and_origins(make_office, smtp):
    office = make_office(auto_send="shipping:policy, *:reviewer")
    office.receive(mail())
    held = office.receive(mail(BIG_REFUND))
    assert office.states == ["sent", "draft"]

    office.settle(held.approval_ids[0], approve=False, reply="We cannot refund this one, sorry.")

    assert office.states == ["sent", "superseded", "sent"]
    assert [sent["Auto-Submitted"] for sent in smtp.mails] == ["auto-replied", None]


@pytest.mark.parametrize(
    ("listed", "percent", "states"),
    [
        ("category=refund:policy, security:holding", 0, ["sent", "sent", "draft"]),
        ("category=refund:policy, security:holding, shipping:policy", 100, ["draft", "sent", "sent"]),
    ],
)
def test_a_category_goes_out_unread_but_for_a_share(make_office, smtp, listed, percent, states):
    office = make_office(auto_send=listed, auto_send_sample_percent=percent)
    for each in (mail("Please refund ORD-12."), mail(TAKEOVER), mail()):
        office.receive(each)
    assert office.states == states
    assert len(smtp.mails) == 2


def test_holding_texts_can_go_out_while_answers_wait(make_office, smtp):
    office = make_office(auto_send="*:holding")
    office.receive(mail())
    office.receive(mail(BIG_REFUND))
    assert office.states == ["draft", "sent"]

    office.settle("APR-1")
    assert office.states == ["draft", "sent", "draft"]


def test_a_reply_threads_onto_the_latest_message(make_office, smtp):
    office = make_office(auto_send="*:*")
    held = office.receive(mail(BIG_REFUND, message_id="<a@x>"))
    ours, long_id = smtp.mails[0]["Message-ID"], f"<{'b' * 120}@x>"
    assert office.receive(mail("Any news?", message_id=long_id, in_reply_to=ours)).thread_id == held.thread_id
    office.receive(mail("Away", subject="Automatic reply: Help", in_reply_to=ours))

    office.settle(held.approval_ids[0], seen=office.copilot.current_facts(held.approval_ids[0]).token)

    assert (
        f"In-Reply-To: {long_id}\r\nReferences: {ours}\r\n {long_id}\r\n".encode()
        in smtp.envelopes[-1].content
    )


def test_a_newer_reply_replaces_a_draft_but_not_a_reviewers_answer(make_office):
    office = make_office()
    held = office.receive(mail("I want to speak to a human", message_id="<a@x>"))
    office.settle(held.approval_ids[0], reply="This is Sam. How can I help?")

    office.receive(mail("Someone changed our admin email", in_reply_to="<a@x>"))
    office.receive(mail("Any news?", in_reply_to="<a@x>"))

    assert office.states == ["superseded", "draft", "superseded", "draft"]
    assert "This is Sam" in office.replies[1].reply


@pytest.mark.parametrize(
    ("next_mail", "grant"),
    [
        ("Someone changed our admin email", "draft"),
        (QUESTION, "draft"),
        ("Cancel my refund request", "superseded"),
    ],
)
def test_a_grant_stays_until_its_refund_moves_on(make_office, next_mail, grant):
    office = make_office()
    office.settle(office.receive(mail(BIG_REFUND, message_id="<a@x>")).approval_ids[0])

    office.receive(mail(next_mail, in_reply_to="<a@x>"))

    assert office.states == ["superseded", grant, "draft"]


def test_a_reply_has_reached_the_customer_only_while_it_is_the_last_one_sent(make_office, smtp, database_url):
    office = make_office(database_url)
    held = office.receive(mail("I want to speak to a human", message_id="<a@x>"))
    first = office.settle(held.approval_ids[0], reply="This is Sam. How can I help?")
    second = office.receive(mail(in_reply_to="<a@x>"))

    def reached():
        with office.store.read() as connection:
            last = last_delivered(thread_messages(connection, held.thread_id))
            return [bool(last) and last.decision_id == each.id for each in (first, second)]

    assert reached() == [False, False]
    office.act("send")
    assert reached() == [False, True]
    office.act("send", -2)
    assert reached() == [True, False]


def test_redelivered_jobs_send_no_second_copy(make_office, smtp, database_url):
    office = make_office(database_url, auto_send="*:*")
    pause(office.store, "sam")
    decision = office.receive(mail())
    resume(office.store)
    with office.store.write() as connection:
        for _ in range(3):
            outbox.add(connection, PLAN_REPLY, str(decision.id), office.copilot.now)
            queue_sending(connection, decision.thread_id, office.copilot.now)

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: office.work(), range(3)))

    assert (len(smtp.mails), office.attempts(), rows(office.store, tables.jobs)) == (1, ["sent"], [])


def test_a_crash_while_sending_goes_to_a_person(make_office, smtp, database_url):
    def power_cut():
        raise PowerCut

    office = make_office(database_url, auto_send="*:*")
    after_each_send(office, power_cut)
    with pytest.raises(PowerCut):
        office.receive(mail())
    assert office.states == ["sending"]

    office.work(after_seconds=60)

    assert (office.states, office.attempts(), len(smtp.mails)) == (["unknown"], ["unknown"], 1)
    office.act("mark-sent")
    assert (office.states, len(smtp.mails)) == (["sent"], 1)


def test_a_worker_that_lost_its_lease_still_records_that_it_sent(make_office, smtp):
    office, meanwhile = make_office(auto_send="*:*"), []
    after_each_send(office, lambda: (office.work(after_seconds=60), meanwhile.extend(office.states)))

    office.receive(mail())

    assert (meanwhile, office.states, len(smtp.mails)) == (["unknown"], ["sent"], 1)


def test_no_answer_after_the_data_is_never_retried_by_itself(make_office, smtp):
    office = make_office(auto_send="*:*")
    smtp.script = [smtp.DROP]
    office.receive(mail())
    office.work(after_seconds=86_400)
    assert (office.states, len(smtp.mails)) == (["unknown"], 1)

    office.act("retry")

    assert office.attempts() == ["unknown", "sent"]
    assert smtp.mails[0]["Message-ID"] == smtp.mails[1]["Message-ID"]


def test_a_passing_refusal_is_retried_and_a_final_one_waits_for_a_person(make_office, smtp):
    office = make_office(auto_send="*:*")
    smtp.script = ["451 Try later", "550 Mailbox full"]
    office.receive(mail())
    assert (office.states, office.attempts()) == (["failed"], ["failed", "failed"])
    assert "550 Mailbox full" in office.replies[0].note

    office.act("retry")

    assert (office.states, len(smtp.mails)) == (["sent"], 1)


def test_a_bounce_brings_the_reply_back_to_a_person_and_a_delay_does_not(make_office, smtp):
    office, states = make_office(auto_send="*:*"), []
    office.receive(mail())

    for action in (b"delayed", b"failed"):
        report = (
            b"--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; x\r\n\r\nAction: %b\r\n"
            b"--b\r\nContent-Type: message/rfc822\r\n\r\n%b--b--" % (action, smtp.envelopes[0].content)
        )
        kind = "multipart/report; report-type=delivery-status; boundary=b"
        office.receive(mail(report, sender="mailer-daemon@acme.example", content_type=kind))
        states += office.states

    assert (states, len(smtp.mails)) == (["sent", "failed"], 1)


def test_a_server_that_stays_down_ends_in_a_visible_failure(make_office):
    with socket.socket() as never_listens:
        never_listens.bind((HOST, 0))
        url = f"smtp+plain://{HOST}:{never_listens.getsockname()[1]}"
        office = make_office(auto_send="*:*", smtp_url=url, mail_from=SUPPORT)
        office.receive(mail())

    assert (office.states, office.attempts()) == (["failed"], ["failed"] * MAX_TRIES)
    assert "Cannot reach" in office.replies[0].note


def test_a_pause_holds_what_is_queued(make_office, smtp):
    office = make_office()
    office.receive(mail())
    office.receive(mail(sender="bo@birch.example"))
    act(office.store, "RPL-1", "send", "sam")

    pause(office.store, "sam")
    office.act("send")
    assert (office.states, smtp.mails) == (["queued", "queued"], [])
    assert not office.copilot.consumer.work(DELIVERIES)

    office.act("discard")
    resume(office.store)
    office.work()
    assert (office.states, [sent["To"] for sent in smtp.mails]) == (["sent", "discarded"], [ANA])


def test_a_cap_ends_a_loop_with_an_autoresponder(make_office, smtp):
    office = make_office(auto_send="*:*", auto_send_daily_cap=3)
    office.receive(mail())
    for answered in range(20):
        if answered == len(smtp.mails):
            break
        # No header and no threading give it away.
        office.receive(mail(f"Case {answered} is open. What are your account details?"))

    assert office.states == ["sent"] * 3 + ["draft"]
    assert "3 automatic replies" in office.replies[-1].note
    office.receive(mail(sender="bo@birch.example"))
    office.copilot.now += timedelta(hours=25)
    office.receive(mail())
    assert office.states[-2:] == ["sent", "sent"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("=?utf-8?q?Hi=0D=0ABcc:_eve@elsewhere.example?=", "Hi Bcc: eve@elsewhere.example"),
        ("=?utf-8?q?=3D=3Futf-8=3Fq=3Fa=3D0Ab=3F=3D?=", "=?utf-8?q?a=0Ab?="),
        ("=SUM(A1) {{ticket.id}} <!channel> 退款", "=SUM(A1) {{ticket.id}} <!channel> 退款"),
        ("x" * 1900, "x" * 1900),
    ],
    ids=["line break", "encoded twice", "markup", "long"],
)
def test_a_subject_stays_text_in_its_header(make_office, smtp, written, read):
    make_office(auto_send="*:*").receive(mail(subject=written))

    [sent] = smtp.mails
    assert (sent["Subject"], sent["Bcc"], smtp.envelopes[0].rcpt_tos) == (f"Re: {read}", None, [ANA])


def test_what_cannot_be_sent_fails_with_the_reason(make_office, smtp, configure):
    office = make_office(auto_send="*:*")
    office.receive(mail(sender=None))
    office.act("send")
    office.receive(mail(sender="ana@[acme]"))
    unconnected = make_office(smtp_url=None)
    unconnected.receive(mail())
    unconnected.act("send")

    assert [(reply.state, reply.note) for reply in (*office.replies, *unconnected.replies)] == [
        ("failed", "The message has no customer's address to reply to."),
        ("failed", "The sender's address is not one that mail can be sent to."),
        ("failed", "The worker has no settings for mail; see docs/mail.md."),
    ]


def test_jobs_of_an_erased_thread_end_quietly(make_office, smtp):
    office = make_office(auto_send="*:*")
    MailImporter(office.store).take(mail(), "test")
    office.copilot.drain()
    with office.store.write() as connection:
        queue_sending(connection, "gone", office.copilot.now)
        for table in (tables.decisions, tables.tickets, tables.threads):
            connection.execute(table.delete())

    office.work()

    assert (rows(office.store, tables.jobs), smtp.mails) == ([], [])


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize(
    ("server", "settings", "problem"),
    [
        ({}, {"smtp_token_file": "token", "smtp_password": None}, None),
        ({"implicit_tls": True}, {}, None),
        ({}, {"smtp_password": "wröng"}, "refused the sign-in"),
        ({}, {"mail_ca_file": None}, "is not trusted"),
        ({"name": "other.example"}, {}, "is not trusted"),
        ({"authority": None}, {}, "STARTTLS"),
    ],
)
def test_smtp_signs_in_only_over_verified_tls(authority, configure, tmp_path, server, settings, problem):
    (tmp_path / "token").write_text(PASSWORD)
    with SmtpServer(**{"authority": authority, **server}) as running:
        configure(smtp_url=running.url, smtp_user="a", smtp_password=PASSWORD, mail_from=SUPPORT)
        configure(**{"mail_ca_file": authority.file, **settings})
        [(name, found)] = check_channels()

    assert (name, running.mails) == ("SMTP", [])
    assert found is None if problem is None else problem in found


def test_a_stopped_articles_replies_wait_until_a_person_has_read_them(make_office, smtp):
    office = make_office(auto_send="*:*")
    store = with_articles(office.copilot).store
    pause(store, "sam")
    office.receive(mail("How do I connect Slack?"))

    assert article_use.stop(store, "slack", "sam", "Wrong menu") == ["RPL-1"]
    resume(store)
    with pytest.raises(Refused, match="stopped by sam: Wrong menu"):
        office.copilot.run(SendReply("RPL-1"))
    with store.read() as connection:
        [draft] = deliveries.list_replies(connection, ["draft"])
        assert "Wrong menu" in replies.warnings(connection, draft, store.now())[0]
        assert article_use.told(connection, "slack") == []

    office.act("send")
    with store.read() as connection:
        assert [each.customer_email for each in article_use.told(connection, "slack")] == [ANA]
