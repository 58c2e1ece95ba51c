"""A decision reads only the recent part of a long thread, and loses nothing that it needs of the rest."""

import pytest

from infra.conversations.log import RECENT, Message, add_message, bearing_on_ticket, last_delivered
from tests.support.copilot import NOW, order

OLD = "Someone hacked our account and changed the owner's password."


@pytest.fixture
def copilot(make_copilot):
    return make_copilot(order(total="45.00"))


def write(copilot, text, author, count=1, delivered_at=NOW):
    message = Message(thread_id="T-1", author=author, text=text, written_at=NOW, delivered_at=delivered_at)
    with copilot.store.write() as connection:
        for _ in range(count):
            add_message(connection, message)


def test_an_old_offer_and_the_last_delivered_message_are_still_read(copilot):
    first = copilot.send("Please refund ORD-12.")
    write(copilot, "One moment.", "staff", 3 * RECENT)
    write(copilot, "Which account is it?", "staff")
    write(copilot, "A note.", "staff", 3 * RECENT, delivered_at=None)

    with copilot.store.read() as connection:
        log = bearing_on_ticket(connection, "T-1", first.ticket_id)
    assert len(log) == RECENT + 3
    assert [each.text for each in log if each.offers] == [first.reply]
    assert last_delivered(log).text == "Which account is it?"


def test_a_quote_of_an_old_message_is_known_for_one(copilot):
    def quoting(text):
        return copilot.send(f"How do I add seats?\n\nOn Monday, Ana wrote:\n> {text}", thread="T-1")

    copilot.send("How do I add seats?")
    write(copilot, OLD, "customer")
    write(copilot, "Never mind.", "customer", 2 * RECENT)

    assert quoting(OLD).priority == "P2"
    assert quoting("A stranger broke into our account and stole our data.").priority == "P0"


def test_a_record_that_opens_late_is_bound_to_every_ticket(copilot):
    sent = [copilot.send("Thanks!", thread="T-1").ticket_id for _ in range(RECENT + 2)]
    sent.append(copilot.send("I want to talk to a person.", thread="T-1").ticket_id)

    assert copilot.records()[0].opening_facts["tickets"] == sent
