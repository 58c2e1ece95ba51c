import textwrap
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infra.privacy.masking import mask_secrets
from tests.support.copilot import order
from worker.text.mail.own_words import separate

ORDERS = [order(order_id) for order_id in ("ORD-8", "ORD-88", "#1001", "in_1Nv0", "SO/2026/17")]
QUOTE = (
    "Hello,\n\nOrder ORD-88 is eligible for a refund of USD 150.00. If you would like to go ahead, reply "
    '"yes" by 2026-07-22. Nothing is refunded until you confirm.\n\nKind regards,\nCustomer Support'
)
HOLDING = "由于涉及账户安全，我们已转交同事优先处理。请不要发送密码。"
KNOWN = ["Broken dock", "Someone signed in from Peru.\nWhich invoice?", QUOTE, HOLDING]
ATTRIBUTION = "On Wed, 8 Jul 2026 at 09:31, Support <help@vendor.example> wrote:"
OUTLOOK = (
    "________________________________\nFrom: Support <help@vendor.example>\n"
    "Sent: Wednesday, July 8, 2026 9:31 AM\nTo: Ana Ruiz\nSubject: RE: Broken dock\n\n"
)


@pytest.fixture(scope="module")
def read(by_wording):
    """Reads a message in a thread where we have made an offer."""
    return partial(by_wording, orders=ORDERS, earlier=KNOWN, offers={1: 15000})


def marked(text, width=200):
    return "\n".join(f"> {line}" for part in text.split("\n") for line in textwrap.wrap(part, width) or [""])


@pytest.mark.parametrize(
    ("body", "own", "other"),
    [
        ("refund ord-88.", ["ORD-88"], []),
        ("it's ord 88", ["ORD-88"], []),
        ("ORD88 and ORD-8", ["ORD-88", "ORD-8"], []),
        ("ORD-8/ORD-88", ["ORD-8", "ORD-88"], []),
        ("orders 88 and 1001", ["ORD-88", "#1001"], []),
        ("order no. 1001", ["#1001"], []),
        ("1001", ["#1001"], []),
        ("我的订单ＯＲＤ－８８到了吗", ["ORD-88"], []),
        ("订单号1001的发票", ["#1001"], []),
        ("OR\u200bD-88", ["ORD-88"], []),
        ("invoice IN_1NV0", ["in_1Nv0"], []),
        ("about so/2026/17", ["SO/2026/17"], []),
        ("ORD-888", [], ["ORD-888"]),
        ("ORD-88-2", [], ["ORD-88-2"]),
        ("INV-9 and order #4471", [], ["INV-9", "#4471"]),
        ("orders 4471, 4472 and 4473", [], ["4471", "4472", "4473"]),
        ("order number: AB12345", [], ["AB12345"]),
        ("refund $1001 or 1001 dollars or 1,001.00", [], []),
        ("we have 88 seats and 1001 users", [], []),
        ("ORD-88, 8 of them are broken", ["ORD-88"], []),
        ("I want to order 8 more, and order 50 cables", [], []),
        ("ticket #1001, case #55123, SKU KB-200, error E-4012, APR-7, RF-3", [], []),
        ("tracking 1Z999AA10123456784, order 2026-07-08, 快递单号12345678", [], []),
        ("so 3 of us wrote in 2026", [], []),
    ],
)
def test_order_ids_match_whole_and_tolerantly(read, body, own, other):
    found = read(body)
    assert (list(found.facts.order_ids), list(found.order_mentions)) == (own, own + other)


@pytest.mark.parametrize(
    "history",
    [
        f"{ATTRIBUTION}\n{marked(QUOTE)}",
        f"{ATTRIBUTION.replace('<', chr(10) + '<')}\n\n{marked(QUOTE, 33)}"
        "\n>> Someone signed in\n>> from Peru.",
        "> Order ORD-88 is eligible for a refund of USD\n150.00.\n> Nothing is refunded until you confirm.",
        OUTLOOK + textwrap.fill(QUOTE, 40, replace_whitespace=False),
        f"-----Original Message-----\n{OUTLOOK}{QUOTE}",
        f"在 2026年7月8日 周三 09:31，客服 <help@vendor.example> 写道：\n{marked(HOLDING, 9)}",
        f"---- 原始邮件 ----\n发件人：客服\n发送时间：2026年7月8日\n主题：回复：Broken dock\n\n{HOLDING}",
    ],
)
def test_history_that_the_thread_has_seen_is_dropped(read, history):
    found = read(f"Yes, go ahead\n\n{history}", subject="RE: 回复：broken dock")
    assert (found.own_words, found.facts.stance) == ("Yes, go ahead", "confirm")
    assert not found.facts.figures + found.order_mentions


