import base64
import os
import random

import pytest

from infra.tabular.rows import UnreadableFile
from producers.mail import mime
from producers.mail.mailbox_files import read_mail_file
from producers.mail.parsing import UnreadableMail, parse_mail

ANA = "ana@acme.example"
FROM = f"From: Ana <{ANA}>"
HTML = "Content-Type: text/html"


def part(*headers, body="Hello"):
    return "\r\n".join([*headers, "", ""]).encode() + (body.encode() if isinstance(body, str) else body)


def multipart(kind, *parts, headers=(FROM,), boundary="b"):
    mark = f"\r\n--{boundary}".encode()
    body = b"".join(mark + b"\r\n" + each for each in parts) + mark + b"--\r\n"
    return part(*headers, f"Content-Type: multipart/{kind}; boundary={boundary}", body=body)


def test_headers_are_read_and_reply_to_is_not_the_sender():
    mail = parse_mail(
        part(
            'From: "Ana, of Acme" <Ana@Acme.example>',
            "Reply-To: eve@evil.example",
            "To: Help: help@us.example, Bo <bo@us.example>;",
            "Subject: =?utf-8?q?Refund=0D=0ABcc:_x?=\r\n please",
            "Message-ID: <3@acme.example>",
            "In-Reply-To: <2@us.example> (your mail)",
            "References: <1@acme.example>\r\n\t<2@us.example>",
            "Date: Wed, 08 Jul 2026 11:31:12 +0200",
        )
    )
    assert (mail.sender, mail.recipients) == (ANA, ("help@us.example", "bo@us.example"))
    assert mail.subject == "Refund Bcc: x please"
    assert (mail.message_id, mail.in_reply_to) == ("<3@acme.example>", "<2@us.example>")
    assert mail.references == ("<1@acme.example>", "<2@us.example>")
    assert mail.date.isoformat() == "2026-07-08T09:31:12+00:00"
    assert (mail.machine, mail.auto_header, mail.sender_verified) == (None, False, False)


@pytest.mark.parametrize("name", [f'"<{ANA}>"', ANA, f"(<{ANA}>)", "=?utf-8?q?=3Cana=40acme.example=3E?="])
def test_a_display_name_cannot_pose_as_the_sender(name):
    assert parse_mail(part(f"From: {name} <eve@evil.example>")).sender == "eve@evil.example"


def test_a_missing_message_id_is_derived_from_the_bytes():
    raw = part(FROM)
    assert parse_mail(raw).message_id == parse_mail(raw.replace(b"\r\n", b"\n")).message_id
    assert parse_mail(raw).message_id != parse_mail(raw + b"!").message_id


PASS = "Authentication-Results: mx.us.example; dmarc=pass (p=reject; x) header.from=acme.example"
RESULTS = "Authentication-Results: mx.us.example; "


@pytest.mark.parametrize(
    ("headers", "verified"),
    [
        ([PASS], True),
        ([RESULTS + "dkim=fail header.d=x.example;\r\n dkim=pass header.i=@acme.example"], True),
        ([RESULTS + "dkim=pass header.d=me.example"], False),
        ([RESULTS + "dkim=pass header.d=acme.example; dmarc=fail"], False),
        ([RESULTS + "spf=pass smtp.mailfrom=acme.example"], False),
        ([RESULTS + "dmarc=pass header.from=evil.example"], False),
        ([RESULTS + 'spf=pass (a; dmarc=pass ) smtp.mailfrom="a\\"; dmarc=pass "@evil.example'], False),
        ([RESULTS + "none", PASS], False),
        (["Authentication-Results: other.example; none", PASS], False),
        ([PASS.replace("us.example", "us.example.evil.example")], False),
        ([PASS, "From: eve@evil.example"], False),
    ],
)
def test_only_our_own_servers_topmost_verdict_verifies_a_sender(headers, verified):
    raw = part(FROM, *headers)
    assert parse_mail(raw, trusted_authserv_ids=["MX.us.example"]).sender_verified is verified
    assert not parse_mail(raw).sender_verified


MICROSOFT = "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=acme.example; dkim=none header.d=none;dmarc="


