"""What the customer wrote is parted from what mail programs and companies add, and nothing else is lost."""

import textwrap

import pytest

from worker.text.mail.auto_replies import is_auto_reply
from worker.text.mail.courtesies import message_of
from worker.text.mail.own_words import separate

ASKED = "Where is my order ORD-12?"
OURS = 'Order ORD-12 is eligible for a refund of USD 120.00.\n\nIf you would like to go ahead, reply "yes".'
SIGNED = "Regards,\nTess Abara\nFern & Co"


def cases(text):
    return [" ".join(case.split()).replace("¶", "\n") for case in text.split("‖")]


FOOTERS = cases("""
    Beware of cyber crime. Our bank details will never change by email. If you receive a message saying that
    our bank details have changed, treat it as fraud and call us before you pay. ‖ CONFIDENTIALITY NOTICE:
    This e-mail, including any attachments, is for the sole use of the intended recipient(s) and may contain
    privileged information. Any unauthorized review, use or distribution is prohibited and may result in
    legal action. If you are not the intended recipient, please contact the sender and destroy all copies. ‖
    *** WIRE FRAUD ALERT ***¶Wire fraud is real. Never wire funds without calling our office to verify the
    instructions. Fern Title will never send you wiring instructions by email. ‖ Fern Legal LLP is
    authorised and regulated by the Solicitors Regulation Authority. Registered in England No. 123456. We
    accept no liability for money sent to the wrong account. ‖ Security reminder: we will never ask for your
    password or card number. If anyone does, report it to security@fern.example. ‖ The information contained
    in this communication is confidential. It is intended solely for the addressee. Violators will be
    prosecuted.¶¶This email has been scanned for viruses and malware. ‖ Please consider the environment
    before printing this email. ‖ Disclaimer¶¶Any views expressed are those of the author. Internet mail is
    not guaranteed to be secure. ‖ Please be aware of phishing and invoice fraud. We will not notify you of
    a change to our bank account by email. Always confirm payment details by phone. ‖
    免责声明:本邮件含有保密信息。如果您不是指定收件人,请立即删除。
""")
BANNERS = cases("""
    WARNING: External sender. This may be a phishing attempt. Never share your password. Report suspicious
    messages to IT Security. ‖ CAUTION: This email originated from outside of the organization. Do not click
    links or open attachments unless you recognize the sender and know the content is safe. ‖ [EXTERNAL
    EMAIL] DO NOT CLICK links or attachments unless you trust the sender. Never give out your user ID or
    password. ‖ You don't often get email from tess@fern.example. Learn why this is important
    <https://x.example/why> ‖ This Message Is From an Untrusted Sender¶You have not previously corresponded
    with this sender.¶Report Suspicious ‖ ⚠ External email ⚠¶If it looks suspicious, forward it to
    phishing@shop.example. ‖ 注意:此邮件来自公司外部。请勿点击不明链接。
""")
REPORTS = cases("""
    P.S. someone changed the owner's address. ‖ The admin password has been reset by an unknown party. ‖
    Also, our account was hacked. ‖ Account Stolen By Former Director ‖ Suspicious login from Peru on
    Friday. ‖ If you see any logins from abroad on our account, please notify us. ‖ Only if the postage
    comes back too. ‖ If you do not refund the order, we will take legal action. ‖ Two cables arrived bent ‖
    Order ORD-13 too ‖ Beware: fraudsters are sending invoices with your logo on them. ‖ $60 would do ‖
    Minus the mouse pad ‖ You promised free delivery on orders over $50 but charged us. ‖ Unauthorised
    charges appeared on the card. ‖ This email is confidential because my password was leaked. ‖ Store
    credit preferred ‖ 另外账号被盗了
""")


@pytest.mark.parametrize("width", [2000, 72])
@pytest.mark.parametrize("footer", FOOTERS)
def test_a_footer_is_passed_over(footer, width):
    wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in footer.split("\n"))
    parts = separate("", f"{ASKED}\n\n{SIGNED}\n\n{wrapped}")
    assert (parts.body, parts.other) == (f"{ASKED}\n\nRegards,", "Tess Abara\nFern & Co")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("banner", BANNERS)
def test_a_banner_is_passed_over(banner, gap):
    parts = separate("[EXTERNAL] Re: Refund", f"{banner}{gap}Yes", ["Refund"])
    assert (parts.own_words, parts.other) == ("Yes", "")


@pytest.mark.parametrize("report", REPORTS)
def test_a_report_or_a_condition_beside_boilerplate_stays_the_customers(report):
    for above in (SIGNED + "\n", f"{SIGNED}\n\n{FOOTERS[0]} ", f"{SIGNED}\n\n{FOOTERS[1]}\n\n"):
        assert report in separate("", f"Yes.\n\n{above}{report}").body
    assert separate("", f"{BANNERS[0]}\n{report}").body == report


