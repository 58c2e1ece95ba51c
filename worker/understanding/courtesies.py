"""Takes the greeting and the signature off a mail, leaving anything that might be part of the message."""

import re

from worker.understanding.plain import HAN

_NAME = r"[A-Z][^\W\d]{0,20}\.?(?:[ '-][A-Z][^\W\d]{0,20}\.?){0,2}"
_GREETING = re.compile(
    r"(?i:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?i: (?:there|all|again|folks|guys|sir|madam|(?:customer |the )?(?:support|service|billing)(?: team)?"
    r"|team)\b)?"
    rf"(?: (?P<name>{_NAME})(?= ?(?:[,!:\n-]|$)))?[ ,.!:\n-]*"
    r"|(?:尊敬的|亲爱的)?(?:客服(?:团队)?|各位|亲)?,?(?:你们好|[你您]好|大家好)[ ,。!:~\n]*"
)
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|warmest|with best|with kind|thanks (?:and|&))? ?(?:regards|wishes)|best|sincerely"
    r"|yours(?: sincerely| truly| faithfully)?|br|rgds|all the best|此致|敬礼|此致敬礼|祝好|顺祝商祺|-{2,}"
    r"|_{2,})[ ,.!。]*",
    re.I,
)
_THANKS_LINE = re.compile(
    r"(?:(?:many )?thanks(?: again)?|thank you|thx|cheers|谢谢|多谢|感谢)[ ,.!。]*", re.I
)
_ENDS_IN_THANKS = re.compile(r"\bthank(?:s| you)(?: (?:very|so) much)?[,!.]?$", re.I)
_INLINE_NAME = re.compile(
    r"(?:(?i:(?<=thanks)|(?<=thank you)|(?<=cheers))[,.!]? |(?i:[.,!] (?:best regards|regards|best)), "
    r"| [-—] ?)"
    rf"(?P<name>{_NAME})[.!]?$"
)
_DEVICE = re.compile(
    r"sent from (?:my \w+(?: \w+)?|\w+ for \w+)\.?|get outlook for \w+|(?:发自|来自)我的 ?\w{1,10}", re.I
)
_CONTACT = re.compile(
    r"(?<![\w.+-])[\w.+-]++@[\w.-]+|(?:https?://|www\.)\S+|\b[a-z-]+\.(?:com|io|org|net|example)\b"
    r"|\+?\d[\d ().-]{6,}"
    r"|\b(?:tel|phone|mobile|fax|email|web|[tmpew])\b ?[:.]|电话|手机|邮箱|\b(?:of|and|at|for|de|van|von"
    r"|she/her|he/him)\b"
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田"
    "董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金贾夏方邹熊孟秦"
)
_CHINESE_SIGNATURE = re.compile(
    rf"(?:[ |,/]*(?:[{HAN}]{{2,14}}(?:公司|集团|科技|部|中心|经理|总监|主管|工程师)"
    rf"|[小老]?[{_SURNAMES}][{HAN}]{{0,2}})){{1,3}}"
)
# Words that no name, title or address holds, however they are capitalised.
_MESSAGE_WORD = re.compile(
    r"\b(?:yes|no|not|nope|never|don'?t|can'?t|cannot|won'?t|but|if|unless|only|instead|provided|assuming"
    r"|however|except"
    r"|wait|hold|stop|cancel\w*|later|tomorrow|next|(?:mon|tues|wednes|thurs|fri|satur|sun)day|maybe|half"
    r"|double|full|partial|more|less|also|after|before|once|until"
    r"|pending|subject|kidding|actually|keep\w*|refund\w*|credit|return|replace\w*|exchange|order|invoice"
    r"|charge\w*"
    r"|use|another|different|other|bank|iban|wire|voucher|money|card|paypal|send|make|change\w*|add|remove"
    r"|delete|close|reset|call|need\w*|want|please|pls|help|urgent|asap"
    r"|hack\w*|stolen|lost|locked|fraud|breach\w*|leak\w*|compromised|password|login|broken|wrong|missing"
    r"|failed|error"
    r"|down|still|where|when|why|how|what|is|are|was|my|our|we|i|you|it|this|ps|p\.s|go|ahead|confirm\w*"
    r"|declined?)\b"
    r"|[?$€£¥\ue000\ue001]|[不别没但退改换等请要吗盗丢错]|如果|取消|密码|金额|全部|谢谢|马上|方便",
    re.I,
)
_DISCLAIMER = re.compile(
    r"(?:confidentiality notice|disclaimer)?\W*(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message|communication)\b.{0,80}\b(?:confidential|privileged|intended (?:only|solely))"
    r"|if you (?:are not the intended recipient|(?:have )?received this (?:\S+ ){0,2}(?:in error|by mistake))"
    r"|any (?:unauthori[sz]ed|review|use|disclosure)\b.{0,160}prohibited|please consider the environment"
    r"|本(?:电子)?邮件.{0,30}(?:保密|机密)|如果?您.{0,10}(?:误收|错收|并?非.{0,6}收件人)",
    re.I | re.S,
)


def without_boilerplate(text: str) -> str:
    """Drop legal footers, sentence by sentence."""
    paragraphs = []
    for paragraph in re.split(r"\n[ \t]*\n", text):
        pieces = re.split(r"(?<=[.!?])(?=\s)|(?<=。)|(?=\n(?:This|CONFID))", paragraph)
        paragraphs.append("".join(piece for piece in pieces if not _DISCLAIMER.match(piece.strip()[:300])))
    return "\n\n".join(paragraphs)


def message_of(text: str) -> str:
    text = without_boilerplate(text).strip()
    greeting = _GREETING.match(text)
    if greeting:
        named = greeting["name"] and _MESSAGE_WORD.search(greeting["name"])
        text = text[greeting.start("name") if named else greeting.end() :]
    lines = [line for line in map(str.strip, text.split("\n")) if line and not _DEVICE.fullmatch(line)]
    closed = next(
        (at for at, line in enumerate(lines) if _closes(line) or _ENDS_IN_THANKS.search(line)), len(lines)
    )
    while lines and (
        _SIGN_OFF.fullmatch(lines[-1])
        or (len(lines) > 1 and not _closes(lines[-1]) and _is_signature(lines[-1], len(lines) - 1 > closed))
    ):
        lines.pop()
    if lines and (inline := _INLINE_NAME.search(lines[-1])) and not _MESSAGE_WORD.search(inline["name"]):
        lines[-1] = lines[-1][: inline.start()]
    return "\n".join(lines)


def is_thanks(line: str) -> bool:
    return bool(_THANKS_LINE.fullmatch(line))


def _closes(line: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(line) or is_thanks(line))


def _is_signature(line: str, below_sign_off: bool) -> bool:
    if len(line) > 120:
        return False
    rest = _CONTACT.sub(" ", line).strip(" -—|:,")
    if _MESSAGE_WORD.search(re.sub(r"\bIT\b", "", rest)) or re.fullmatch(r"[\d.,]+", rest):
        return False
    if re.search(f"[{HAN}]", rest):
        return bool(_CHINESE_SIGNATURE.fullmatch(rest))
    words = re.findall(r"[^\W_]+", rest)
    if below_sign_off:
        return len(words) == 1 or all(not word[0].islower() for word in words)
    return len(words) <= 7 and not rest.endswith("!") and all(word[0].isupper() for word in words)
