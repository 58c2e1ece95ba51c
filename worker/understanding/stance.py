"""Reads a short answer: yes, no, not yet, never mind, thanks, or "any update?".

A yes, a thanks and a chaser are recognised only when every word of the message belongs to a known phrase,
so one unknown word is enough to have the ticket read as a request.
"""

import re
from dataclasses import dataclass

from worker.understanding.courtesies import message_of
from worker.understanding.findings import Stance
from worker.understanding.notices import without_boilerplate

AMOUNT_MARK = "\ue001"

_THING = (
    r"(?:(?:(?:the|my|our|this|that|your|a) )?(?:full |proposed |quoted )?(?:@amount )?"
    r"(?:refund|quote|offer|amount|credit"
    r"|@amount)"
    r"(?: (?:of|for) @amount)?|(?:(?:the|my|our) )?(?:order |invoice )?@order|it|that|this)"
)
_PHRASES = {
    "chaser": r"(?:is there |are there |do you have |have you got )?any (?:updates?|news|progress|word"
    r"|response|luck)"
    r"|(?:i'm |i am |we're |we are )?(?:just )?(?:following up|checking in|checking back|chasing(?: this)?"
    r"(?: up)?"
    r"|circling back|bumping(?: this)?|still waiting(?: (?:for|on) (?:a|an|your) (?:reply|response|update"
    r"|answer))?)"
    r"|(?:just )?wanted to (?:follow up|check in)|(?:can|could|may) (?:i|we) (?:get|have) an update"
    r"|(?:what's|what is) the (?:status|latest)|(?:a )?(?:gentle|friendly) (?:reminder|nudge)|follow up|bump"
    r"|ping|updates?"
    r"|status(?: update)?|(?:is )?any(?:one|body) there|(?:i |we )?(?:still )?(?:haven't|have not) heard "
    r"(?:back|anything)"
    r"|(?:did|have) you (?:get|had) a chance to look(?: at| into)?(?: this| it)?"
    r"|(?:有|有没有|有什么)(?:新的?|最新)?(?:进展|消息|更新|结果|回复)了?|(?:处理得?|进展|进度|现在)"
    r"(?:怎么样|如何)了?"
    r"|处理好了吗|催一下|跟进一下|还在等(?:回复)?|在吗|还没有?(?:收到)?(?:回复|消息)|还要等多久",
    "about": r"(?:on|about|regarding) (?:this|that|it|the below|(?:my|our|the) "
    r"(?:(?:last|previous|earlier) )?"
    r"(?:ticket|request|case|e-?mail|message))(?: one)?|yet|so far|请问|[吗呢]",
    # These ask us to confirm something.
    "request": r"(?:please|pls|plz|kindly) (?:confirm|approve|accept)|(?:请|麻烦)[你您]?们?(?:确认|確認|确定"
    r"|同意)",
    "no": r"no(?: thanks| thank you)?(?! (?:problem|worries))|nope|nah|(?:i |we )?(?:decline|reject)d?"
    rf"(?: {_THING})?|(?:i |we )?(?:do not|don't|dont) (?:confirm|accept|agree|proceed|go ahead)"
    rf"(?: with| to)?(?: {_THING})?"
    r"|not interested|(?:i'll|we'll) pass|我?们?(?:不同意|不接受|不确认|拒绝|不可以|不行|不用了?"
    r"|不要了?(?!退)|不需要了?|不了|不|否)",
    "yes": r"yes+|yeah|yep|yup|y|sure|absolutely|definitely|of course|affirmative|agreed"
    r"|please do(?: so| that| it)?"
    rf"|(?:(?:i|we) (?:hereby )?|(?:i'm |we're )?happy to |(?:i|we)(?:'d| would) like to )?"
    rf"(?:confirm(?:ed|ing)?|accept(?:ed)?|approved?|agree(?: to| with)?)(?: {_THING})?"
    r"|(?:you (?:can|may) |(?:i|we)(?:'d like| would like| want) to |(?:let's|ok to|okay to|happy to"
    rf"|good to) )?(?:go ahead|proceed)(?: (?:with|w/) {_THING})?"
    rf"|(?:let's )?do (?:it|that)|let's go with (?:it|that)|go for it|please process(?= ?(?:[.!,\n]|$))"
    rf"|(?:process|issue) (?:it|that|the refund)|{_THING} is (?:confirmed|accepted"
    r"|approved)"
    rf"|(?:(?:that|this|it|@amount) )?(?:works|(?:sounds|looks) (?:good|great|fine"
    rf"|fair))(?: (?:for|to) (?:me|us))?"
    rf"|(?:that's|{_THING} (?:is|looks)|looks) (?:correct|right|acceptable)(?: to (?:me|us))?"
    r"|(?:i'll|we'll) take it|(?:consider this|this is) (?:my|our) confirmation"
    r"|没有?异议|就?按(?:这个|此|你们?说的)(?:金额|方案)?(?:退款?|办理?|处理|来)"
    r"|我?们?已?(?:确认|確認|确定|同意|接受)(?:无误|(?:这个|该)?(?:退款)?(?:方案|金额)?)|是的|对的|没错"
    r"|没问题|就这样[办退]|就这么办|请?(?:继续|办理)(?:退款)?|是|对",
    "thanks": r"(?:many |big )?(?:thanks|thank you|thankyou|thank u|thx|ty|tks|cheers)"
    r"(?: (?:so|very) much| a lot| a million| a bunch| again| kindly| in advance| all| team| guys)*"
    r"(?: for (?:all )?(?:the|your) (?:(?:quick|fast|prompt|speedy|kind) )?"
    r"(?:help|reply|response|update|turnaround"
    r"|support|assistance|answer|info|information|time|explanation)"
    r"| for (?:helping|letting (?:me|us) know|clarifying|explaining|getting back to (?:me|us)"
    r"|(?:sorting|handling|resolving) (?:it|this|that)(?: out)?)(?: so quickly)?)?"
    r"|(?:much |greatly |really )?appreciated|(?:i |we )?(?:really )?appreciate (?:it|that|the help"
    r"|your help)"
    r"|(?:非常|十分|太)?(?:谢谢|謝謝|感谢|多谢|谢了)(?:你们|[你您])?(?:的(?:帮助|回复|解答|支持))?|辛苦了|🙏",
    "ok": r"ok(?:ay)?|alright|all right|fine|(?:that's|that is|@amount is) (?:fine|ok|okay|good)"
    r"(?: (?:by|with|for) (?:me|us))?|(?:(?:i'm|i am|we're|we are) )?happy with (?:that|this|it)"
    r"|好的|好|可以|行",
    "refund": r"(?:i|we)(?:'d like| would like| want) the refund|(?:refund|send|process|issue|credit)"
    rf"(?: me| us)?(?: {_THING})?(?: back)?"
    r"|(?:帮我们?|给我们?)?(?:退款|退回|退还|退|处理|安排)(?:给我们?)?",
    "detail": rf"(?:(?:for|on|of) )?{_THING}|as (?:quoted|proposed|offered|described|outlined)"
    r"|to (?:the|my|our) (?:original |same )?(?:card|payment method)|@amount|@order|订单|原路|金额|的",
    "filler": r"please|pls|plz|kindly|and|then|great|perfect|awesome|excellent|wonderful|brilliant|lovely"
    r"|good|cool"
    r"|got it|noted|understood|all (?:good|set|sorted)|that (?:helps|helped|worked)|(?:that's|very) helpful"
    r"|no (?:problem|worries)"
    r"|have a (?:good|great|nice) (?:day|one|weekend)|hi|hello|asap|now"
    r"|at your earliest convenience|as soon as (?:possible|you can)|(?:on|from) (?:my|our) (?:side|end)"
    r"|(?:that's |that is )?(?:great|good) news|(?:that would|that'd) be (?:great|perfect)"
    r"|(?:sorry|apologies) for the (?:delay|(?:late|slow) (?:reply|response))"
    r"|请|麻烦[你您]?们?了?|收到|明白|知道|了解|太好|已?解决|尽快|直接|那就|嗯|[吧了啦哈啊]|[👍😊🙂]",
}
_MATCHERS = {
    kind: re.compile(rf"(?:{phrases})(?:(?<![a-z])|(?![a-z0-9']))") for kind, phrases in _PHRASES.items()
}
_BETWEEN = re.compile(r"(?:[\s,.!?。、;:~*\"—-]|(?<=:)\))*")
_LONGEST_ANSWER = 400

