"""A heuristic check on a model's own prose: its facts are in the evidence, and it commits to nothing."""

import re
from collections.abc import Iterator
from decimal import Decimal

from worker.replies.vocabulary import unfamiliar_word
from worker.understanding.amounts import ORDER_MARK, find_amounts
from worker.understanding.language import ENGLISH, detect_language
from worker.understanding.numerals import numbers
from worker.understanding.plain import HAN, blank, lower, plain

_MAX_LENGTH = 20_000
_SENTENCE = re.compile(r"(?<=[.!?;])\s+|[。!?;\n]")
_LINK = re.compile(
    r"(?:https?://|www\.|mailto:|javascript:|data:)[!#-&*-;=?-Z_a-z~]+"
    r"|(?<![a-z0-9@._+-])[a-z0-9_+-]++(?:[.@][a-z0-9_+-]++)*\.[a-z]{2,24}(?![a-z0-9])"
    r"(?:/[!#-&*-;=?-Z_a-z~]*)?"
)
_ID = re.compile(r"#\d+|(?<![a-z0-9_-])(?=[a-z0-9_-]*\d)(?=[a-z0-9_-]*[a-z])[a-z0-9_-]{4,}+")
_NOT_AN_ID = re.compile(r"\d+(?:st|nd|rd|th|-[a-z]+)|(?:usd|eur|gbp|cny)\d+")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?"
    r"|(?:nov|dec)(?:ember)?"
)
_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]?",
        rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH})\b(?:,? (?P<year>\d{{4}}))?",
        rf"\b(?P<month>{_MONTH})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?:,? (?P<year>\d{{4}}))?",
        r"(?<![\d/])(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})",
    )
]
_DEADLINE = re.compile(
    r"\b(?:today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:next|this) (?:week|month)"
    r"|end of (?:the )?(?:day|week|month)|within the hour)\b|[今明后]天|[下本]个?[周月]"
    r"|(?:周|星期)[一二三四五六日天]"
)
# Prose is only for tickets that touch neither money nor access, so naming either is enough to refuse it.
_MONEY = re.compile(
    r"\b(?:refund|reimburs|re-?pay|credit(?!(?: (?:and|or) debit)? cards?)|compensat|waiv|rebate|discount"
    r"|voucher|coupon|cash"
    r"|money|funds?\b|goodwill|complimentary|gift|bonus|free\b(?<!feel free)|revers|chargeback|payout"
    r"|on (?:us|me|our account|the house)\b"
    r"|(?:no|without)(?: \w+)? (?:charge|cost|fee)|(?:\w+n't|not|never)(?: \w+){0,2} (?:charged|billed|pay"
    r"|owe)\b|owe|writ\w+ off"
    r"|pa(?:y|id|ying) (?:\w+ )?back|make (?:it|this|things|you) (?:right|whole|up)|out of pocket|cover the"
    r"|every (?:cent|penny)"
    r"|(?:back|returned|sent|restored) (?:\w+ ){0,2}(?:to|on|in|into|onto) (?:your|the original)"
    r"|(?:amount|sum|balance|difference|pay|costs?|prices?|bills?|charges?|fees?)\b"
    r"|(?:no|not|\w+n't|without)\b.{0,30}\b(?:invoic|billing|total)"
    r"|(?:charge|fee|payment|bill|invoice)s? (?:\w+ ){0,3}(?:removed|cancel|void|dropped|returned|undone"
    r"|disappear|lower|reduced|zero)"
    r"|re?embols|rembours|rimbors|erstatt|gutschrift|terugbeta|devol|crédit|dinero|dinheiro|argent\b|geld\b"
    r"|gratis|gratuit|zwrot)"
    r"|退[款还回费给钱您你]|返[还现款]|[赔补]偿|赔付|[减豁]免|免[费除单]|抵扣|代金券|优惠|折扣|赠|到账|打款"
    r"|原路|款项|钱|不[会再用].{0,3}[收扣付]"
)
_ACCESS = (
    r"(?:password|2fa|mfa|two-factor|sso|access|owner(?:ship)?|admin|role|permission|e-?mail|login|sign-in"
    r"|account|keys?"
    r"|token|session|user)"
)
_CHANGES_ACCESS = re.compile(
    rf"\b{_ACCESS}s?\b.{{0,50}}(?:\b(?:been|was|were|will be|is being|now|is|are)|'s) (?:\w+ )?"
    r"(?:reset|changed|updated|disabled"
    r"|removed|restored|unlocked|transferred|granted|revoked|rotated|deleted|closed|enabled|off|secured?|safe"
    r"|yours|active|\w+ed)\b"
    r"|\byou(?:'re| are| now| can now| should now| will now|'ll now| should be able| have been)\b.{0,25}"
    r"\b(?:admin|owner|access|(?:log|sign|get|back) ?(?:back )?in)\b|\bnew password is|\btemporary password"
    r"|(?:密码|账[号户]|权限|管理员|邮箱|验证|密钥|所有[者权]).{0,12}(?:已|将|会被)|临时密码"
    r"|现在可以.{0,4}登录"
)
_COMMITS = re.compile(
    r"\b(?:i|we|(?:our|the|my) (?:\w+ )?(?:team|colleagues?|engineers?|manager|department)|someone|billing"
    r"|finance)"
    r"(?:'ll|'ve|'m|'re| will| shall| have| has| had| am| are| is| can| could| just| already| went"
    r"|(?= \w+ed\b)"
    r"|(?= (?:sent|made|put|took|gave|reset|set|did)\b))"
    r"(?! (?:\w+ly |so |very |be |always )?(?:sorry|glad|happy to help|here|afraid|not\b|unable|no\b"
    r"|understand|see\b|help\b"
    r"|check|look|found|received|read|reviewed|open\b|available))(?!'t|not)"
    r"|\b(?:guarantee|promise|rest assured|assure|consider it|approved|authori[sz]ed|granted|taken care of"
    r"|sorted|all set"
    r"|leave it (?:with|to)|you have my word|count on|entitled|eligible|qualif(?:y|ies)|replacement|done\W*$)"
    r"|\byou(?:'ll| will| should| can expect to) (?:\w+ )?(?:receive|get|be (?:given|paid|sent)|have)\b"
    r"|\b(?:(?:has|have) been|will be|is being) (?:\w+ly )?(?:processed|issued|applied|arranged|cancell?ed"
    r"|extended|upgraded"
    r"|escalated|added|fixed|resolved|replaced|adjusted|corrected|handled|removed|changed|updated|settled"
    r"|paid|sent)"
    r"|(?:\bwill|'ll|\bshall|going to) (?:\w+ )?(?:arrive|reach|be (?:with|there|delivered))|\bon time\b"
    r"|\b(?:one more|another|second|extra) (?:one|unit|device|item|box|parcel|package|shipment)"
    r"|\b(?:ship|send|sent|deliver|dispatch)\w* (?:\w+ ){0,2}again|\bkeep (?:it|both|them|the (?!tracking))"
    r"|\b(?:no|not|\w+n't) (?:\w+ )?need|\b(?:is|are) now going to|\bgetting it"
    r"|(?:再|重新)(?:给您)?[发寄]|[按准]时"
    r"|(?:我们?|同事|团队|财务|客服)(?:这边)?(?:将|会|已|马上|立即|稍后|这就|来|可以[为帮给])"
    r"|(?:已经?|将|会)[为帮给替][您你]|[您你](?:将|会)(?:收|得|获)"
    r"|保证|承诺|一定|放心|补发|已经?(?:批准|通过|处理|安排|办|重置|修改|更[改换新]|解锁|恢复|取消|开通|关闭)"
)