@pytest.mark.parametrize(
    ("listed", "results", "verified"),
    [
        ("mx.microsoft.com", MICROSOFT + "pass action=none header.from=acme.example;compauth=pass", True),
        ("mx.microsoft.com", f"mx.microsoft.com 1; {MICROSOFT}pass header.from=acme.example", True),
        ("mx.microsoft.com", "dkim=pass (signature was verified) header.d=acme.example;dmarc=none", True),
        ("mx.microsoft.com", MICROSOFT + "fail action=none header.from=acme.example;compauth=pass", False),
        ("mx.microsoft.com", MICROSOFT + "pass action=none header.from=evil.example", False),
        ("mx.us.example", MICROSOFT + "pass action=none header.from=acme.example", False),
        ("mxa.mailgun.org", "mxb.mailgun.org; dmarc=pass header.from=acme.example", True),
        ("mxb.mailgun.org", "mxa.mailgun.org; dmarc=pass header.from=acme.example", True),
        ("mx.us.example", "mxa.mailgun.org; dmarc=pass header.from=acme.example", False),
    ],
)
def test_microsoft_and_both_of_mailguns_servers_verify_once_listed(listed, results, verified):
    raw = part(f"Authentication-Results: {results}", FROM)
    assert parse_mail(raw, trusted_authserv_ids=[listed]).sender_verified is verified


def test_several_from_addresses_are_never_verified():
    raw = part(PASS, f"{FROM}, bo@acme.example")
    assert not parse_mail(raw, trusted_authserv_ids=["mx.us.example"]).sender_verified


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("gb2312", "gbk", "谢谢"),
        ("iso-8859-1", "cp1252", "Refund €20"),
        ("us-ascii", "utf-8", "Größe 镕"),
        ("iso-2022-kr", "iso2022_kr", "환불"),
        ("ks_c_5601-1987", "cp949", "똠"),
        ("shift_jis", "cp932", "①"),
        ("iso-2022-jp", "iso2022_jp", "返金"),
        ("base64", "utf-8", "no such charset é"),
    ],
)
def test_narrow_and_unknown_charset_labels_read_correctly_in_bodies_and_subjects(label, encoding, text):
    data = text.encode(encoding)
    rest = part(FROM, f"Content-Type: text/plain; charset={label}", body=data)
    for subject in (data, b"=?%b?B?%b?=" % (label.encode(), base64.b64encode(data))):
        mail = parse_mail(b"Subject: " + subject + b"\r\n" + rest)
        assert (mail.subject, mail.body) == (text, text)


def test_bytes_that_do_not_fit_their_label_are_marked_and_never_guessed():
    raw = part(FROM, "Content-Type: text/plain; charset=utf-8", body="Refund £40".encode("cp1252"))
    assert parse_mail(raw).body == "Refund \ufffd40"


def test_a_character_split_between_encoded_words_is_whole():
    assert parse_mail(part("Subject: Re: =?utf-8?q?=E9=95?=\r\n =?UTF-8?q?=95?= x")).subject == "Re: 镕 x"


def test_an_answer_between_quoted_lines_is_kept():
    text = "> Which invoice?\nINV-9, and someone changed our admin email\n> Regards\n-- \nAna"
    assert parse_mail(part(FROM, body=text)).body == text


def test_flowed_lines_are_joined_within_their_quote_depth():
    raw = part(FROM, "Content-Type: text/plain; format=flowed", body="> Which \r\n> one? \r\nNot \r\nmine")
    assert parse_mail(raw).body == "> Which one?\nNot mine"


def test_base64_in_joined_pieces_is_read_to_its_end():
    assert (
        parse_mail(part(FROM, "Content-Transfer-Encoding: Base64 ", body="SGk=\r\nIHlvdQ")).body == "Hi you"
    )


def test_html_blockquotes_become_quoted_lines():
    html = (
        "<head><title>x</title><style>p{}</style></head><div>Re<b>fund</b>&nbsp;&euro;5<br>now</div>"
        "<blockquote>Which?<blockquote>Help</blockquote></blockquote><table><tr><td>INV<td>9</table></html>P.S."
    )
    assert parse_mail(part(FROM, HTML, body=html)).body == "Refund €5\nnow\n> Which?\n> > Help\nINV 9\nP.S."


def test_long_html_is_whole():
    assert parse_mail(part(FROM, HTML, body="<p>退款 &euro;5" * 5000)).body.count("退款 €5") == 5000


@pytest.mark.parametrize("tag", ["<div>", "<blockquote>", "<table><tr><td>"])
def test_deep_html_loses_no_text(tag):
    assert parse_mail(part(FROM, HTML, body=tag * 600 + "I was hacked")).body.endswith("I was hacked")