_WITHDRAWS = re.compile(
    r"\b(?:(?:we|i)(?:'ll| will|'d like to| would like to|'d rather| want to|(?: have|'ve)? decided to"
    r"|(?:'re|'m| are| am)"
    r" going to) (?:just )?keep|(?:we're|i'm|we are|i am) keeping) (?:it|them|both|everything"
    r"|the (?:order|items?|product)"
    r"|@order|the \w+(?: \w+)? after all)\b"
    r"|\b(?:cancel|withdraw|withdrawing|drop|disregard|ignore|forget|retract|scrap|stop)(?: about)? "
    r"(?:the|my|our|that|this) "
    r"(?:(?:earlier|previous|last) )?(?:@amount )?(?:refund|return|request)\b"
    r"|\b(?:no longer (?:need|want|require)|(?:don't|do not|dont) (?:need|want)) (?:the|a|that|this|our"
    r"|my) refund"
    r"|\bno longer (?:want|wish|need) to return (?:it|them)|\b(?:don't|do not) refund (?:it|them|us|me)"
    r"|\bchanged (?:my|our) minds? and (?:will|want to|would like to) keep (?:it|them)"
    r"|退[款货](?:申请)?先?(?:取消|撤[回销])"
    r"|\bno (?:need (?:for (?:a|the)|to) refund|refund (?:is )?(?:needed|necessary|required))"
    r"|\brefund is no longer (?:needed|necessary|required)|^(?:actually,? )?never ?mind\b"
    r"|(?:取消|撤回|撤销)(?:我们?的|这个|之前的)?(?:退款|退货|申请)|不(?:用|需要|想|要)?退(?:款|货)?了"
    r"|(?:不用|不需要|无需)退款|决定留[下着]"
)
_CLAUSE_ENDS = re.compile(
    r"(?: request)?(?: ?(?:$|[^a-z ])| (?:after all|any ?more|now|then|please|thanks|thank you|as|since"
    r"|because|so|and|we|i|it"
    r"|(?:for|on|of) (?:order )?@))"
)
_STILL_ASKS = re.compile(
    r"\?|吗|\b(?:if|unless|but|except|instead|only|otherwise|provided)\b|如果|除非|但|只退|否则|的话"
    r"|(?:n't|\bnot|\bnever) (?:\w+ ){0,2}(?:cancel|withdraw|drop|ignore|disregard|forget|stop|keep)"
    r"|(?:不要|别|不想|没有?)(?:取消|撤)"
)
_ASKS_MONEY = re.compile(
    r"(?<!the )(?<!a )\b(?:refund|return|credit|reimburse) (?!request)|\b(?:want|need|like|give us) an? "
    r"|money back|replace|exchange|请退|要退|换货|补发"
)
_POSTPONES = re.compile(
    r"^(?:(?:no|yes|ok|okay|please|thanks|sorry|but|actually)\W+){0,3}(?:not (?:just )?(?:yet|now|right now"
    r"|today)"
    r"|(?:(?:hold|hang) on|wait|(?:maybe )?later)(?=\W*$|\W+(?:please|for|until|till|a \w+)\b))|\bhold off\b"
    r"|\bput (?:it|this|that|the refund) on hold"
    r"|\b(?:don't|do not) (?:\w+ ){1,4}yet\b|\b(?:let me|(?:i|we) (?:need|have) to|(?:i|we)'ll) (?:first )?"
    r"(?:think|check with|ask (?:my|our)|confirm with|get back to you|confirm later|let you know)"
    r"|先(?:不要|别|不|等)|暂时?不|等[一等]下?|稍等|稍后再|再(?:想想|考虑)|考虑一下"
)
_OBJECTS = re.compile(
    r"\b(?:do not|don't|no refund|not yet|but|if|unless|instead|wait|hold|stop|make it)\b|^no\b|不要|不退"
    r"|先别|但|如果|改成",
    re.I,
)
_QUALIFIES = re.compile(
    r"\b(?:but|if|unless|only|instead|not|no|don't|wait|hold|cancel|stop|make it|wrong|should be|rather"
    r"|actually)\b"
    r"|[?但不别改等]|如果|取消",
    re.I,
)


