"""The name beside a sender's address is kept, greets them, and goes with their other data."""

import pytest

from infra.contracts import Ticket
from producers.intake.accepting import submit
from producers.intake.files import read_tickets
from producers.mail.importing import MailImporter
from tests.producers.support import QUESTION, SUPPORT, mail, stored_tickets
from tests.support.copilot import ANA

FORM = "no-reply@forms.example"


def take(store, raw):
    return MailImporter(store, own_address=SUPPORT, trusted_forwarders=[FORM]).take(raw, "test").ticket


@pytest.mark.parametrize(
    ("headers", "name"),
    [
        ({"sender": f'"Ruiz, Ana" <{ANA}>'}, "Ruiz, Ana"),
        ({"sender": f"=?utf-8?q?Ana_Mu=C3=B1oz?= <{ANA}>"}, "Ana Muñoz"),
        ({"sender": f"Ana\u202e {'x' * 900} <{ANA}>"}, f"Ana {'x' * 195}"),
        ({"sender": ANA}, None),
        ({"sender": f"Penny Forms <{FORM}>", "reply_to": ANA}, None),
        ({"sender": f"Penny Forms <{FORM}>", "reply_to": f"Ana Ruiz <{ANA}>"}, "Ana Ruiz"),
    ],
)
def test_a_mail_keeps_the_name_beside_the_customers_own_address(store, headers, name):
    take(store, mail(**headers))
    assert stored_tickets(store)[0].arrival.sender_name == name


def test_a_gateways_name_changes_neither_id_nor_fingerprint(store):
    named, bare = (Ticket(customer_email=sender, body=QUESTION) for sender in (f"Ana Ruiz <{ANA}>", ANA))
    assert [submit(store, ticket).repeat for ticket in (named, bare)] == [False, True]
    assert [each.arrival.sender_name for each in stored_tickets(store)] == ["Ana Ruiz"]


def test_a_file_gives_the_name_beside_the_address_or_in_a_column(store, tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text(f"Email,Requester Name,Body\nAna Ruiz <{ANA}>,,One\nbo@birch.example,Bo Lind,Two\n")
    for row in read_tickets(path):
        submit(store, row.ticket)
    assert [each.arrival.sender_name for each in stored_tickets(store)] == ["Ana Ruiz", "Bo Lind"]


@pytest.mark.parametrize(
    ("name", "ending", "greeting"),
    [
        ("Ruiz, Ana", "", "Hello Ana,"),
        ("Ruiz, Ana", "\n\nThanks,\nPriya Raman", "Hello Priya,"),
        ("Ruiz, Ana", "\n\nRegards,\nDr Okafor", "Hello,"),
        ("Accounts Payable", "", "Hello,"),
    ],
)
def test_an_unsigned_mail_is_greeted_by_its_from_line(make_copilot, name, ending, greeting):
    copilot = make_copilot()
    ticket = take(copilot.store, mail(QUESTION + ending, sender=f'"{name}" <{ANA}>'))
    copilot.drain()
    assert copilot.decisions(ticket.thread_id)[0].reply.startswith(greeting)