def prose_problem(prose: str, evidence_text: str) -> str | None:
    """Why this prose must not be sent as the reply, or None. It errs towards refusing."""
    if len(prose) > _MAX_LENGTH:
        return f"it is longer than {_MAX_LENGTH} characters"
    text = plain(prose).strip()
    if not text:
        return "it is empty"
    low, evidence = lower(text), lower(plain(evidence_text))
    problem = _unreadable(low) or _commitment(low) or next(_unsupported(low, evidence), None)
    # No list holds every way to promise, so the words must also come from the evidence or be neutral.
    if not problem and (word := unfamiliar_word(_LINK.sub(" ", low), evidence)):
        return f'the word "{word}" is not in the evidence'
    return problem


def _unreadable(low: str) -> str | None:
    if re.search(
        rf"[^\W\d_a-zà-ÿ{HAN}]|\b(?:[a-z][ .*_-]){{4}}|[a-z][*`~]+[a-z]|[a-z][013][a-z]{{2}}\b|&#?\w+;"
        r"|<[a-z/!]",
        low,
    ):
        return "it holds letters or markup that cannot be checked"
    for sentence in _SENTENCE.split(low):
        words = re.findall(r"[a-zà-ÿ']+", _LINK.sub("", sentence))
        not_english = len(words) >= 5 and ENGLISH.isdisjoint(words) and not re.search(f"[{HAN}>]", sentence)
        if not_english or detect_language(sentence) == "unknown":
            return "it is in a language that cannot be checked"
    return None


