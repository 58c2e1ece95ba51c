import pytest

from worker.text.mail.sender_names import first_name_of


@pytest.mark.parametrize(
    ("name", "address", "first"),
    [
        ("Ana Ruiz", "ana@fern.example", "Ana"),
        ("Ruiz, Ana", "aruiz@fern.example", "Ana"),
        ("Ruiz García, Ana M.", "u4471@fern.example", "Ana"),
        ("RUIZ Ana", "ar@fern.example", "Ana"),
        ("ANA RUIZ", "ana.ruiz@fern.example", "Ana"),
        ("ana ruiz", "anaruiz88@mail.example", "Ana"),
        ("Ana", "ana@fern.example", "Ana"),
        ("Ana Ruiz", "ana@anaruiz.example", "Ana"),
        ("Dr. Ana Ruiz, PhD", "ruiz@fern.example", "Ana"),
        ("Ana Ruiz (Fern Ltd)", "ana@fern.example", "Ana"),
        ("Ana Ruiz | Accounts", "ana@fern.example", "Ana"),
        ("Jean-Luc O'Neill", "jl@fern.example", "Jean-Luc"),
        ("Zoë van der Berg", "zoe@fern.example", "Zoë"),
        ("Will Fleming", "will@fern.example", "Will"),
    ],
)
def test_a_persons_name_gives_their_first_name(name, address, first):
    assert first_name_of(name, address) == first


@pytest.mark.parametrize(
    ("name", "address"),
    [
        (None, "ana@fern.example"),
        ("Accounts Payable", "ap@fern.example"),
        ("Acme Ltd", "acme@mail.example"),
        ("Acme, Inc.", "ana@fern.example"),
        ("Acme", "acme@acme.example"),
        ("IT Helpdesk", "it@fern.example"),
        ("ana@fern.example", "ana@fern.example"),
        ("Contact Form", "ana@fern.example"),
        ("WordPress", "wordpress@fern.example"),
        ("Blue Harbor", "kim@blueharbor.example"),
        ("Blue Harbor", "info@bh.example"),
        ("Sunrise Bakery", "sunrisebakery@mail.example"),
        ("Dr Okafor", "okafor@fern.example"),
        ("J. Smith", "j.smith@fern.example"),
        ("JP Smith", "jp@fern.example"),
        ("Smith", "j@fern.example"),
        ("王伟", "wang@fern.example"),
        ("<b>Ana</b> Ruiz", "ana@fern.example"),
        ("evil.example Ruiz", "ruiz@fern.example"),
    ],
)
def test_anything_else_gives_none(name, address):
    assert first_name_of(name, address) is None
