import csv
import io
import json
import zipfile
from datetime import UTC, datetime

import openpyxl
import pytest

from infra.tabular import records
from infra.tabular.rows import BadRow, UnreadableFile
from producers.intake.files import TicketRow, read_tickets

HEADER = ["ticket_id", "customer_email", "subject", "body", "received_at"]
ROWS = [
    ["T-1", "ana@acme.example", "Café", 'The 27" screen; it’s €20.\nThanks, Ana', "2026-07-08T09:31:00Z"],
    ["T-2", "bo@birch.example", "Größe", "", "2026-07-21T10:00:00Z"],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="tickets.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_tickets(path, **options))

    return read


def outline(rows):
    return [(row.line, row.ticket.ticket_id if isinstance(row, TicketRow) else "bad") for row in rows]


SAVED_FORMS = {
    "clean": table([HEADER, *ROWS]),
    "semicolons": "sep=;\r\n" + table([HEADER, *ROWS], delimiter=";"),
    "utf-16 tabs": table([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "utf-16 without a mark": table([HEADER, *ROWS]).encode("utf-16-le"),
    "bom": table([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "windows": table([HEADER, *ROWS]).encode("cp1252"),
    "mac": table([HEADER, *ROWS]).replace("\r\n", "\r").encode("mac_roman"),
    "title and blanks": table([["Description", "July"], [], HEADER, [""] * 5, ROWS[0], [], HEADER, ROWS[1]]),
    "synonyms": table([["ID", "From", " TITLE ", "Description", "Created At (UTC)"], *ROWS]),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "array": json.dumps(OBJECTS, indent=2),
    "wrapped": json.dumps({"count": 2, "tickets": OBJECTS}),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_saved_form_gives_the_same_tickets(read, form):
    tickets = [row.ticket.model_dump(mode="json", include=set(HEADER)) for row in read(SAVED_FORMS[form])]
    assert tickets == OBJECTS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("请退款", "gbk"),
        ("Здравствуйте, верните деньги за мой заказ, пожалуйста", "cp1251"),
        ("注文した商品がまだ届いていません。返金をお願いします。", "cp932"),
        ("주문한 상품이 아직 도착하지 않았습니다. 환불해 주세요.", "cp949"),
        ("It’s broken, please refund €40", "cp1252"),
        ("Não recebi a devolução", "cp1252"),
    ],
)
def test_older_encodings_are_recognised(read, text, encoding):
    assert read(f"id;body\nT-1;{text}\n".encode(encoding))[0].ticket.body == text


def test_a_workbook_reads_like_its_csv(read):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("Inbox")
    when = datetime.fromisoformat("2026-07-08T09:31")
    for row in (["Inbox"], [], ["ID", "Message", "Date", "Due", "Score"], [7, "=1+1", when, when, 0.5]):
        sheet.append(row)
    data = io.BytesIO()
    book.save(data)

    [row] = read(data.getvalue(), "tickets.xlsx")

    assert (row.line, row.ticket.ticket_id, row.ticket.body) == (4, "7", "=1+1")
    assert row.ticket.received_at == when.replace(tzinfo=UTC)
    assert json.dumps(row.ticket.metadata) == '{"Due": "2026-07-08T09:31:00", "Score": 0.5}'


def test_a_workbook_with_an_impossible_row_number_is_refused(read):
    book, sound, damaged = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["body"])
    book.active.append(["Hi"])
    book.save(sound)
    with zipfile.ZipFile(sound) as old, zipfile.ZipFile(damaged, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<row r="2"', b'<row r="99999999"'))

    with pytest.raises(UnreadableFile, match="a row past 1,048,576"):
        read(damaged.getvalue(), "tickets.xlsx")


def test_unknown_keys_become_metadata_that_json_can_hold(read):
    [row] = read('{"Message": "Hi", "customer": "Acme", "n": [1.5, NaN, 1e999], "metadata": {"a": 1}}')
    assert row.ticket.customer_email is None
    assert row.ticket.metadata == {"a": 1, "customer": "Acme", "n": [1.5, None, "1E+999"]}


def test_a_bad_row_names_its_real_line_and_spares_the_rest(read):
    rows = read('id,email,body\nT-1,a@b.example,"one\ntwo"\n\nT-2,nobody,Hi\nT-3,,Hi, you\nT-4\nT-5,,Hi\n')
    assert outline(rows) == [(2, "T-1"), (5, "bad"), (6, "bad"), (7, "bad"), (8, "T-5")]
    assert str(rows[1]).endswith("tickets.csv:5: customer_email: not an email address")
    assert rows[2].raw == "T-3,,Hi, you"


@pytest.mark.parametrize(
    "bad",
    ['{"body": "cut', "[1]", "text", '{"subject": "x"}', '{"body": "a", "body": "b"}', "[" * 5000],
    ids=lambda bad: bad[:20],
)
@pytest.mark.parametrize("position", [0, 1])
def test_a_bad_json_line_spares_the_rest(read, bad, position):
    lines = ['{"id": 1, "body": ""}', '{"id": 2, "body": "a\u2028b"}']
    lines.insert(position, bad)
    expected = ["1", "2"]
    expected.insert(position, "bad")
    assert outline(read("\n".join(lines), "tickets.jsonl")) == list(enumerate(expected, start=1))


def test_json_arrays_have_real_line_numbers_and_say_where_reading_stopped(read):
    rows = read('[\n {"id": 1,\n  "body": ""},\n {"id": 2},\n {"id": 3, "body": "cu', "tickets.json")
    assert outline(rows) == [(2, "1"), (4, "bad"), (5, "bad")]
    assert "nothing from here on was read" in rows[2].cause


@pytest.mark.parametrize("last", ["Bye", '"Bye, now"'])
def test_an_unclosed_quote_costs_one_row(read, last):
    rows = read(f'id,body\nT-1,"Hello\nT-2,Hi\nT-3,{last}\n')
    assert outline(rows) == [(2, "bad"), (3, "T-2"), (4, "T-3")]


@pytest.mark.parametrize(
    "text",
    [
        'id,body\nT-1,"Hello\nT-2,Hi\nT-3,My screen is 27"\n',
        'body,email\n"Hello,a@b.example\nHi,c@d.example\nMine is 27",e@f.example\n',
        'id,email,body\nfirst,a@b.example,"Hello\nsecond,,Hi\nthird,,Mine is 27"\n',
        'id,subject,body\nT-1,"Hello,Text\nT-2,Hi,Text\nT-3,Screen,Mine is 27"\n',
    ],
)
def test_two_stray_quotes_never_swallow_rows_silently(read, text):
    [row] = read(text)
    assert isinstance(row, BadRow)
    assert row.line == 2


def test_prose_with_commas_and_line_breaks_is_one_ticket(read):
    body = "Hello, team\nORD-88, the hub, broke\nThanks, Ana"
    assert [row.ticket.body for row in read(table([["id", "body"], ["T-1", body]]))] == [body]


def test_a_single_column_keeps_its_commas_and_its_empty_ticket(read):
    assert [row.ticket.body for row in read('Message\nHi, you; there\n\n""\n')] == ["Hi, you; there", ""]


def test_a_customers_text_is_never_taken_for_the_header(read):
    rows = read(table([["id", "body"], ["T-1", "See:\nid,email,subject,body\nx"], ["T-2", "Hi"]]))
    assert outline(rows) == [(2, "T-1"), (5, "T-2")]


def test_two_candidates_for_the_body_are_not_guessed_between(read):
    doubtful, clear = read("Description,Message\nBilling,I was hacked\n,I was hacked\n")
    assert "both 'Description' and 'Message'" in doubtful.cause
    assert clear.ticket.body == "I was hacked"


def test_a_long_ticket_is_whole_or_refused(read):
    fits, too_long = read(f"body\n{'a' * 200_000}\n{'a' * 200_001}\n")
    assert len(fits.ticket.body) == 200_000
    assert "200000" in too_long.cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("id,notes\n1,Hi\n", "no header row names 'body'"),
        ("body,body\na,b\n", "two columns"),
        ('{\n "body": "Hi"\n "id": 1\n}', ":3: not valid JSON"),
        (b"PK\x03\x04broken", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        ("id,body\n" + 'x","y\n' * 5000, "too many stray quotes"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_an_unreadable_file_names_the_cause(read, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_missing_and_oversized_files_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(UnreadableFile, match="No such file"):
        list(read_tickets(tmp_path / "gone.csv"))
    monkeypatch.setattr(records, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(UnreadableFile, match="larger than 1 MB"):
        read("body\n" + "a" * 2**20)


@pytest.mark.parametrize(
    ("exported", "text"),
    [
        (
            '<p style="color:#333333">Refund ORD-12.</p><p>Thanks,<br>Finn</p>',
            "Refund ORD-12.\n\nThanks,\nFinn",
        ),
        ("<style>p{margin:500px}</style>\n<DIV dir=ltr>R&amp;D&nbsp;plan</DIV>", "R&D plan"),
        ("Hello,<br />Refund <b>ORD-12</b>.<br />Finn", "Hello,\nRefund ORD-12.\nFinn"),
        ("It&#39;s &pound;40, see ?a=1&copy=2", "It's £40, see ?a=1&copy=2"),
        ("The <br> tag shows, says Ana <ana@acme.example>", None),
        ('This embed fails:\n<div id="w"><p>a</p><p>b</p></div>', None),
        ('<div id="w"></div><script src="w.js"></script>', None),
    ],
)
def test_an_html_body_is_read_as_its_text_and_pasted_markup_stays(tmp_path, exported, text):
    path = tmp_path / "export.csv"
    path.write_text('Description\n"' + exported.replace('"', '""') + '"\n')
    assert [row.ticket.body for row in read_tickets(path)] == [text or exported]