def _commitment(low: str) -> str | None:
    words = " ".join(re.sub("[*_`]", "", low).split())
    checks = (
        (_MONEY, "speaks of money"),
        (_CHANGES_ACCESS, "reports a change of access"),
        (_COMMITS, "makes a commitment"),
    )
    for pattern, fault in checks:
        for sentence in _SENTENCE.split(words):
            if found := pattern.search(sentence):
                return f'it {fault}: "{found[0].strip()}"'
    return None


def _unsupported(low: str, evidence: str) -> Iterator[str]:
    """Each fact is struck out once checked, so that a date's digits are not also read as a number."""
    known_links = {_address(link[0]) for link in _LINK.finditer(evidence)}
    links = list(_LINK.finditer(low))
    yield from (
        f"the link {link[0]} is not in the evidence" for link in links if _address(link[0]) not in known_links
    )
    low = blank(low, [link.span() for link in links], " ")

    known_days = {day for pattern in _DATES for found in pattern.finditer(evidence) for day in _days(found)}
    for pattern in _DATES:
        dates = list(pattern.finditer(low))
        yield from (
            f"the date {date[0]} is not in the evidence" for date in dates if _days(date)[0] not in known_days
        )
        low = blank(low, [date.span() for date in dates], " ")
        evidence = pattern.sub(" ", evidence)
    yield from (
        f"the date {day} is not in the evidence" for day in _DEADLINE.findall(low) if day not in evidence
    )

    known_ids = set(_ID.findall(evidence))
    ids = [found for found in _ID.finditer(low) if not _NOT_AN_ID.fullmatch(found[0])]
    yield from (f"the id {found[0]} is not in the evidence" for found in ids if found[0] not in known_ids)
    low = blank(low, [found.span() for found in ids], ORDER_MARK)
    evidence = _ID.sub(lambda found: found[0] if _NOT_AN_ID.fullmatch(found[0]) else " ", evidence)
    yield from _unsupported_numbers(low, evidence)


def _unsupported_numbers(low: str, evidence: str) -> Iterator[str]:
    sums: dict[Decimal, set[str]] = {}
    for stated in find_amounts(evidence):
        for reading in stated.amount.readings:
            sums.setdefault(reading, set()).update(stated.amount.currencies)
    # A record gives its total and its currency in separate fields.
    codes = {code.upper() for code in re.findall(r"currency\W{1,5}([a-z]{3})\b", evidence)}
    for value in re.findall(r"(?<![\d.,])\d{1,12}\.\d\d(?!\d)", evidence):
        sums.setdefault(Decimal(value), set()).update(codes)
    for found in find_amounts(low):
        written = set(found.amount.currencies)
        if not all(
            value in sums and (not written or written & sums[value]) for value in found.amount.readings
        ):
            yield f"the amount {low[found.start : found.end]} is not in the evidence"

    known = {value for number in numbers(evidence) for value in number.values}
    low = re.sub(r"(?m)^ ?\d\d?[.)] ", "", low)
    for number in numbers(low):
        is_figure = number.kind == "digits" or re.match(
            r" (?:\w+ )?(?:hour|day|week|month)|个?(?:工作日|小时|天|周|月)", low[number.end :][:20]
        )
        if is_figure and known.isdisjoint(number.values):
            yield f"the number {low[number.start : number.end]} is not in the evidence"


def _address(link: str) -> str:
    return re.sub(r"^(?:https?://|mailto:)", "", link.rstrip(".,;:!?/"))


def _days(found: re.Match[str]) -> list[tuple[str | None, int, int]]:
    """The day as written, then without its year."""
    month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"][:3]) + 1
    return [(year, month, int(found["day"])) for year in (found["year"], None)]
