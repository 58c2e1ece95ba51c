"""The signs, codes and names by which people mark a number as money. All matching is on lower case."""

import re

_DOLLARS = "USD CAD AUD NZD SGD HKD TWD MXN"
_CODES = (
    "USD EUR GBP CNY JPY CAD AUD NZD SGD HKD TWD CHF SEK NOK DKK ISK PLN CZK HUF RON BGN UAH RUB INR PKR BDT "
    "LKR KRW THB VND IDR MYR PHP BRL MXN ARS CLP COP ZAR NGN KES EGP AED SAR QAR KWD BHD ILS TRY BTC"
)
_SIGNS = {
    _DOLLARS: "$",
    "USD": "us$|u$s|usd$|$us|美元|美金",
    "CAD": "c$|ca$|can$|cad$",
    "AUD": "a$|au$|aud$",
    "NZD": "nz$",
    "SGD": "s$|sg$",
    "HKD": "hk$|港币",
    "TWD": "nt$|ntd|新台币",
    "MXN": "mx$",
    "BRL": "r$",
    "EUR": "€|euro|欧元",
    "GBP": "£|英镑",
    "CNY JPY": "¥",
    "CNY": "rmb|cn¥|rmb¥|人民币|人民幣",
    "JPY": "jp¥",
    "INR": "₹|rs|rs.",
    "KRW": "₩",
    "RUB": "₽",
    "TRY": "₺",
    "ILS": "₪",
    "VND": "₫",
    "THB": "฿",
    "PHP": "₱",
    "NGN": "₦",
    "UAH": "₴",
    "MYR": "rm",
    "IDR": "rp",
}
_NAMES = {
    _DOLLARS: "dollar|dollars|dollers|dolars|dlrs|buck|bucks|dólares|dolares|刀",
    "USD": "us dollars|us dollar|u.s. dollars|american dollars|美刀",
    "CAD": "canadian dollars|加元|加币",
    "AUD": "australian dollars|aussie dollars|澳元|澳币",
    "NZD": "new zealand dollars|纽币",
    "SGD": "singapore dollars|新加坡元|新币",
    "HKD": "hong kong dollars|港元|港幣",
    "TWD": "台币|台幣|新台幣",
    "EUR": "euros|欧|歐元",
    "GBP": "pound|pounds|british pounds|quid|sterling|英鎊|镑",
    "CNY": "yuan|chinese yuan|renminbi|kuai|元|圆|圓|块|塊|块钱|塊錢|元钱",
    "JPY": "yen|japanese yen|日元|日币|日圆|円",
    "INR": "rupee|rupees|indian rupees|卢比",
    "KRW": "korean won|won|韩元|원",
    "CHF": "francs|swiss francs|瑞士法郎|法郎",
    "SEK NOK DKK": "kr|kronor|kroner|krona|krone|克朗",
    "MXN ARS CLP COP PHP": "peso|pesos|比索",
    "RUB": "rubles|roubles|卢布|руб",
    "BRL": "reais",
    "PLN": "zł|zloty|zlotys",
    "THB": "baht|泰铢",
    "MYR": "ringgit|马币",
    "IDR": "rupiah",
    "ZAR": "rand",
    "AED": "dirhams",
    "SAR": "riyals",
    "ILS": "shekels",
    "TRY": "lira",
    "NGN": "naira",
}


def _by_word(table: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return {word: tuple(codes.split()) for codes, words in table.items() for word in words.split("|")}


def _any_of(table: dict[str, tuple[str, ...]]) -> str:
    return "|".join(map(re.escape, sorted(table, key=len, reverse=True)))


_LEADING = _by_word(_SIGNS) | {code.lower(): (code,) for code in _CODES.split()}
_TRAILING = _LEADING | _by_word(_NAMES)
# Matched on reversed text, which anchors it at the number.
_BEFORE = re.compile(
    rf"[ :]{{0,2}}-?({_any_of({word[::-1]: () for word in _LEADING})})(?:(?<![a-z])|(?![a-z]))"
)
_AFTER = re.compile(rf"(?:[.,]-)?[ -]?\(?({_any_of(_TRAILING)})(?:(?<![a-z])|(?![a-z']))")
# "3块硬盘" counts disks, "2元件" parts, and "5 pounds of paper" is a weight.
_NOT_MONEY = re.compile(
    r"[块塊](?:硬盘|固态|屏|显[示卡]|[主面平电白]?板|电[池源]|手?表|网?卡|芯片|玻璃|儿)|刀[片具]"
    r"|元[旦件素器]|欧[洲姆]|pounds? (?:of|in weight|heav|light)|rm|rp|rs"
)
_ALSO_WORDS = {"try", "rub", "cop", "ron", "won", "sar", "php"}


def currency_before(low: str, original: str, start: int) -> tuple[tuple[str, ...], int]:
    """The currencies marked just before `start` and where the mark begins, or `((), start)`."""
    found = _BEFORE.match(low[max(0, start - 10) : start][::-1])
    if not found:
        return (), start
    word, begin = found[1][::-1], start - found.end()
    if word in _ALSO_WORDS and not original.startswith(word.upper(), begin):
        return (), start
    if word == "php" and not low[start : start + 3].replace(",", "0").isdigit():
        return (), start
    return _LEADING[word], begin


def currency_after(low: str, original: str, end: int) -> tuple[tuple[str, ...], int]:
    """The currencies marked just after `end` and where the mark stops, or `((), end)`."""
    found = _AFTER.match(low, end)
    if not found or _NOT_MONEY.match(low, found.start(1)):
        return (), end
    word = found[1]
    if word.startswith("pound") and "weigh" in low[max(0, end - 25) : end]:
        return (), end
    if word in _ALSO_WORDS - {"won"} and not original.startswith(word.upper(), found.start(1)):
        return (), end
    # In "order 12 $40" the sign belongs to the next number.
    if word in _LEADING and word[-1] not in "元金币幣镑":
        following = low[found.end() : found.end() + 2]
        if following[:1].isdigit() or (low[end] == " " and re.fullmatch(r" \d", following)):
            return (), end
    return _TRAILING[word], found.end()