@pytest.mark.parametrize(
    "signature",
    cases("""
        Sent from Yahoo Mail on Android ‖ Get Outlook for iOS<https://x.example/o> ‖ Sent with Proton Mail
        secure email. ‖ Sent from my Verizon, Samsung Galaxy smartphone ‖ Sent from my phone, please excuse
        any typos ‖ Sent from Mail for Windows 10 ‖ Sent via Superhuman ( https://x.example/s ) ‖
        Regards,¶Ada Pryce | Fern Bikes¶Free delivery on orders over $500. ‖ Ada Pryce¶Fraud Prevention
        Manager¶Fern Bank plc¶T: +44 113 496 0000 | www.fern.example ‖ --¶Ada Pryce (she/her)¶12 Mill Lane,
        Leeds LS1 4AB¶Book a meeting with me¶Plans from $9 a month ‖ Best wishes,¶Émile Roux, Legal
        Counsel¶Quality bikes for every road¶My working days are Monday to Thursday.¶[cid:image001.png@01D9]
        ‖ Cheers,¶ada ‖ Ada Pryce¶Fern Ltd¶Refer a friend and earn $50!
    """),
)
def test_a_signature_adds_nothing_to_a_yes(signature):
    assert message_of(separate("", f"Yes.\n\n{signature}").body) in ("Yes.", "Yes.\nCheers,")


def test_the_floor_still_reads_a_slogan_but_not_a_job_title():
    parts = separate("", "Yes\n\nThanks,\nAda Pryce\nHead of Fraud\nFree returns all year")
    assert parts.other == "Ada Pryce\nFree returns all year"


@pytest.mark.parametrize(
    "body",
    ["Please refund these:\n\nDesk Lamp\nKeyboard", "Thanks\nORD-13", "Ship it here:\nAda Pryce\nFern Ltd"],
)
def test_capitals_alone_make_no_signature(body):
    assert separate("", body).body == body


@pytest.mark.parametrize(
    ("ending", "name"),
    [
        (SIGNED, "Tess"),
        ("Hector", "Hector"),
        ("Helen Voight\nCFO", "Helen"),
        ("It has been a fortnight now. Thanks, Jill", "Jill"),
        ("Thanks Sam", None),
        ("Regards,\nDr Okafor", None),
        ("Regards,\nThe Platform Team", None),
        ("Regards,\nFern Ltd", None),
        ("Regards,\nJ. Smith", None),
        ("Urgent", None),
    ],
)
def test_the_first_name_is_given_only_when_it_plainly_is_one(ending, name):
    assert separate("", f"{ASKED}\n\n{ending}").first_name == name


@pytest.mark.parametrize(
    "header",
    cases("""
        Von: Shop <help@shop.example>¶Gesendet: Freitag, 25. Dezember 2026 10:02¶An: Suki
        <suki@fern.example>¶Betreff: Re: Refund ‖ Od: Shop <help@shop.example>¶Wysłano: piątek, 25 grudnia
        2026 10:02¶Do: Suki Marsh¶Temat: Odp: Refund ‖ -----Oorspronkelijk bericht-----¶Van: Shop
        <help@shop.example>¶Verzonden: vrijdag 25 december 2026 10:02¶Aan: Suki¶Onderwerp: Refund ‖
        Lähettäjä: Shop¶Lähetetty: perjantai 25. joulukuuta 2026 10.02¶Vastaanottaja: Suki¶Aihe: Refund ‖
        보낸 사람: Shop <help@shop.example>¶보낸 날짜: 2026년 12월 25일 금요일 오전 10:02¶받는 사람:
        Suki¶제목: Refund ‖ Il giorno ven 25 dic 2026 alle ore 10:02 Shop <help@shop.example> ha scritto: ‖
        пт, 25 дек. 2026 г. в 10:02, Shop <help@shop.example>: ‖ Den fre 25 dec. 2026 kl 10:02 skrev Shop
        <¶help@shop.example>: ‖ 2026年12月25日(金) 10:02 Shop <help@shop.example>:
    """),
)
@pytest.mark.parametrize("marker", ["", "> "])
def test_a_quote_header_in_any_language_ends_the_customers_words(header, marker):
    quote = textwrap.indent(OURS, marker)
    parts = separate("SV: Refund", f"No thanks\n\n{header}\n\n{quote}", ["Refund", OURS])
    assert (parts.own_words, parts.other) == ("No thanks", "")


@pytest.mark.parametrize(
    "body",
    [
        "User: Bob <bob@fern.example>\nTime: 2026-12-01 10:02\nError: denied\n\nHow do we fix it?",
        "The log for 2026-12-01 10:02 says:\nToken expired. What now?",
    ],
)
def test_a_pasted_record_is_no_quote_header(body):
    assert separate("", body).body == body


def test_a_forward_loses_its_small_print_and_keeps_its_news():
    parts = separate(
        "",
        "What is this?\n\n---------- Forwarded message ---------\nFrom: Shop <orders@shop.example>\n\n"
        "New sign-in from Peru.\nIf this wasn't you, reset your password.\n"
        "If you did not place this order, or think someone else has used your account, contact us at once.",
    )
    assert (parts.body, parts.quoted) == ("What is this?", "New sign-in from Peru.")


