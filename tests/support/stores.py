"""A store with something of everything in it, and ways to look at all of it."""

import io
from contextlib import closing
from email.message import EmailMessage

from sqlalchemy import MetaData, insert, select
from typer.testing import CliRunner

from approvals.commands import AddNote
from approvals.review.assignment import visit
from infra.arrival import Arrival
from infra.backup.backup import write_backup
from infra.queues.names import DELIVERIES
from infra.store import Store
from infra.store.article_tables import lessons, proposed_answers
from infra.store.columns import metadata
from infra.store.conversation_tables import past_answers, past_tickets
from infra.store.outcome_tables import ratings
from infra.store.tables import decisions
from support_copilot.cli import app
from tests.support.replies import act

BY_MAIL = Arrival(channel="mail")
QUESTION = "How long does delivery take?"
TAKEOVER = "Someone signed in to my account from another country and it was not me."


def command(*arguments, status=0, input=None, **settings):
    env = {f"SUPPORT_COPILOT_{name.upper()}": str(value) for name, value in settings.items()}
    result = CliRunner().invoke(app, list(map(str, arguments)), input=input, env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def url_of(copilot):
    return copilot.store.engine.url.render_as_string(hide_password=False)


def plan_replies(copilot):
    while copilot.consumer.work(DELIVERIES):
        pass


def refund(copilot, order_id, **options):
    """Ask for a small refund and confirm it. Returns the thread's id."""
    thread = copilot.send(f"Please refund {order_id}.", **options).thread_id
    options.pop("ticket_id", None)
    if "arrival" in options:
        # A yes counts only once the offer has gone out.
        plan_replies(copilot)
        act(copilot.store, f"RPL-{everything(copilot.store)['deliveries'][-1].id}", "mark-sent", "sam")
    assert copilot.send("Yes", **{**options, "thread": thread}).refund.state == "requested"
    return thread


def add_reviewers_work(copilot, thread, words):
    """A note, a visit, a lesson, a proposed answer, a rating and what an import of the past leaves."""
    copilot.run(AddNote(thread, words))
    about = {"ticket_id": thread, "thread_id": thread, "question": words, "language": "en"}
    by = {"reviewer": "sam", "created_at": copilot.now}
    with copilot.store.write() as connection:
        visit(connection, "sam", thread, copilot.now)
        connection.execute(insert(lessons).values(**about, **by, is_example=True, confidence=0.25))
        connection.execute(insert(proposed_answers).values(**about, **by, text=words))
        exported = {"ticket_id": words, "digest": "0", "asked_at": copilot.now}
        connection.execute(insert(past_tickets).values(thread_id=thread, **exported))
        studied = {"question": words, "reply": words, "language": "en", "was_proposed": False}
        connection.execute(insert(past_answers).values(thread_id=thread, **studied))
        first = connection.scalar(select(decisions.c.id).where(decisions.c.thread_id == thread))
        rated = {"helped": True, "comment": words, "rated_at": copilot.now}
        connection.execute(insert(ratings).values(decision_id=first, thread_id=thread, **rated))


def mail_with(files, *, sender="Ana <ana@acme.example>", subject="See this", kind="image/png"):
    """`files` has each one's content by its name."""
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Message-ID"] = sender, subject, f"<{len(files)}@mail.example>"
    mail.set_content(QUESTION)
    for name, content in files.items():
        mail.add_attachment(content, *kind.split("/"), filename=name)
    return mail.as_bytes()


def everything(store):
    with store.read() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }


def columns_with(store, text):
    """Asks the database for its tables, so that one added later is searched too."""
    reflected = MetaData()
    with store.read() as connection:
        reflected.reflect(connection)
        return {
            f"{name}.{column}"
            for name, table in reflected.tables.items()
            for row in connection.execute(select(table)).mappings()
            for column, value in row.items()
            if text in str(value).lower()
        }


def backup_of(store):
    output = io.BytesIO()
    write_backup(store, output)
    return output.getvalue()


def unmigrated(url):
    return closing(Store(url))