@dataclass(frozen=True)
class Answer:
    stance: Stance = "none"
    thanks_only: bool = False
    chaser_only: bool = False


def subject_objects(subject: str) -> bool:
    """Whether a new subject speaks against a yes. "Dock not working" does not."""
    return bool(_OBJECTS.search(subject))


def qualifies(text: str) -> bool:
    """Whether words typed inside the quote could be a condition on a yes."""
    return bool(_QUALIFIES.search(without_boilerplate(text)))


def read_answer(text: str) -> Answer:
    """Read the customer's own words, with order ids and amounts overwritten by their marks."""
    if len(text) > 10 * _LONGEST_ANSWER:
        return Answer()
    message = message_of(text).lower()
    message = re.sub("\ue000+", "@order", re.sub(f"{AMOUNT_MARK}+", "@amount", message))
    message = re.sub(r"[ \t]+", " ", message)
    kinds = _phrase_kinds(message)
    asks = "?" in message or "about" in kinds
    said = kinds - {"filler"}
    if "chaser" in said and said <= {"chaser", "about", "thanks", "ok"}:
        return Answer(chaser_only=True)
    if not asks and message.count("@amount") <= 1 and said <= {"yes", "ok", "refund", "detail", "thanks"}:
        # "OK, thanks" may only acknowledge the mail.
        # "可以退款" is as often a question.
        agrees = said >= {"ok", "refund"} and not message.startswith("可以退")
        if "yes" in said or agrees or (kinds == {"ok"} and "..." not in message):
            return Answer("confirm")
        return Answer(thanks_only="thanks" in said and said <= {"thanks", "ok"} and "please" not in message)
    if _withdraws(message):
        return Answer("withdraw")
    if _postpones(message):
        return Answer("postpone")
    return Answer("decline" if not asks and "no" in said and said <= {"no", "thanks"} else "none")