@pytest.mark.parametrize(
    ("plain", "body"),
    [
        (" \r\n", "I was hacked today"),
        ("Please view this mail in an HTML-capable client.", "I was hacked today"),
        ("I was *hacked* today", "I was *hacked* today"),
        ("Nothing to see here", "Nothing to see here\n\nI was hacked today"),
    ],
)
def test_a_stand_in_text_part_does_not_hide_the_html(plain, body):
    raw = multipart("alternative", part(body=plain), part(HTML, body="<p>I was <b>hacked</b> today"))
    assert parse_mail(raw).body == body


@pytest.mark.parametrize("encoded", [False, True])
def test_a_forwarded_mail_is_quoted_text(encoded):
    inner = part("From: bo@birch.example", "Subject: Alert", body="New sign-in")
    headers = ["Content-Type: message/rfc822", *["Content-Transfer-Encoding: base64"] * encoded]
    forward = part(*headers, body=base64.b64encode(inner) if encoded else inner)
    mail = parse_mail(multipart("mixed", part(body="See below"), forward))
    assert mail.sender == ANA
    assert mail.body.startswith("See below\n\n> ")
    assert mail.body.endswith("> From: bo@birch.example\n> Subject: Alert\n> \n> New sign-in")


def test_attachments_are_named_and_the_text_around_them_is_kept():
    mail = parse_mail(
        multipart(
            "mixed",
            part(body="Before"),
            part("Content-Type: image/png"),
            part("Content-Disposition: attachment; filename*=utf-8''%E5%8F%91%E7%A5%A8%0A.txt"),
            part('Content-Type: application/pdf; name="Größe.pdf"'),
            part(body="After"),
        )
    )
    assert (mail.body, mail.attachments) == (
        "Before\n\nAfter",
        ("unnamed image/png", "发票 .txt", "Größe.pdf"),
    )


@pytest.mark.parametrize(
    ("size", "disposition", "attachments"),
    [(3000, "inline", ()), (90_000, "inline", ("a.png",)), (3000, "attachment", ("a.png",))],
)
def test_a_logo_is_no_attachment_but_a_screenshot_is(size, disposition, attachments):
    body = (
        '--b\nContent-Type: text/html\n\n<p>Thanks!</p><img src="cid:a">\n'
        "--b\nContent-Type: image/png\nContent-ID: <a>\n"
        f'Content-Disposition: {disposition}; filename="a.png"\n'
        f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(bytes(size)).decode()}--b--"
    )
    assert (
        parse_mail(part(FROM, "Content-Type: multipart/related; boundary=b", body=body)).attachments
        == attachments
    )


def test_a_multipart_that_lost_its_boundary_keeps_its_text():
    assert parse_mail(part(FROM, "Content-Type: multipart/mixed; boundary=x")).body == "Hello"


@pytest.mark.parametrize(
    ("headers", "machine", "auto_header"),
    [
        (["From: Mail Delivery System <MAILER-DAEMON@mx.example>"], "bounce", False),
        (["From: postmaster@mx.example", "Subject: Undeliverable: Hi"], "bounce", False),
        ([FROM, "Content-Type: multipart/report; report-type=delivery-status"], "bounce", False),
        ([FROM, "Subject: Automatic reply: Your refund"], "auto_reply", False),
        ([FROM, "Subject: Re: Your refund", "Auto-Submitted: auto-replied"], "auto_reply", True),
        ([FROM, "Subject: Out of office", "Auto-Submitted: auto-generated"], "auto_reply", True),
        ([FROM, "Subject: Contact form", "Auto-Submitted: auto-generated", "Return-Path: <>"], None, True),
        ([FROM, "Subject: Contact form", "Auto-Submitted: auto-replied"], None, True),
        ([FROM, "Subject: Out of office, but please refund", "Auto-Submitted: no"], None, False),
        ([FROM, "Subject: Re: Automatic reply: Hi"], None, False),
        ([FROM, "Subject: Undelivered parcel"], None, False),
        (["From: postmaster@acme.example", "Subject: Our invoice"], None, False),
    ],
)
def test_only_certain_machine_mail_is_marked(headers, machine, auto_header):
    mail = parse_mail(part(*headers))
    assert (mail.machine, mail.auto_header) == (machine, auto_header)


def nested(depth):
    raw = part()
    for level in range(depth):
        raw = multipart("mixed", raw, boundary=f"b{level}x")
    return raw


