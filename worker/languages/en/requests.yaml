# Requests for money back. The text is marked and matched as in stance.yaml.
# With no LLM, a request is quoted only if the lists down to `neutral` make up its whole sentence.
# Do not add a wording here to get it quoted: an LLM reads the rest, and without one they get a question or a person.
money_back:
  patterns: ['(re-?fund(ed)?|reimburse(d|ment)?|repay)\b(?! (polic|window|period|terms|status))|money back(?![ -]guarantee)']
  matches: [refund, my money back]
  misses: [your refund policy, get it back]
# It counts only beside an order, an item or a sum.
returns:
  patterns: ['return(ing)?|send back|(?<=@amount )back']
  matches: [return, "@amount back"]
  misses: [get back to me]
asking:
  patterns:
    - please|pls|plz|kindly|(can|could|would|will) (you|u)|(can|could|may) (i|we)|is it possible|would it be possible
    - (i|we)('d| would)? (like|want|need|request)|(i'm|i am|we're|we are)( requesting| writing to (ask for|request)|(?= returning))
  matches: [could you, we would like]
  misses: [they said]
whole:
  patterns: ['in full|full|whole|entire|everything|all of it|(all|both) (the )?items|including (the )?shipping']
  matches: [in full]
  misses: [partly]
except:
  patterns: ['except( for)?|but not|(?<=everything )but|(?<=all )but|(?<=@order )but|apart from|excluding']
  matches: [apart from]
  misses: [including]
shipping:
  patterns: ['(shipping|postage)( (fees?|charges?|costs?))?|delivery (fees?|charges?|costs?)']
  matches: [shipping fee]
  misses: [delivery]
unused:
  patterns: ['(unused|remaining) (part|portion|time|period|months|days)|(rest|remainder) of (the|my|our) (year|month|term|period|subscription)|pro[ -]?rat(ed|a)']
  matches: [unused months, pro-rata]
  misses: [unused seats]
duplicate:
  patterns: ['(duplicate|double)( (charge|payment))?']
  matches: [duplicate charge]
  misses: [single charge]
# The duplicate, if the message says `charged_twice`.
one_of_two:
  patterns: ['one of (them|the (two|charges|payments))|(second|extra) (charge|payment|one)']
  matches: [one of them]
  misses: [all of them]
latest:
  patterns: ['latest|most recent|last(?= (order|invoice|payment|charge|renewal))']
  matches: [last invoice]
  misses: [last week]
month_names: [january, february, march, april, may, june, july, august, september, october, november, december]
month:
  patterns: ['(january|february|march|april|may|june|july|august|september|october|november|december)(''s)?(?= (order|invoice|payment|charge|renewal))']
  matches: [the march invoice]
  misses: [may i]
monthly:
  patterns: ['monthly']
  matches: [the monthly plan]
  misses: [last month]
yearly:
  patterns: ['yearly|annual(ly)?']
  matches: [the annual plan]
  misses: [last year]
# These three say how it stands to an earlier request.
more:
  patterns: ['another|also|too|as well|one more']
  matches: [another]
  misses: [other]
instead:
  patterns: ['instead|(i|we) meant?|make (it|that)|actually']
  matches: [i meant]
  misses: [we made]
only:
  patterns: ['only|just']
  matches: [just]
  misses: [also]
"and":
  patterns: ['and|&']
  matches: [and]
  misses: [or]
order:
  patterns: ['order|invoice|purchase|subscription|plan|renewal|payment|charge|money']
  matches: [renewal]
  misses: [duty]
neutral:
  patterns:
    - (back )?to (the|my|our) (original|same) (card|payment method)|as soon as possible|if possible|(it|that)('s| is| was)|is
    - (my|our|the)(?! refund)|an?|all(?= (of )?(the|our|my) @item)|both|it|this|that|me|us|to|of|on|for|from|number|get|have|issue|process|give|annual|yearly|monthly
    - hi|hello|yes(,? but)?|ok|okay|oh|then|sorry|thanks|thank you|now|today|asap
  matches: [to my original card]
  misses: ["50%"]

# Where a reason or a further request starts or ends, within a sentence.
joint:
  patterns:
    - ',? (so|because|since|as(?= (it|they|we|i) ))( |$)|[,:] (?=(it|they|we|i|please) )'
    - ',? and (then )?(?=(please )?(refund|cancel|close))|(?<=@amount )for (?!@|order |invoice )|(?<=@amount on @order )for '
  matches: ['it broke, so refund it']
  misses: [the mouse and the cable]
cancels:
  patterns: ['(^|, |please |you |(want|like|need) to )(cancel|close|terminate)']
  matches: [cancel our plan]
  misses: [we forgot to cancel]
# It is the whole subscription that they end, or meant to.
ends:
  patterns: ['(cancel(l?ed|l?ing)?|clos(e|ed|ing)|terminate)( it| (my|our|the) (\w+ly |annual |@plan )?(subscription|plan|account))?(?=\W*$| (and|before|in time) )']
  matches: [we forgot to cancel, please cancel our plan]
  misses: [cancel her account, cancel two of them]
charged_twice:
  patterns: ['(charged|billed|debited|paid)( [@\w'']+){0,5} (twice|two times)|double[ -]?(charg|bill)\w*|duplicate (charge|payment)']
  matches: [charged us twice]
  misses: [asked twice]

# Elsewhere in the message, each of these stops a quote.
# A condition, someone else's words, or a way of paying. A person gets the ticket.
for_staff:
  patterns:
    - if(?! (possible|you (need|have) any))|unless|otherwise|in case|(said|says|wrote|told \w+)(?=[:,]| no|$)
    - credit(?! card)|voucher|gift card|coupon code|cash|che(ck|que)(?= (please|instead))|paypal|iban|wire|bank (transfer|account)|(different|new|other|another) (card|account)|replace\w*|exchange
  matches: [as store credit, if it has not shipped]
  misses: [we paid by credit card]
# It takes something back, or changes the sum.
qualifies:
  patterns:
    - except|apart from|minus|less|half|\d+ ?%|percent|each|per|plus|partial(ly)?|part of|some of|not all|the rest|the difference|keep(ing)?\b(?! \w+ing)
    - instead|actually|rather|never ?mind|scratch that|second thoughts?|(don't|do not|no) refund|back|<money_back>|^\W*(but|only|just|or|no)
  matches: [we only need the tax back]
  misses: [it keeps failing]
# A part of a subscription. It matters even beside "the unused time" or an invoice's number.
part_of_plan:
  patterns: ['seats?|licen[sc]es?|users?|members?|add[ -]?ons?|downgrad\w+']
  matches: [two users left]
  misses: [we never used it]
# A period, or a part of the bill. It matters where the request itself names none.
part_of_it:
  patterns:
    - (\d+|a|an|one|two|three|four|five|six|few|several|last|past|first) (days?|weeks?|months?)(?! ago)|unused|remaining|pro[ -]?rat\w+|since \w+|outage|downtime
    - fees?|vat|tax(es)?|dut(y|ies)|surcharge|overage|add-?ons?|extra|deposit|discount|over-?(charg|bill)\w*|too (much|many)|seats?|licen[sc]es?(?= (we|that|of))|downgrad\w+|missing|shipping|postage|only|one of|paid for (?!it|this|the order|@)
  matches: [a late fee, for two months]
  misses: [it is the wrong size]
