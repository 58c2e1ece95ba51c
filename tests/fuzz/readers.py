"""Each reader of outside files, with sound samples to damage. A reader may refuse, but only with a cause."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import EmailMessage
from functools import cache, partial
from pathlib import Path

import openpyxl

from infra.tabular.rows import BadRow, UnreadableFile
from producers.intake.files import TicketRow, read_tickets
from producers.mail.mailbox_files import read_mail_file
from producers.mail.parsing import UnreadableMail, parse_mail
from worker.billing.files import SkippedRow, read_orders
from worker.knowledge.sources.contents import read_source
from worker.knowledge.sources.folder import read_folder

_ORDER = (
    '{"id": 1, "email": "a@b.example", "status": "paid", "currency": "USD", "total": 10.5,'
    ' "date": "2026-07-08",'
    ' "items": [{"name": "Hub", "price": "9.50", "qty": 1}], "coupon": {"amount": 1}, "points": 5}'
)
_TICKET_FILES = [
    'id,from,body,date,x\nT-1,a@b.example,"Hi,\nyou",21/07/2026 2:05 PM +02:00,1\nT-2,,é,46224,\n',
    '{"id": 1, "body": "Hi", "n": [1.5, {}]}\n{"body": "", "date": "Jul 4, 2026"}\n',
    '{"count": 1, "tickets": [\n{"body": "Hi", "sender_verified": true}\n]}',
]
_ORDER_FILES = [
    f"[{_ORDER},\n{_ORDER}]",
    "order;email;status;total (€);refunded;date\nA;a@b.example;paid;1.200,50 €;0;21.07.26\n",
    "Name,Email,Financial Status,Currency,Total,Created at,Lineitem name,Lineitem price\n"
    "#1,a@b.example,paid,USD,5.00,2026-07-08 09:50:26 +0200,Hub,4.00\n#1,,,,,,Cable,1.00\n",
    "id,Created (UTC),Amount,Currency,Status,Customer Email\nch_1,2026-07-10,5.00,usd,Paid,a@b.example\n",
]
_MARKDOWN = """---
title: Add seats
url: https://help.example/seats
lang: en
draft: false
date: 2026-07-08
---
import Note from './note'

# Add seats {#seats}

Open **Billing** &amp; pick [a plan](../plans.md "Plans") or <https://help.example>. ![Seats](s.png)

:::tip Careful
Seats are billed <Note kind="a">at once</Note>.
:::

> [!NOTE]
> 座位按月计费。

## Steps
1. Sign in.
   - As `admin`.
2. Save.

| Plan | Seats |
|---|---:|
| Team | 10 |

```sh
seats add 3
```
"""
_PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Add seats | Help</title>
<link rel="canonical" href="https://help.example/seats"></head><body><nav><a href="/">Home</a></nav>
<main><article><h1 id="top">Add seats</h1><p>Open <b>Billing</b> &amp; pick
<a href="//help.example:80/p">a plan</a>.
Seats are billed at once, for the rest of the month.</p>
<h2>Steps</h2><ol start="2"><li>Sign in.<ul><li>As admin.</li></ul></li></ol>
<table><tr><th colspan="2">Plan</th></tr><tr><td rowspan="2">Team</td><td>10</td></tr></table>
<details><summary>Why?</summary><pre>seats add 3</pre></details>
</article></main><footer>Acme</footer></body></html>"""
_TEXT = "ADD SEATS\n\nOpen Billing.\n\nSteps\n-----\n1. Sign in.\n2. Save.\n"


@dataclass(frozen=True)
class Reader:
    samples: Callable[[], list[tuple[str, bytes]]]
    """File names and contents."""
    read: Callable[[Path], int]
    """Returns how many records were good. Whatever it raises is a finding."""


def _read_table(read, path):
    try:
        rows = list(read(path))
    except UnreadableFile:
        return 0
    good = [row for row in rows if not isinstance(row, BadRow | SkippedRow)]
    for row in rows:
        if isinstance(row, BadRow):
            assert row.line > 0
            assert (row.cause + row.raw).encode()
    for row in good:
        assert json.loads((row.ticket if isinstance(row, TicketRow) else row).model_dump_json())
    return len(good)


def _read_workbook(path):
    return _read_table(read_tickets, path) + _read_table(read_orders, path)


def _read_mbox(path):
    try:
        messages = list(read_mail_file(path))
    except UnreadableFile:
        return 0
    good = 0
    for _, raw in messages:
        try:
            mail = parse_mail(raw, trusted_authserv_ids=["mx.example"])
        except UnreadableMail:
            continue
        good += 1
        f"{mail.sender}{mail.subject}{mail.body}{mail.message_id}".encode()  # no lone surrogate
    return good


def _read_articles(path):
    articles = read_source(read_folder(path.parent)).articles
    for article in articles:
        text = f"{article.title}{article.url}{article.language}"
        text += "".join(section.text for section in article.sections)
        assert "\0" not in text
        text.encode()
    return len(articles)


@cache
def _workbooks():
    book, data = openpyxl.Workbook(), io.BytesIO()
    when = datetime(2026, 7, 8, 9, 31, tzinfo=UTC).replace(tzinfo=None)
    book.active.append(["ID", "Email", "Message", "Date", "Status", "Currency", "Total", "Note"])
    book.active.append([7, "a@b.example", "Hi_x000D_\nyou", when, "paid", "USD", 10.5, "=1+1"])
    book.active.append([8, "b@b.example", "退款", when.date(), "paid", "USD", 3, when.time()])
    book.active["A2"].number_format = "0000"
    book.create_sheet("Hidden").sheet_state = "hidden"
    book.save(data)
    return [("book.xlsx", data.getvalue())]


@cache
def _mailboxes():
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë <zoe@acme.example>", "Rückerstattung 退款"
    mail["Message-ID"], mail["References"] = "<2@acme.example>", "<0@acme.example> <1@acme.example>"
    mail["Authentication-Results"] = "mx.example; dmarc=pass header.from=acme.example"
    mail.set_content("Grüße\n>From here on\n", charset="iso-8859-1", cte="quoted-printable")
    mail.add_alternative("<p>Grüße<blockquote>Earlier</blockquote></p>", subtype="html", cte="base64")
    mail.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="Beleg ü.pdf")
    for number, part in enumerate(part for part in mail.walk() if part.is_multipart()):
        part.set_boundary(f"part-{number}")
    others = sorted((Path(__file__).parents[1] / "support_copilot" / "mail").glob("*.eml"))
    separator = b"From zoe@acme.example Wed Jul  8 09:31:00 2026\n"
    return [
        ("inbox.mbox", separator + mail.as_bytes() + b"\n" + separator + other.read_bytes())
        for other in others
    ]


def _named(name, *texts):
    return [(name, text.encode()) for text in texts]


READERS = {
    "xlsx": Reader(_workbooks, _read_workbook),
    "mbox": Reader(_mailboxes, _read_mbox),
    "articles": Reader(
        lambda: [*_named("a.md", _MARKDOWN), *_named("a.html", _PAGE), *_named("a.txt", _TEXT)],
        _read_articles,
    ),
    "tickets": Reader(lambda: _named("tickets", *_TICKET_FILES), partial(_read_table, read_tickets)),
    "orders": Reader(lambda: _named("orders", *_ORDER_FILES), partial(_read_table, read_orders)),
}