def test_a_mail_at_the_limits_is_whole():
    assert parse_mail(nested(mime.MAX_DEPTH)).body == "Hello"
    assert parse_mail(multipart("mixed", *[part()] * (mime.MAX_PARTS - 1))).body.count("Hello") == 499
    assert len(parse_mail(part(FROM, body="a" * 300_000)).body) == 300_000


REFUSALS = {
    "empty": lambda: b"\r\n",
    "no mail headers": lambda: b"%PDF-1.7",
    "larger than 50 MB": lambda: bytes(mime.MAX_MAIL_BYTES + 1),
    "1,000,000 lines": lambda: part(FROM, body="\n" * mime.MAX_LINES),
    "text is larger": lambda: part(FROM, body="a" * (mime.MAX_TEXT_BYTES + 1)),
    "headers are larger": lambda: part("Subject: " + "a" * mime.MAX_HEADER_BYTES),
    "Content-Type header is longer": lambda: part(FROM, 'Content-Type: a/b; c="' + ";" * 5000),
    "20 deep": lambda: nested(mime.MAX_DEPTH + 1),
    "nested more than": lambda: part(FROM, "Content-Type: message/rfc822", body="") * 3000,
    "HTML is nested": lambda: part(FROM, HTML, body="<b>" * 5000),
    "500 MIME parts": lambda: multipart("mixed", *[part()] * mime.MAX_PARTS),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnreadableMail, match=cause):
        parse_mail(REFUSALS[cause]())


def test_an_mbox_gives_each_message_with_its_line(tmp_path):
    path = tmp_path / "inbox"
    separator = b"From ana@acme.example Wed Jul  8 09:31:12 2026\n"
    path.write_bytes(
        separator + b"Subject: 1\n\n>From us\n\nFrom now on\n\n" + separator + b"Subject: 2\n\nHi"
    )
    assert list(read_mail_file(path)) == [
        (1, b"Subject: 1\n\nFrom us\n\nFrom now on\n"),
        (8, b"Subject: 2\n\nHi"),
    ]


def test_an_mbox_with_old_mac_line_ends_keeps_its_message(tmp_path):
    path = tmp_path / "inbox"
    path.write_bytes(b"From ana@acme.example Wed Jul  8 09:31:12 2026\rSubject: 1\r\rHi")
    assert [parse_mail(raw).body for _, raw in read_mail_file(path)] == ["Hi"]


def test_an_eml_file_is_one_message_whatever_its_body_holds(tmp_path):
    path = tmp_path / "one.eml"
    with pytest.raises(UnreadableFile, match="No such file"):
        list(read_mail_file(path))
    path.write_bytes(raw := part(FROM, body="\r\nFrom bo@birch.example Wed Jul  8 09:31:12 2026\r\n"))
    assert list(read_mail_file(path)) == [(1, raw)]


def test_a_damaged_mail_gives_storable_text_or_a_cause():
    seed = multipart(
        "mixed",
        part("Content-Type: text/plain; charset=utf-7; format=flowed", body="> a \r\nb +2AA-"),
        part(HTML, "Content-Transfer-Encoding: quoted-printable", body="<pre>=E9&#xd800;<blockquote>x"),
        part(
            "Content-Type: message/rfc822", body=part(FROM, "Content-Transfer-Encoding: base64", body="SGk=")
        ),
        part("Content-Disposition: attachment; filename*0*=gbk''%E9; filename*1=x"),
        headers=[
            PASS,
            FROM,
            "Subject: =?gb2312?b?6UY=?=",
            "Date: 8 Jul 2026 11:31 +0200",
            "References: <a@b>",
        ],
    )
    pieces = [bytes([byte]) for byte in b"\r\n\x00\xff\"'()<>;:=*?\\ 9"] + [
        b"\r\n\r\n",
        b"--b",
        b"=?utf-16?q?",
    ]
    chance = random.Random(1)
    read = 0
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "600"))):
        raw = seed
        for _ in range(chance.randint(1, 8)):
            at, other = chance.randrange(len(raw)), chance.randrange(len(raw))
            piece = chance.choice([chance.choice(pieces), raw[other : other + chance.randrange(40)]])
            raw = raw[:at] + piece + raw[at + chance.choice([0, 1, 5]) :]
        try:
            mail = parse_mail(raw, trusted_authserv_ids=["mx.us.example"])
        except UnreadableMail:
            continue
        read += 1
        one_line = "".join(
            [mail.subject, mail.sender or "", mail.message_id, *mail.references, *mail.attachments]
        )
        assert len(one_line.splitlines()) == 1
        assert b"\x00" not in (one_line + mail.body).encode()
    assert read