def _phrase_kinds(message: str) -> set[str]:
    """The kinds of phrase that make up the message, with "unknown" if any word is left over."""
    if len(message) > _LONGEST_ANSWER:
        return {"unknown"}
    kinds, position = set(), _skip(message, 0)
    while position < len(message):
        ends = {
            kind: found.end()
            for kind, matcher in _MATCHERS.items()
            if (found := matcher.match(message, position))
        }
        if not ends:
            return {"unknown"}
        kind = max(ends, key=ends.__getitem__)
        kinds.add(kind)
        position = _skip(message, ends[kind])
    return kinds


def _skip(message: str, position: int) -> int:
    between = _BETWEEN.match(message, position)
    return between.end() if between else position


def _postpones(message: str) -> bool:
    if "?" in message or len(message) > _LONGEST_ANSWER:
        return False
    others = [sentence for sentence in re.split(r"[.!。\n]\s*", message) if not _POSTPONES.search(sentence)]
    return bool(_POSTPONES.search(message)) and "unknown" not in _phrase_kinds(" ".join(others))


def _withdraws(message: str) -> bool:
    if _STILL_ASKS.search(message):
        return False
    # "I don't want the refund sent to my old card" goes on to mean something else.
    if not any(_CLAUSE_ENDS.match(message, found.end()) for found in _WITHDRAWS.finditer(message)):
        return False
    return not _ASKS_MONEY.search(_WITHDRAWS.sub(" ", message))
