"""Works out which of an order's items a text asks to return."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from infra.contracts.order import OrderItem
from worker.understanding.amounts import ORDER_MARK, find_amounts
from worker.understanding.numerals import numbers
from worker.understanding.order_ids import find_order_ids
from worker.understanding.plain import HAN, blank, lower, plain

_TOKEN = re.compile(rf"[^\W_{HAN}]+|[{HAN}]")
_CLAUSE = re.compile(
    r"[.,](?!\d)|[;!?。\n]| - |\b(?:but|however|while|whereas|though)\b|但是?|不过"
    r"|(?=\b(?:not|except|rather than|instead of|apart from|other than) (?:for )?(?:the|my|our)\b)|(?=除了)"
    r"|\band (?=(?:\w+(?:'\w+)? ){0,3}(?:keep|return|refund|send)|the (?:\w+ ){1,3}(?:is|was|are|were|works"
    r"|arrived|does|do|isn|doesn|don)\b)"
)
_KEEPS = re.compile(
    r"\b(?:keep(?:ing)?|kept|hold on to)\b(?! \w+ing\b)|(?<!not )(?<!n't )\b(?:fine|ok|okay|great"
    r"|perfect(?:ly)?|good|love|happy with)\b"
    r"|\bworks\b|\bno (?:problems?|issues?)|(?:n't|\bnot|\bno need to) (?:\w+ ){0,2}(?:return|refund|send)"
    r"|^\s*(?:not|except|rather than|instead of|apart from|other than)\b|留[下着]|保留|自留|不用?退|不想退"
    r"|不要退|没有?问题|(?<!不)(?:正常|满意|[很挺]好)|除了"
)
_WONT_KEEP = re.compile(
    r"(?:n't|\bnot|\bno longer) (?:\w+ ){0,2}(?:keep|works)|\b(?:ok|okay|fine|good|great) (?:to|if)\b"
    r"|不想?保?留"
)
_RETURNS = re.compile(r"\b(?:return\w*|refund\w*|back|credit|reimburse\w*)\b|退")
_FAULTY = re.compile(
    r"\b(?:broken|damaged|faulty|defective|dead|cracked|wrong|missing|stopped|work(?:ing)?|doesn|don|isn"
    r"|won)\b|坏|损|故障|不能用|有问题"
)
_LISTS_PURCHASE = re.compile(
    r"\b(?:bought|ordered|purchased|received|got|includ\w+|contain\w+)\b|买了|订了|购买|包含|里有"
)
_HAS_VERB = re.compile(r"\b(?:is|are|was|were|has|have|we|i|stays?|seems?|looks?)\b|[我是很还]")
_ONE_OF_THEM = re.compile(r"\bor\b|或|其中|之一|退一[件个样]$")
_POSITION = re.compile(
    r"\b(?P<word>first|1st|second|2nd|third|3rd|fourth|4th|last|latter|former|cheaper|cheapest|less expensive"
    r"|dearer"
    r"|pricier|(?:more|most) expensive|expensive|cheap)(?= (?:one|item|product)\b|\s*$| please)"
    r"|\b(?:item|number|option) #?(?P<digit>[1-9])\b"
    r"|第(?P<han>[一二三四1-4])[个件项款]|(?P<price>便宜|贵)一?[点些]?的|(?P<final>最后)一?[个件项]"
)
_PLACES = {
    **dict.fromkeys(("first", "1st", "former", "一"), 1),
    **dict.fromkeys(("second", "2nd", "二"), 2),
    **dict.fromkeys(("third", "3rd", "三"), 3),
    **dict.fromkeys(("fourth", "4th", "四"), 4),
}
_COMMON_WORDS = """the and for with per one item order refund return new all support team month year day
    back full 商品 订单 退款 产品"""
_COMMON = frozenset(_COMMON_WORDS.split())
_Key = tuple[str, ...]


@dataclass(frozen=True)
class ItemMatch:
    counts: dict[int, int | None] = field(default_factory=dict)
    """The index of each item plainly asked for, and how many units if the text says."""
    candidates: tuple[int, ...] = ()
    """The items that an ambiguous mention could mean."""


@dataclass(frozen=True)
class _Mention:
    items: frozenset[int]
    count: int | None = None


def named_items(text: str, items: Sequence[OrderItem]) -> ItemMatch:
    keys = _keys(items)
    by_role: dict[str, list[_Mention]] = {"keeps": [], "returns": [], "faulty": [], "names": [], "bought": []}
    low = lower(plain(text))
    role = "names"
    for clause in filter(str.strip, _CLAUSE.split(low)):
        mentions = _by_name(clause, keys) or _by_position(clause, items) or _by_price(clause, items)
        if len(mentions) > 1 and _ONE_OF_THEM.search(clause):
            mentions = [_Mention(frozenset().union(*(mention.items for mention in mentions)))]
        # A clause with no verb of its own goes on with the list: "refund the dock, the hub and the cable".
        stated = _role(clause)
        role = role if stated == "names" and mentions and not _HAS_VERB.search(clause) else stated
        by_role[role] += mentions

    kept = {index for mention in by_role["keeps"] if len(mention.items) == 1 for index in mention.items}
    # What is said to go back outranks what is only described.
    wanted = by_role["returns"] or by_role["faulty"] or by_role["names"]
    if not wanted and kept and re.search(r"\b(?:the other|the rest|everything)\b|另一|其[他余]|剩下", low):
        rest = frozenset(range(len(items))) - kept
        single = len(rest) > 1 and re.search(r"the other(?!s| items)|另一", low)
        wanted = [_Mention(rest)] if single else [_Mention(frozenset([index])) for index in rest]
    if not wanted and by_role["bought"]:
        wanted = [_Mention(frozenset().union(*(mention.items for mention in by_role["bought"])))]

    counts: dict[int, int | None] = {}
    unclear: set[frozenset[int]] = set()
    for mention in wanted:
        # "Return one cable, we keep the other cables" names the same item both ways.
        some_units = mention.count is not None and len(mention.items) == 1
        meant = mention.items if some_units else mention.items - kept
        if len(meant) == 1:
            (index,) = meant
            count = mention.count if mention.count and mention.count <= items[index].quantity else None
            counts[index] = count or counts.get(index)
        elif meant:
            unclear.add(meant)
    candidates = {index for meant in unclear if not meant & counts.keys() for index in meant}
    return ItemMatch(counts, tuple(sorted(candidates)))


def _role(clause: str) -> str:
    if _KEEPS.search(clause) and not _WONT_KEEP.search(clause):
        mixed = _RETURNS.search(clause) and not re.search(
            r"n't|\bnot?\b|except|than|instead|apart|不|除", clause
        )
        if not mixed or re.search(r"\bkeep|留", clause):
            return "keeps"
    if _RETURNS.search(clause):
        return "returns"
    if _FAULTY.search(clause):
        return "faulty"
    return "bought" if _LISTS_PURCHASE.search(clause) else "names"


def _stem(word: str) -> str:
    if word == "mice":
        return "mouse"
    word = word.replace("licence", "license")
    return (
        re.sub(r"(?<=[a-z]{2}[^s])s$|(?:(?<=ch)|(?<=sh)|(?<=x)|(?<=ss))es$", "", word)
        if word[-1] == "s"
        else word
    )


def _keys(items: Sequence[OrderItem]) -> dict[_Key, set[int]]:
    """Each run of words from a name, alias or sku, and the items that have it."""
    parts: dict[_Key, set[int]] = {}
    names: dict[_Key, set[int]] = {}
    for index, item in enumerate(items):
        for name in (item.name, *item.aliases, item.sku or ""):
            words = tuple(map(_stem, _TOKEN.findall(lower(plain(name)))))[:12]
            if words:
                names.setdefault(words, set()).add(index)
            if name == item.sku:
                continue
            for start in range(len(words)):
                for end in range(start + 1, len(words) + 1):
                    if _is_distinctive(words[start:end]):
                        parts.setdefault(words[start:end], set()).add(index)
    return parts | names


def _is_distinctive(words: _Key) -> bool:
    if "".join(words) in _COMMON or all(word in _COMMON or word.isdigit() for word in words):
        return False
    return len(words) > 1 or len(words[0]) > 2 or bool(re.fullmatch(r"\d[a-z]|[a-z]\d", words[0]))


def _by_name(clause: str, keys: dict[_Key, set[int]]) -> list[_Mention]:
    tokens = list(_TOKEN.finditer(clause))
    words = tuple(_stem(token[0]) for token in tokens)
    spans: list[tuple[int, int, frozenset[int]]] = []
    at = 0
    while at < len(words):
        size = next((n for n in range(min(12, len(words) - at), 0, -1) if words[at : at + n] in keys), 0)
        if size:
            meant, start = frozenset(keys[words[at : at + size]]), at
            # Neighbouring words describe one thing: "the black keyboard".
            if spans and spans[-1][1] == at and "、" not in clause[tokens[at - 1].end() : tokens[at].start()]:
                start, _, earlier = spans.pop()
                meant = meant & earlier or meant | earlier
            spans.append((start, at + size, meant))
        at += size or 1
    return [
        _Mention(meant, _count(clause, tokens[start].start(), tokens[end - 1].end()))
        for start, end, meant in spans
    ]


def _count(clause: str, start: int, end: int) -> int | None:
    before, after = clause[max(0, start - 30) : start], clause[end : end + 12]
    if stated := re.match(r" ?(?:[x×*] ?|\(|退)(\d{1,4}|[一两二三四五六七八九十])(?![\d元块.])", after):
        return int(next(numbers(stated[1])).values[0])
    for number in numbers(before):
        counted = re.fullmatch(
            r" ?x? ?(?:(?:units? )?of (?:the|our|my|those|these) (?:\w+ )?|units? of "
            r"|(?:unused|extra|spare|broken|faulty) "
            r"|[个件台把只条根套张副])?",
            before[number.end :],
        )
        if counted and not re.search(r"[-#$€£¥\d第那这]$|order $", before[: number.start]):
            return int(number.values[0])
    return 1 if re.search(r"\b(?:an?|a single|another|one more) $", before) else None


def _by_position(clause: str, items: Sequence[OrderItem]) -> list[_Mention]:
    mentions = []
    for found in _POSITION.finditer(clause) if items else ():
        word = found[found.lastgroup or 0]
        if word in _PLACES or word.isdigit():
            place = _PLACES.get(word) or int(word)
            meant = [place - 1] if place <= len(items) else list(range(len(items)))
        elif word in ("last", "latter", "最后"):
            meant = [len(items) - 1]
        else:
            pick = min if word.startswith(("cheap", "less", "便宜")) else max
            price = pick(item.price for item in items)
            meant = [index for index, item in enumerate(items) if item.price == price]
        mentions.append(_Mention(frozenset(meant)))
    return mentions


def _by_price(clause: str, items: Sequence[OrderItem]) -> list[_Mention]:
    """A price names an item only in "the $80 one": "refund $80" asks for a sum."""
    if not re.search(r"\b(?:ones?|items?|products?)\b|[的那]", clause):
        return []
    mentions = []
    for found in find_amounts(blank(clause, find_order_ids(clause, ()).spans, ORDER_MARK)):
        before, after = clause[max(0, found.start - 30) : found.start], clause[found.end : found.end + 10]
        if re.match(r" (?:ones?|items?|products?)\b|的(?!退款|优惠|差价)|那", after) or re.search(
            r"\b(?:one|item|product) (?:(?:that|which) )?(?:for|at|costs?|costing|was|priced(?: at)?) $",
            before,
        ):
            meant = frozenset(
                index for index, item in enumerate(items) if item.price in found.amount.readings
            )
            mentions += [_Mention(meant)] if meant else []
    return mentions