def test_an_answer_between_quoted_lines_is_kept(read):
    found = read(
        f"{ATTRIBUTION}\n> Which invoice?\nINV-9, and someone changed our admin email\n{marked(QUOTE)}\nBye"
    )
    assert found.own_words == "INV-9, and someone changed our admin email\nBye"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (OUTLOOK + QUOTE.replace("150.00.", "150.00. Our key leaked."), "Our key leaked"),
        (OUTLOOK + QUOTE.replace("is eligible", "is not eligible"), "not eligible"),
        (OUTLOOK.replace("Ana Ruiz", "Ana, our key leaked") + QUOTE, "our key leaked"),
        (OUTLOOK.replace("Broken dock", "Key leaked") + QUOTE, "Key leaked"),
        (OUTLOOK + QUOTE + "\nyes", "yes"),
        ("On Monday at 9 a stranger got into our account and wrote:\nhello", "a stranger got into"),
        ("From: 10 seats\nTo: 5 seats", "10 seats"),
        ("---------- Forwarded message ---------\nFrom: Bank <a@bank.example>\n\nCard stolen", "Card stolen"),
    ],
)
def test_nothing_new_vanishes(body, words):
    parts = separate("", body, KNOWN)
    assert words in parts.own_words + parts.other


def test_a_forward_shows_what_is_at_stake_and_is_never_quoted(read):
    facts = read(f"See below\n\n{OUTLOOK}Please refund $450 on ORD-8.").facts
    wanted = facts.wanted_back
    assert (wanted.order_ids, wanted.figures[0].readings, facts.refund) == (("ORD-8",), (450,), None)


STANCES = {
    "confirm": """We're happy with that. Please proceed. | Sorry for the late reply. Yes, go ahead.
        | That's fine by me, go ahead at your earliest convenience | 可以的，就按这个金额退吧，谢谢
        | Yes, go ahead | yes | YES PLEASE! | Confirmed, thanks | I confirm the refund of USD
        150.00 | OK | Yes please refund the $150 | yes 150 | Go ahead with ORD-88 | Sounds good, please
        proceed. Thanks, Ana | Hi Sam,¶¶Yes, that works for us.¶¶Best regards,¶Ana Ruiz¶Head of IT, Acme
        Ltd¶+1 415 555 0199 | Yes¶¶Sent from my iPhone | Yes, I'd like to go ahead with the refund.
        | Yes, that's fine. | "yes" | Yes, please go ahead and refund it to my card | Yes¶--¶Ana¶This
        email is confidential. If you are not the intended recipient, delete it. | 确认 | 好的，请退款
        | 是的，确认退款150元，谢谢 | 您好，同意。¶王芳 | ｙｅｓ
        | Yes please, 150 is fine. Thanks! | Not happy, but yes I will take it. | Yes. When will it arrive?
        | Yes, and close my account | That would be great, thank you | I accept, though I'm not thrilled
        | Okay by us | Yes, we would love that. Enjoy your evening! | Yes, to our card would be ideal
        | yeah thats fine | Yes, thank you for being so understanding | Yes please. I need it for the rent""",
    "decline": """No | No thanks | Nope. | I do not accept this offer | No, don't go ahead
        | 不用了，谢谢 | 不同意""",
    "postpone": """not yet | Please hold off for now | Yes, but not yet | Let me check with my manager
        | Don't refund it yet | 先不要退 | 我再考虑一下""",
    "withdraw": """Actually we'll keep it | Please cancel the refund request | Never mind, it works now
        | We no longer need the refund, thanks | 不退了 | 请取消退款申请
        | On second thought, don't refund it. | 退款先取消吧""",
    "none": """Yes, but make it 300 | yes if it arrives by Friday | Yes?
        | thanks | ok thanks | Can you confirm | Please confirm the refund | Please confirm. | 请确认
        | 请确认退款金额 | Yes and no | Yes, to my new card | Yes $150 plus
        $120 | Yes¶But Only Half | Yes¶Thanks,¶Ana¶P.S. send it to another bank | Yes¶Regards¶Use
        Another Bank | I can't confirm | I never said yes | Yesterday | Please refund ORD-88 | I am out
        of the office until Monday. | Hi No, yes | No, refund $300 instead | Don't cancel the refund
        request | Yeah right | We'll keep it if you refund $50 | We'll keep it, please refund the
        shipping | 确认吗 | 是不是 | 好的，但是要退300 | 可以退款吗 | 可以退款 | 不确定 | 不对 | Is it
        ok | 如果不退运费就不退了 | Wait, someone hacked our account | 好的，谢谢 | Is that right | Yes
        - Friday | I don't want the refund sent to my old card | Please cancel the request to change our
        plan | I'm not happy with that
        | Please process my other order | Please confirm the amount is correct | That's great news
        | Don't refund it to that card | Yes, my address is unchanged | Go ahead and cancel my plan
        | Yes. Do it on Monday | Go ahead, as soon as my manager signs | Yes please, minus the cable
        | Yes please send a new one""",
}


