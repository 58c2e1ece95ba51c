import pytest

from infra.contracts.order import OrderItem
from worker.understanding.items import ItemMatch, named_items

ITEMS = [
    OrderItem(name="Wireless Keyboard", price=120, sku="KB-200", aliases=("无线键盘",)),
    OrderItem(name="Wireless Mouse", price=80, aliases=("无线鼠标",)),
    OrderItem(name="USB-C Cable", price=10, quantity=5, aliases=("cord", "数据线")),
]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Please refund the keyboard", {0: None}),
        ("Return kb-200", {0: None}),
        ("Return the keyboard and the mouse", {0: None, 1: None}),
        ("Please refund the keyboard, mouse and cables", {0: None, 1: None, 2: None}),
        ("Refund the keyboard. The mouse too.", {0: None, 1: None}),
        ("Send back two of the cables", {2: 2}),
        ("Refund 3 cords from order 2", {2: 3}),
        ("The mouse", {1: None}),
        ("the second one", {1: None}),
        ("the cheapest one please", {2: None}),
        ("Return the $80 one", {1: None}),
        ("The keyboard is fine but the mouse is broken", {1: None}),
        ("Refund the mouse and we'll keep the keyboard", {1: None}),
        ("Refund the mouse, not the keyboard", {1: None}),
        ("The keyboard works and the mouse doesn't", {1: None}),
        ("I don't want to keep the mouse", {1: None}),
        ("The mouse keeps disconnecting", {1: None}),
        ("We bought a keyboard and a mouse. Refund the mouse.", {1: None}),
        ("Refund everything except the cables", {0: None, 1: None}),
        ("我要退键盘，鼠标留着", {0: None}),
        ("鼠标没问题，退两根数据线", {2: 2}),
        ("退第一件", {0: None}),
        ("退80元的那个", {1: None}),
        ("Refund $80", {}),
        ("This is the second time I ask for a refund of ORD-120", {}),
        ("我想退一件商品", {}),
    ],
)
def test_items_that_are_plainly_asked_for(text, counts):
    assert named_items(text, ITEMS) == ItemMatch(counts)


@pytest.mark.parametrize(
    "text",
    [
        "Return the wireless one",
        "退无线的那个",
        "I bought a keyboard and a mouse, and want to return one",
        "Refund either the keyboard or the mouse",
        "我买了键盘和鼠标，想退其中一件",
        "键盘和鼠标想退一件",
    ],
)
def test_an_ambiguous_mention_gives_candidates(text):
    assert named_items(text, ITEMS) == ItemMatch({}, (0, 1))