def test_the_operators_boilerplate_goes_however_it_is_wrapped_but_only_as_whole_sentences():
    listed = "Hackers love a hurry!\r\n\r\nMail from * was checked by Gatekeeper."
    body = "HACKERS LOVE A HURRY! Mail from a@b.example was\nchecked by Gatekeeper.\n\nYes"
    assert separate("", body, boilerplate=listed).body == "Yes"
    assert separate("", body).body == body
    inside = "It seems hackers love a hurry, as they took our account."
    assert separate("", inside, boilerplate=listed).body == inside


@pytest.mark.parametrize(
    ("body", "automatic"),
    [
        ("👍\n\nMilo Dunn reacted via Gmail <https://x.example/r>", True),
        ("[like] Milo Dunn reacted to your message:", True),
        ("Nobody reacted to your message about the leak, please call", False),
    ],
)
def test_an_emoji_reaction_asks_nothing(body, automatic):
    assert is_auto_reply("Re: My order", body, "") is automatic


def test_what_was_typed_into_a_contact_form_is_the_customers_own():
    form = "From: Bo <bo@x.example>\nSubject: Late\n\nMessage Body:\nWhere is ORD-12?\n\n-- \n"
    parts = separate("Contact", f"{form}This e-mail was sent from a contact form on Shop")
    assert (parts.body.split(), parts.other) == (["Late", "Where", "is", "ORD-12?"], "")


def test_an_unlisted_sign_off_is_no_name():
    assert separate("", "Where is it?\n\nDevotedly,\nL. Penn\nFinance Manager").first_name is None


@pytest.mark.parametrize(
    "slogan",
    cases("""
        Save $500 on every install! ‖ Switch today and we'll pay your first $250 bill ‖ Love it or your money
        back! ‖ Need a van? Ours are £45 a day. ‖ Lunch for two, 29 EUR, every weekday
    """),
)
def test_a_sum_in_a_slogan_is_no_part_of_the_message(slogan):
    parts = separate("", f"Yes.\n\n{SIGNED}\n{slogan}")
    assert parts.body == "Yes.\n\nRegards,"
    assert slogan in parts.other


def test_a_priced_line_that_could_be_a_condition_counts_only_when_it_is_new_in_a_follow_up():
    line = "Wills drafted for a fixed fee of £175"
    asked, yes = (f"{words}\n\n{SIGNED}\n{line}" for words in (ASKED, "Yes."))
    assert line not in separate("", asked, opens_thread=True).body
    assert line not in separate("", yes, [asked, OURS]).body
    assert line in separate("", yes, [ASKED, OURS]).body


@pytest.mark.parametrize(
    "line",
    cases("""
        You owe us $250! ‖ P.S. Save $20 for every seat ‖ 60 EUR ‖ Your app cost our firm $900 a day ‖ Make it
        $40 per month ‖ Bitte nur 60 € auf die Karte erstatten ‖ $30 for every lamp in ORD-13
    """),
)
def test_a_sum_that_is_tied_to_the_case_stays_the_customers_below_any_signature(line):
    assert line in separate("", f"{ASKED}\n\n{SIGNED}\n{line}", opens_thread=True).body


def forwarded(text):
    return f"{ASKED}\n\n---------- Forwarded message ---------\nFrom: Shop <orders@shop.example>\n\n{text}"


RECEIPT = "Thanks for your payment.\n\nAmount paid: $120.00"
WARNINGS = cases("""
    Contact us at once if you believe your card was used without permission. ‖ Not you? Someone may have
    access to your account. ‖ Should this be unfamiliar, please alert our fraud team. ‖
    Unrecognised charges should be reported to us. ‖ Please report any fraudulent activity. ‖ If your
    account has been hacked, visit our security centre. ‖ Si no reconoce este cargo, alguien pudo usar su
    tarjeta. ‖ 如果这不是您本人操作,您的账户可能已被盗用。
""")


@pytest.mark.parametrize("warning", WARNINGS)
def test_a_quoted_receipt_loses_its_warning_and_keeps_its_particulars(warning):
    assert separate("", forwarded(f"{RECEIPT}\n\n{warning}")).quoted == RECEIPT


@pytest.mark.parametrize(
    "report",
    cases("""
        I did not authorise this. ‖ Your password was changed from Peru. ‖ If you can, lock the account, it
        has been hacked. ‖ Hackers control your server. ‖ Someone may have used the card. ‖ Have you been
        hacked? ‖ fraud!! ‖ Please call, our card got stolen.
    """),
)
def test_a_report_in_or_below_a_quoted_receipt_stays(report):
    assert report in separate("", forwarded(f"{RECEIPT}\n\n{WARNINGS[0]} {report}")).quoted


def test_only_a_receipt_loses_what_it_supposes():
    tip = "If the new bank details are not yours, your mail server may have been hacked."
    assert tip in separate("", forwarded(f"Your invoice came twice, with two accounts. {tip}")).quoted
    ours, condition = "Thanks for your payment. We can refund it.", "If the postage comes back too."
    assert separate("", f"Yes\n\n> {ours}\n> {condition}", [ours]).quoted == condition