def cases(text):
    return [" ".join(case.split()).replace("¶", "\n") for case in text.split("|")]


@pytest.mark.parametrize(("body", "stance"), [(b, s) for s, bodies in STANCES.items() for b in cases(bodies)])
def test_only_an_unconditional_yes_confirms(read, body, stance):
    assert read(body, subject="Refund for ORD-88").facts.stance == stance


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Do not refund", "Yes"),
        ("Cancel my refund", "ok"),
        ("Automatic reply: Broken dock", "Yes"),
        ("", "Yes\n" + OUTLOOK + QUOTE.replace("150.00.", "150.00. Make it 300.")),
        ("", marked("Yes, go ahead")),
    ],
)
def test_a_yes_with_something_against_it_elsewhere_does_not_confirm(read, subject, body):
    assert read(body, subject).facts.stance != "confirm"


KINDS = {
    "thanks": """Thanks! | ok thanks | Perfect, thank you so much.¶Ana | 好的，谢谢 | Thanks for
        the quick reply""",
    "chaser": """Any update? | Hi, just following up on this. Thanks | Hello? Any news on my
        request | 请问有进展吗？""",
    "auto_reply": """I am out of the office until 12 July with limited access to email. For urgent
        matters please contact bo@acme.example. | This is an automated reply. We have received your
        message and will respond soon. | Your message to a@b.example could not be delivered.
        | 我正在休假，如有急事请联系王芳。 | Thanks for your email. I'm on annual leave and will return
        on Monday.""",
    "empty": " | ... | Hi, | Sent from my iPhone | \u200b",
    None: """Thanks, but where is my order | Thanks¶Account Hacked | Any update? Also our key leaked
        | Update my card | I'm out of office next week, so please refund ORD-1 | 我正在休假，请帮我退款
        | 你好，账号被盗 | I am on vacation and got an alert about a session in Brazil. | I'm out of
        office, hold the parcel. | Our invites bounce with "your message could not be delivered"
        | 自动回复功能怎么设置 | Our office is closed on Friday so the courier should come Monday | Hi
        Account Hacked""",
}


@pytest.mark.parametrize(("body", "kind"), [(b, k) for k, bodies in KINDS.items() for b in cases(bodies)])
def test_courtesies_and_robots_never_swallow_a_request(read, body, kind):
    facts = read(body, subject="Re: Broken dock").facts
    found = [facts.silence, facts.chaser and "chaser", facts.empty and "empty"]
    assert list(filter(None, found)) == ([kind] if kind else [])


@pytest.mark.parametrize("subject", ["Can I get a refund?", "Dock not working", "Refund for ORD-88"])
def test_an_ordinary_subject_does_not_spoil_a_yes(read, subject):
    assert read("Yes, go ahead", subject).facts.stance == "confirm"


def test_a_request_in_the_subject_is_not_lost_behind_a_thanks(read):
    for body in ("Thanks", ""):
        facts = read(body, subject="Refund ORD-88").facts
        assert (facts.asks, facts.silence, facts.empty) == (("refund",), None, False)


PIECES = [
    *"0159$€¥.,-#>:'\n \u200b\ud800\ue000٣İ²万千百十两几多点零块元毛",
    *cases(
        "ORD-88|refund|hundred|a few|point|two|and|each|k|x|yes|From:|On|wrote:|password is|cents|to|000|July"
        "|@amount|please|it"
    ),
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES + [f"{piece} " for piece in PIECES]), max_size=25).map("".join))
def test_any_text_is_read_without_error(read, text):
    for amount in read(text, subject=text[:9]).facts.figures:
        assert list(amount.readings) == sorted(set(amount.readings))
        assert 0 < amount.readings[-1] < 10**12
    assert mask_secrets(mask_secrets(text)) == mask_secrets(text)
