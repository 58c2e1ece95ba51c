"""How the judge matches a template: without white space, and each placeholder with a value of its shape."""

import re

MONEY = r"[A-Z]{3}\d+(?:,\d{3})*(?:\.\d+)?"
DATE = r"\d{1,2}[A-Z][a-z]+\d{4}|\d{4}年\d{1,2}月\d{1,2}日"
ID = r"(?:(?:ORD-|INV-|RF-|#|1Z|THEIRS)\d+|(?:in|ch)_\d+x)"
PLAN = "(?:Starter|Growth|Enterprise)"
LINK = r"https://billing\.example/\d+\.pdf"
_NAME = r"(?i:gateway|cable)"
_AND = "(?:,|、|and|和)+"
SHAPES = {
    **dict.fromkeys(("amount", "balance", "share", "list_price", "earlier", "paid", "owed"), MONEY),
    **dict.fromkeys(("date", "expires", "start", "end"), DATE),
    **dict.fromkeys(("order_id", "refund_id", "tracking", "number"), ID),
    **dict.fromkeys(("order_ids", "numbers"), f"{ID}(?:{_AND}{ID})*"),
    "items": f"{_NAME}(?:{_AND}{_NAME})*",
    "item": _NAME,
    "plan": PLAN,
    "url": LINK,
    "approval_limit": rf"{MONEY}(?:\W*(?:or|或)?\W*{MONEY})*",
}


def squeezed(words):
    return "".join(words.split())


def expression(template, shapes=SHAPES, *, named=True):
    pieces, seen = re.split(r"\{(\w+)\}", squeezed(template)), set()
    for index, piece in enumerate(pieces):
        shape = shapes.get(piece, r"\d+")
        if index % 2 == 0:
            pieces[index] = re.escape(piece)
        elif not named:
            pieces[index] = f"(?:{shape})"
        else:
            pieces[index] = f"(?P={piece})" if piece in seen else f"(?P<{piece}>{shape})"
            seen.add(piece)
    return "".join(pieces)


def pattern(template, shapes=SHAPES):
    return re.compile(expression(template, shapes))
