"""Finds the sums of money in a text, and which of them the customer asks to have back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from worker.understanding.currencies import currency_after, currency_before
from worker.understanding.findings import StatedAmount
from worker.understanding.numerals import Number, numbers
from worker.understanding.plain import HAN, lower

ORDER_MARK = "\ue000"
"""Stands in for each character of an order id, so that its digits are not read as money."""

_CEILING = Decimal(10**12 - 1)
_REACH = 90
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[。!?;]|\n\s*\n")

_MONEY_CUE = re.compile(
    r"(?:\b(?:refund(?:ed|ing)?|reimburs\w+|credit(?:ed)?|repay|(?:pay|give|send)(?: me| us)? back|owed?s?"
    r"|(?:over)?(?:charged|billed|paid)|costs?|debited|deducted|amount|total|price|sum|fee|difference|balance"
    r"|(?:charge|payment) of|return|(?:give|send|pay|wire) (?:me|us)|(?:it|which) (?:was|came to)|^yes,?"
    r"|make (?:it|that)|settle for|(?:change|raise|bump|increase) (?:it|that) to)"
    r"(?:[ :=]{1,3}(?:me|us|the|my|our|of|for|by|back|about|around|only|just|is|was|be|should|an|extra"
    r"|another"
    r"|full|remaining|at least|over|more than|\ue000+))*"
    r"|(?:退[款还回费我]?|返还|[赔补]偿?|金额|[付花扣收][了款费]|支付|[总售原差]价|价格|费用|改[成为到])"
    r"[给我们了是为约共的大概]{0,4})[ :=~]{0,3}$"
)
_GOES_ON = re.compile(r"[^.!?。\d]*(?:\b(?:and|plus|another)|\ue000,?|[和再]退?) ?")
_FREE_END = re.compile(
    r" ?(?:$|[\n!?;)。、+(\ue000]|[.,](?!\d)|- |(?:to|for|from|on|and|plus|but|or|please|pls|back|instead|in"
    r"|as|not|now"
    r"|today|asap|then|thanks|because|since|that|which|we|i|you|if|so|only|each|per|twice|last|this|when|at"
    r"|by"
    r"|total|refund|refunded|out of|yesterday|would|will|is|was)\b|[吧吗呢啊就给到的了左整退即可才和多]"
    r"(?![个件台条]))"
)
_NOT_AN_AMOUNT_AFTER = re.compile(
    r" (?:to|or|and) \d+ ?(?:%|(?:business |working )?(?:day|week|month|seat|item))"
)
_NOT_A_PRICE_BEFORE = re.compile(
    r"(?:\b(?:v|version|release|build|firmware|app|ios|android|agent|sdk|to|at|on|since|from|until|by"
    r"|section)"
    r"|版本|积分|用户|数量|人数|行数|条数|记录|数据|次数|调用|请求)[^\n.,。]{0,4}$"
)
_CENTS = re.compile(r"(?:,? and | )([a-z-]{3,13}(?: [a-z]{3,5})?|\d\d?) (?:cents?|pence)\b")
_JIAO = re.compile(
    rf"(?:零?([1-9一二两三四五六七八九])(?:[毛角]|(?![\d{HAN}])|(?=[的吧给就了])))?"
    r"(?:零?([1-9一二两三四五六七八九])分)?"
)
_COINS = re.compile(r" ?(?:cents?\b|pence\b|¢|美分)")
_RANGE = re.compile(r" ?(?:-|~|to|or|到|至) ?")
_MORE_THAN = re.compile(r"(?:\b(?:over|more than|at least|upwards of|above)|超过|至少) ?$")
_SHARE_OF = re.compile(
    r"(?:\b(half|part|portion|some|rest|remainder|third|quarter|percent)|%) of (?:\w+ ){0,2}$"
)

_EACH_AFTER = re.compile(r" ?(?:(each|apiece|ea)\b|(?:/ ?|per |a )[a-z]+|[/每一][个件台人位月年张份套])")
_EACH_BEFORE = re.compile(r"(?:\beach(?: \w+){0,3} |\bunit price\W{1,2}(?:\w+ )?|(?:每|单价|各)[^,。]{0,6})$")
_TIMES_BEFORE = re.compile(r"(?<![\d.,])(\d{1,5}) ?(?:[a-z]+ )?[x×*] ?$")
_TIMES_AFTER = re.compile(r" ?(?:[x×*]|times|乘以?) ?(\d{1,5})(?![.,]?\d)")
_COUNTED = re.compile(
    r" (?:[a-z-]+ ){0,2}?(?!(?:days|hours|minutes|was|is|as|has|this|its|us|plus|costs|thanks|points)\b)"
    r"(?:[a-z]{2,}s|people|staff)\b(?! ago)| ?(?:个|件|台|人|位|张|份|套|笔|次|把|名|席)"
)
_JUST_ONE = re.compile(r"\b(?:one|1)\b|[一1][个件台]")
_PRICED_AT = re.compile(r"(?:\b(?:at|of)|@) ?$")

_CUES = re.compile(
    r"(?P<background>\b(?:(?:already|previously|you|were|was|been|only) (?:refunded|credited)|paid"
    r"|pay(?! (?:\w+ )?back)"
    r"|costs?|costing|charged|billed|spent|priced?|worth|bought|purchased|ordered|total(?:led|ling)? "
    r"(?:was|is)"
    r"|was|were|quoted|offered|limit|plan is|keep(?:ing)?|received|got|credit card|(?:refund|return) policy"
    r"|(?:out of|instead of|rather than|not)(?= (?:the |a )?(?:full |whole )?$)|(?:of|from|on|off) "
    r"(?:the|our|my|a|that)(?= $))\b"
    r"|已经?退[款还回]?了?|退[过了]|支付|[付花扣收买][了款费的]|实付|[总售原单标]价|价[格值]|订单金额|不是"
    r"|不要)"
    r"|(?P<ask>\b(?:refund(?:ing)?|reimburse(?:ment)?|credit|repay|return|reverse|waive|compensat\w+|owed?s?"
    r"|(?:pay|give|send|get|wire|transfer|put)(?: me| us)? back|make (?:it|that)|settle for|asking for"
    r"|claim(?:ing)?"
    r"|overcharged|overpaid|overbilled|(?:change|raise|bump|increase) (?:it|that) to)\b"
    r"|多[扣收付]了?|退|返还|[赔补]偿|赔|改[成为到])"
)
_REFUSED = re.compile(
    r"(?:(?:n't|\bdont|\bnot|\bno|\bnever) (?:(?:want|need|asking|for|a|to|the|any) ){0,4}"
    r"|不[要用需想必是]要?|别|无需)$"
)
_ASKED_AFTER = re.compile(
    r" (?:back|refunded|credited|returned|reimbursed|(?:partial |account |service )?"
    r"(?:refund|credit(?! card))"
    r"|(?:to|should|must|needs to|can) be (?:refunded|returned|credited))\b|的?(?:退款|差价)"
    r"|[^,。\n\d]{0,4}退[给还回]"
)
_REFUND_IT = re.compile(r"(?<!not )(?<!n't )\b(?:refund|reverse) (?:it|that|this)(?:[.!,]| please)")
_OF_THE_REFUND = re.compile(r"\b(?:refund|credit|reimbursement) of the $")
_JOINED = re.compile(
    r"(?:\b(?:and|plus|also|as well as)|[+&,和加及与、]|加上|还有)(?: (?:the|then|another|a|an|extra))* ?$"
)
_LIST_ITEM = re.compile(r"\n ?(?:[-*•\ue000]|\d[.)])[^\n]*$")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    amount: StatedAmount


@dataclass
class _Money:
    start: int
    end: int
    values: tuple[Decimal, ...]
    currencies: tuple[str, ...]


def find_amounts(text: str) -> list[Mention]:
    """The amounts in plain text whose order ids are already overwritten with `ORDER_MARK`."""
    low = lower(text)
    sums = list(_sums(low, text))
    mentions: list[Mention] = []
    for place, money in enumerate(sums):
        previous = mentions[-1] if mentions else None
        floor = previous.end if previous else 0
        ceiling = sums[place + 1].start if place + 1 < len(sums) else len(low)
        gap = low[max(floor, money.start - _REACH) : money.start]
        before = _SENTENCE_END.split(gap)[-1]
        after = _SENTENCE_END.split(low[money.end : min(ceiling, money.end + _REACH)])[0]
        follows_ask = previous is not None and previous.amount.asked and money.start - floor <= _REACH
        follows_background = previous is not None and not previous.amount.asked
        values = _in_context(money.values, before, after)
        readings = tuple(sorted({min(value, _CEILING) for value in values}))
        if readings[-1]:
            pointed_at = bool(_REFUND_IT.search(low, money.end, min(ceiling, money.end + _REACH)))
            asked = _is_asked(before, after, follows_ask) or (pointed_at and not follows_background)
            amount = StatedAmount(readings, money.currencies, asked)
            mentions.append(Mention(money.start, money.end, amount))
    return mentions


def _sums(low: str, text: str) -> Iterator[_Money]:
    last: _Money | None = None
    unmarked: Number | None = None
    for number in numbers(low):
        if last and number.start < last.end:
            continue
        money = _marked(number, low, text, last.end if last else 0) or _bare(number, low, last)
        if last and _RANGE.fullmatch(low, last.end, number.start) and _is_range(last, number, money, low):
            last.values += number.values
            last.currencies = last.currencies or (money.currencies if money else ())
            last.end = money.end if money else number.end
            continue
        if money:
            if unmarked and _RANGE.fullmatch(low, unmarked.end, number.start):
                money.start, money.values = unmarked.start, unmarked.values + money.values
            if last:
                yield last
            last = money
        unmarked = None if money else number
    if last:
        yield last


def _is_range(first: _Money, number: Number, second: _Money | None, low: str) -> bool:
    rises = len(first.values) <= 2 and number.values[0] > first.values[-1]
    return rises and bool(second or (number.end - number.start < 7 and _FREE_END.match(low, number.end)))


def _marked(number: Number, low: str, text: str, floor: int) -> _Money | None:
    leading, start = currency_before(low, text, number.start)
    if start < floor:
        leading, start = (), number.start
    trailing, end = currency_after(low, text, number.end)
    values = number.values
    if not trailing and low.startswith(("多", "余", "来"), number.end):
        trailing, end = currency_after(low, text, number.end + 1)
        values, end = ((*values, values[-1] + 1), end) if trailing else (values, number.end)
    if not leading and not trailing:
        coins = _COINS.match(low, end)
        return _Money(start, coins.end(), tuple(value / 100 for value in values), ()) if coins else None
    # "一块" usually means "together", and "X200 EUR" names a model.
    if not leading and (low[start:end] in ("一块", "一刀") or _is_glued(low, start)):
        return None
    if len(leading) == 1 and not set(leading) & set(trailing):
        trailing, end = (), number.end
    change, end = _small_change(low, end, bool(trailing))
    currencies = min(filter(None, (leading, trailing)), key=len)
    if trailing and low[end - 1] in "元圆":
        # "300元人民币" names its currency twice.
        currencies, end = again if (again := currency_after(low, text, end))[0] else (currencies, end)
    return _Money(start, end, tuple(value + change for value in values), currencies)


def _is_glued(low: str, start: int) -> bool:
    lead = low[max(0, start - 8) : start]
    return bool(re.search(r"[a-z_#]$", lead)) and not re.search(r"(?:\d ?x|refund|me|of|for)$", lead)


def _small_change(low: str, end: int, after_unit: bool) -> tuple[Decimal, int]:
    if cents := _CENTS.match(low, end):
        for number in numbers(cents[1]):
            return number.values[0] / 100, cents.end()
    if after_unit and low[end - 1] in "块元塊" and (coins := _JIAO.match(low, end)):
        jiao, fen = (next(numbers(digit or "0")).values[0] for digit in coins.groups())
        return jiao / 10 + fen / 100, coins.end()
    return Decimal(0), end


def _bare(number: Number, low: str, last: _Money | None) -> _Money | None:
    """A number with no currency, where the wording makes it money."""
    written = low[number.start : number.end]
    money = _Money(number.start, number.end, number.values, ())
    if written.endswith("grand"):
        return money
    if not _FREE_END.match(low, number.end) or _NOT_AN_AMOUNT_AFTER.match(low, number.end):
        return None
    # "Refund 2" counts items.
    if number.values[-1] < 10 and "." not in written:
        return None
    # Long runs, leading zeros and dotted triples are ids, phone numbers, dates and versions.
    if re.search(r"\d{7}|^0\d|\.\d\d?\.|\dmm?$|^[千万百]+$|^万", written) or _is_glued(low, number.start):
        return None
    before = low[max(0, number.start - 45) : number.start]
    if re.search(r"\b(?:for|in|since) $", before) and re.fullmatch(r"20[2-3]\d", written):
        return None
    if _MONEY_CUE.search(before):
        return None if re.search(r"(?:billed|charged|paid) for $", before) and written.isdigit() else money
    if re.match(r" (?:back|refunded)\b|退[给还回]", low[number.end : number.end + 10]):
        return None if re.search(r"(?:sen[dt]|ship\w*|mail\w*|post\w*) (?:\w+ )?$", before) else money
    if last and re.fullmatch(
        r",? ?(?:plus|\+|加上?|not|instead of) ?", low[last.end : last.end + 15][: number.start - last.end]
    ):
        money.currencies = last.currencies
        return money
    if (
        last
        and len(between := low[last.end : last.end + 45][: number.start - last.end]) < 45
        and _GOES_ON.fullmatch(between)
    ):
        return money
    priced = re.fullmatch(rf"[\d,]+\.\d\d|\d+\.\dk|.+[百千万][^{HAN}]*.?", written)
    return (
        money
        if priced and not re.search(r"[-/:.#]$", before) and not _NOT_A_PRICE_BEFORE.search(before)
        else None
    )


def _in_context(values: tuple[Decimal, ...], before: str, after: str) -> list[Decimal]:
    totals = [value * factor for value in values for factor in _factors(before, after)]
    if _MORE_THAN.search(before) or after.startswith(("多", "以上")):
        totals.append(max(totals) + 1)
    if _SHARE_OF.search(before) or after.startswith(("的一半", "的一部分")):
        # A share of the sum is meant, so it must not be quoted as it stands.
        totals.append(min(totals) / 2)
    return totals


def _factors(before: str, after: str) -> list[Decimal]:
    """How many times a price counts: "3 seats at $80 each"."""
    one = Decimal(1)
    if times := _TIMES_BEFORE.search(before) or _TIMES_AFTER.match(after):
        return [Decimal(times[1])]
    each = _EACH_AFTER.match(after)
    if each or _EACH_BEFORE.search(before):
        counts = _counts(before)[-2:] + _counts(after[each.end() if each else 0 :])[:2]
        if not counts:
            return [one, one * 2] if each and each[1] else [one]
        product = one
        for count in counts:
            product *= count
        # "$5 a day for 20 people" and "$80 each, refund one" may not mean the product.
        unit = re.search("[a-z]{3,}$", each[0]) if each and not each[1] else None
        in_doubt = (unit and f"{unit[0]}s" not in before + after) or _JUST_ONE.search(after)
        return [one if in_doubt else min(counts), product]
    if _PRICED_AT.search(before):
        return [one, *_counts(before[-35:])[-1:]]
    if re.match(r" [a-z]+s\b", after):
        return [
            one,
            *(n.values[-1] for n in numbers(before) if n.end == len(before) - 1 and n.values[-1] < 100),
        ]
    return [one]


def _counts(words: str) -> list[Decimal]:
    return [n.values[-1] for n in numbers(words) if 1 < n.values[-1] < 10**5 and _COUNTED.match(words, n.end)]


def _is_asked(before: str, after: str, follows_ask: bool) -> bool:
    if _REFUSED.search(before):
        return False
    cues = list(_CUES.finditer(before))
    cue = cues[-1] if cues else None
    if _ASKED_AFTER.match(after):
        return not (cue and re.search("refunded|credited|received|got|offered|已|退[过了]", cue[0]))
    if cue is None:
        return follows_ask and bool(_JOINED.search(before) or _LIST_ITEM.search(before))
    if _OF_THE_REFUND.search(before):
        return True
    return cue.lastgroup == "ask" and not _REFUSED.search(before[: cue.start()])
