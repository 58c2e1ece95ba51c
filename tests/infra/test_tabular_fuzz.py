import json
import os
import random

import pytest

from infra.tabular.rows import BadRow, UnreadableFile
from producers.intake.files import TicketRow, read_tickets
from worker.billing.files import read_orders

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "200"))
ORDER = (
    '{"id": 1, "email": "a@b.example", "status": "paid", "currency": "USD", "total": 10.5,'
    ' "date": "2026-07-08",'
    ' "items": [{"name": "Hub", "price": "9.50", "qty": 1}], "coupon": {"amount": 1}, "points": 5}'
)
SEEDS = [
    (
        read_tickets,
        'id,from,body,date,x\nT-1,a@b.example,"Hi,\nyou",21/07/2026 2:05 PM +02:00,1\nT-2,,é,46224,\n',
    ),
    (read_tickets, '{"id": 1, "body": "Hi", "n": [1.5, {}]}\n{"body": "", "date": "Jul 4, 2026"}\n'),
    (read_tickets, '{"count": 1, "tickets": [\n{"body": "Hi", "sender_verified": true}\n]}'),
    (read_orders, f"[{ORDER},\n{ORDER}]"),
    (read_orders, "order;email;status;total (€);refunded;date\nA;a@b.example;paid;1.200,50 €;0;21.07.26\n"),
    (
        read_orders,
        "Name,Email,Financial Status,Currency,Total,Created at,Lineitem name,Lineitem price\n"
        "#1,a@b.example,paid,USD,5.00,2026-07-08 09:50:26 +0200,Hub,4.00\n#1,,,,,,Cable,1.00\n",
    ),
    (
        read_orders,
        "id,Created (UTC),Amount,Currency,Status,Customer Email\nch_1,2026-07-10,5.00,usd,Paid,a@b.example\n",
    ),
]
PIECES = [bytes([byte]) for byte in b'",;\t\n\r{}[]:.-09 \x00\xff\x81\\']
PIECES += [
    b"\\ud800",
    b"1e9999999999999999999",
    b"9" * 30,
    b"null",
    b"[[]]",
    b"NaN",
    "²٣".encode(),
    b"\xff\xfe",
]


def mutate(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        piece = chance.choice([chance.choice(PIECES), b"", data[other : other + chance.randrange(30)]])
        data = data[:at] + piece + data[at + chance.choice([0, 0, 1, 4]) :]
    return data


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_a_damaged_file_gives_storable_rows_or_a_cause(tmp_path, seed):
    reader, text = SEEDS[seed]
    chance = random.Random(seed)
    path = tmp_path / "damaged"
    good = 0
    for _ in range(ROUNDS):
        path.write_bytes(mutate(text.encode(), chance))
        try:
            rows = list(reader(path))
        except UnreadableFile:
            continue
        for row in rows:
            if isinstance(row, BadRow):
                assert row.line > 0
                assert (row.cause + row.raw).encode()
            else:
                good += 1
                model = row.ticket if isinstance(row, TicketRow) else row
                assert json.loads(model.model_dump_json())
    assert good
