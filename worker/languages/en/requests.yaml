# Requests for money back. The text is marked and matched as in stance.yaml.

# 1. Finding a request: a `money_back` word, led by an `opening` or standing as an order to us.
money_back:
  patterns:
    - (re-?fund(ed|ing)?|refnd|refun|reufnd|reimburse(d|ment)?)\b(?! (polic|window|period|terms|guarantee|process|rules|option|button|status|confirmation|receipt|form|page|fee|eligib))
    - (money|cash)[ -]back(?![ -]guarantee)|(pay|paid) (me |us )?back|repay|repayment
  matches: [refund, my money back]
  misses: [your refund policy, get it back]
# These often mean something else, so they count only beside a sum, an order or an item, or if the screen agrees.
maybe_money_back:
  patterns:
    - credit(ed)?(?! (card|note|limit|balance))|revers(e|ed|al)|compensat(e|ed|ion)
    - return(ed|ing)?(?! (polic|label|address|window|period|shipping|postage|to ))|returned(?= to (me|us|my|our|the))
    - (?<=@amount )back|(?<=payment )back|(?<=price )back|(?<=amount )back|(?<=fee )back|(?<=it )back(?= (on|onto|to) (my|our|the) (card|account))|(?<=charge )back|(?<=renewal )back|(send|sending|give|get) back|(?<=send it )back|(?<=send them )back|(?<=one of them )back|(?<=@item )back(?! in stock)
    - owe (me|us)
  matches: [credit us, "@amount back"]
  misses: [credit card]
# Alone it names no sum, unlike "a refund".
open_ended:
  patterns: ['credit(ed)?|compensat\w+|owe (me|us)']
  matches: [a credit]
  misses: [a refund]
opening:
  patterns:
    - please|pls|plz|kindly|(can|could|would|will) (you|u|someone|somebody)|(any|is there any) chance|would you mind
    - ((i|we)('d| would| will|'ll)? ?|would |and )(\w+ly |just |also |still |now |therefore |only |rather )?(like|love|want(ed)?|need|wish|request|ask|expect|demand|require|prefer|insist on|appreciate|be grateful|hope)
    - (i'?m|i am|we're|we are|i was|we were) (\w+ly |just |therefore |now |also )?(requesting|asking|writing|hoping|looking|seeking|reaching out|wondering|returning|sending|owed|due|entitled)
    - ^(requesting|request|need|want|asking|looking|hoping|seeking)|give (me|us)|send (me|us)|you (need to|must|should|can|owe)|(needs?|has|have) to be|(should|must) be|go ahead and|(if|way|hoping|hope) (you|we|i) (could|can|would)|(i|we)('ll| will)? (have|need) to (ask|request)|asked me to|if you (don't|do not|won't)|unless you
    - <may_i>
  matches: [could you, we would like]
  misses: [they said]
# Asks whether, so with no order in sight it may be a question about the policy.
may_i:
  patterns:
    - (can|could|may) (i|we|this|that|it|the|my|our|(order |invoice )?@order)|(is|would) it (still |be )?possible|is there (a|any) way
    - how (do|can|should) (i|we)|(am i|are we) (still )?(eligible|entitled|able)
  matches: [can i]
  misses: [can you]
# The money word as an order to us, with no opening.
commands:
  patterns: ['^(refund|reimburse|repay)(?= (me|us|my|our|the|it|them|this|that|all|both|every|half|about|around|up to|at least|only|just|order|invoice|one|two|a |@|\d))']
  matches: [refund my order]
  misses: [refund was late]
# A request even beside a complaint about waiting.
plain_demand:
  patterns: ['^\W*((please|pls|kindly|just|so|and|now|also|(can|could|would|will) you)\W+)*(refund|reimburse)(?! (status|request|for|not|has|is|was))|(want|like|need|request|expect|demand)(ing)? (an? |(my|our) money|@amount)']
  matches: [please refund me]
  misses: [please check my refund]
# Speaks of a refund without asking for one.
told_of:
  patterns: ['(?<!be )(refunded|reimbursed|returned|credited|reversed)$|(the|your|that|this) (@amount )?refund$']
  matches: [you refunded]
  misses: [to be refunded]
# Weighs a refund up, and does not ask for one.
musing:
  patterns: ['(?<!how )(should|would|will|do|shall|did) (i|we)|(was|were) going to|thinking (of|about)|considering|(i|we) (might|may)']
  matches: [should i]
  misses: [could i]
general_question:
  patterns:
    - how (do|does|can|should|to|long|much|many|are|is|will)|what|when (will|do|does|can|is|are)|why|where|do you|does|whether|eligible|entitled|(tell|let) (me|us)( know)?|explain|know
  matches: [how do i]
  misses: [could you]
# Just before the money word.
refusal:
  patterns:
    - (?<!you )(?<!you do )(not|\w+n't|dont|no|never|without|rather than|instead of|no longer)( (want\w*|need\w*|ask\w*|look\w*|expect\w*|request\w*|interested in|after|think|like|for|an?|the|any|my|our|to|i|we|you|us|me|be|really|actually|even|issue|process|give|send|get|full|partial|of|@amount))* ?$
  matches: [i don't want a]
  misses: [i want a]
# The customer's own customers are meant.
someone_elses:
  patterns:
    - (refund\w*|reimburse|money back)( \w+){0,2} (an?|my|our|the|to) (customer|client|buyer|guest|shopper|donor|member|attendee)s?('s)?
    - in order to (issue|give|send|process|make) an? refund|(i|we) (need|want|have|am trying|tried) to (issue|give|send) an? refund
    - (customer|client|buyer|guest|shopper|donor|attendee)s? (wants?|asked|is asking|requested|needs?)
  matches: [refund a customer]
  misses: [refund me]
# In the request's sentence, it makes the request depend on something.
supposing:
  patterns:
    - if(?! (at all )?(possible|so|you (can|could|would|don't mind|are able|need|have any)\b(?!')|(that|it|this)('s| is| would be) (still |at all )?(ok|okay|possible|alright|all right|fine|not too late|easier)|(i|we) (can|could|might)\b(?!')|(it|this|that) (can|could) be|there('s| is) any))
    - unless|in case|otherwise|provided that|failing that|either
  matches: [if it has not shipped]
  misses: [if possible]
clause_break:
  patterns: ['(and|but|so|because|since|as|therefore|hence|then|which|that''s why)']
  matches: [so]
  misses: [my]

# 2. What is asked back. The request must consist of these phrases up to an `end`, or it is not quoted.
end:
  patterns:
    - because|since|as(?! (well|soon|a |per))|due to|owing to|given|seeing|so(?! far)|when|after|before|now that|once
    - (it|they|this|that)('s|'re| is| was| were| are| has| have| had| does\w*| do\w*| did\w*| arrived| came| broke| never| just| stopped| won't| isn't| wasn't)
    - (and|then|plus)( also| then| please| can you| could you)* (cancel|close|stop|end|terminate|turn|switch|move|remove|delete|downgrade|update|change|make sure|ensure|confirm|let|tell|send (me|us)|email|have|don't|do not|not (charge|bill|renew)|i|we|(my|our|the) (subscription|plan|account) (cancell?ed|closed))
    - thanks?( you)?|cheers|or (i|we)('ll| will)|or else|if
  matches: [because, and cancel]
  misses: [the mouse]
# Starts to say which one. That ends the request too, unless it picks some out of "everything".
which:
  patterns:
    - which|that (i|we|you|was|were|is|are|has|have|had|went|came|arrived|got|just|hit|renewed)|(i|we)('\w+)?|you (just )?(charged|took|billed|sent|made)
    - made|placed|bought|purchased|ordered|charged|billed|taken|dated
  matches: [that arrived]
  misses: [the mouse]
all_things:
  patterns: ['(everything|all|both|them|those|items) $']
  matches: ['all the items ']
  misses: ['the order ']
whole_order:
  patterns: ['(whole|entire|full|complete) (order|invoice|purchase|lot|thing|@order)|everything|(all|both) (of )?(it|them|(the |my |our )?items)|(order|@order) in full|full refund (of|for|on) (the |my |our )?(order|@order)']
  matches: [the whole order]
  misses: [a full refund]
whole:
  patterns:
    - in (full|its entirety)|full(y)?|completely|complete|whole( thing| lot)?|entire(ly|ty)?|total|everything( (i|we) (paid|bought|ordered))?|all of (it|them)|(all|both) (the |of the |my |our )?(items|products|things|money)|(the )?lot
  matches: [in full]
  misses: [partly]
all:
  patterns: ['(all|both)( of)?']
  matches: [both]
  misses: [one]
order:
  patterns:
    - order|invoice|purchase|subscription|plan|membership|renewal|auto-?renewal|transaction|upgrade|bill|receipt
    - (what|all) (i|we)('ve| have)? paid
  matches: [renewal]
  misses: [duty]
# It may stand for the order or for a part that was mentioned before.
pronoun:
  patterns:
    - (it|them|this|that|these|those)(?= ?($|[^a-z @])| (please|pls|back|for|to|in|as|and|because|since|refunded|reversed|returned|be|now|today|asap|if|so|immediately|right|on)\b)
  matches: [it please]
  misses: [my order]
an_item:
  patterns: ['item|product|(this|that) one']
  matches: [that one]
  misses: [order]
charge:
  patterns: ['charge|payment|amount|cost|price|money|funds|sum|(subscription|renewal|annual|monthly|yearly|membership) fee']
  matches: [charge]
  misses: [tax]
latest:
  patterns: ['latest|(most )?recent|last(?= (order|invoice|payment|charge|renewal|purchase|bill))|newest|(this month|today|yesterday)''s']
  matches: [last invoice]
  misses: [last week]
# Some order before the latest, if there are several.
earlier:
  patterns: ['last (month|year)|previous|earlier|first|older']
  matches: [last month]
  misses: [last invoice]
shipping:
  patterns:
    - (express |expedited |priority |next.day |overnight )?((shipping|postage)( (fees?|charges?|costs?))?|delivery (fees?|charges?|costs?))
  matches: [shipping fee]
  misses: [delivery]
with_shipping:
  patterns: ['(including|incl\.?|with|inclusive of) (the )?(<shipping>|delivery|tax|vat)']
  matches: [including shipping]
  misses: [shipping]
unused:
  patterns:
    - (unused|remaining|unexpired|leftover) (\w+ )?(part|portion|time|period|months|days|term|balance of the (year|term|subscription))( (of|on) (the|my|our|this) (year|month|term|period|contract))?
    - (rest|remainder) of (the|my|our|this) (\w+ )?(year|month|term|period|subscription|plan|contract)|remainder
    - (on a )?(pro-?rat(ed|a)|pro rata)( basis)?
    - (the )?(months|time|days|part|portion|period|what) (that )?((i|we) (haven't|have not|won't|will not|didn't|did not) (be )?us(e|ed|ing)|(i|we) have left|(is |are )?(left|remaining))|what's left
  matches: [unused months, pro-rata]
  misses: [unused seats]
duplicate:
  patterns:
    - (duplicated?|double|doubled|repeated)( (charge|payment|one|transaction|invoice|billing))?
  matches: [duplicate charge]
  misses: [single charge]
# The duplicate, if the message says that it was charged twice.
one_of_two:
  patterns:
    - one of (them|those|these|the two|the)( (charges|payments|two))?|(second|extra|additional|other) (charge|payment|one|transaction)|one(?= ?($|[.!?,]))
  matches: [one of them]
  misses: [all of them]
partial:
  patterns: ['partial(ly)?']
  matches: [partial]
  misses: [full]
except:
  patterns: ['except( for)?|but( not)?|apart from|other than|excluding|aside from']
  matches: [apart from]
  misses: [including]
instead_of:
  patterns: ['(instead of|rather than|not)( the)? @amount']
  matches: [instead of @amount]
  misses: [instead]
out_of:
  patterns: ['(out of|(?<!refund )of|from|on|off) (the|my|our|that) @amount( (i|we) paid)?']
  matches: [of the @amount]
  misses: [of @amount]
"and":
  patterns: ['and|plus|as well as|along with|together with|&|\+']
  matches: [plus]
  misses: [with]
"or":
  patterns: ['or( maybe| perhaps)?']
  matches: [or]
  misses: [and]
"for":
  patterns: ['for|to cover|towards?|off']
  matches: [to cover]
  misses: [with]
neutral:
  patterns:
    - <welcome>|the month of
    - (back )?((on|in)?to|on) (the|my|our|that) (original |same |company )?(credit |debit )?(card|account|payment method|form of payment|method of payment|visa|mastercard|amex)( (on file|(that )?(i|we) (paid with|used)|ending( in)? \d+))?
    - (as soon as|when(ever)?) (possible|you can|you get a (chance|moment))|at your earliest convenience|right away|straight away|as well|the following( items)?|these items(?= ?:)|for (me|us)(?! to)|instead of (an? )?(replacement|exchange|repair|credit)|instead(?! of)
    - if (at all )?possible|if (you|i|we) (can|could|would)|if (that|it|this)('s| is) (still )?(ok|okay|possible)|be (so kind as|kind enough|able)|help( me| us)?( with)?|as a (gesture of goodwill|goodwill gesture|one-time courtesy|courtesy)
    - (dated |placed |made )?(on |from )?<date>
    - (i|we) paid( for)?(?! @amount)|(proceed|go ahead) with|(it|this|that) (would|could|can) be|it if|if (it|this|that)
    - a single|one more|an?|the|my|our|your|this|that|these|those|me|us|you|to|of|on|in|from|under|against|re|regarding|about(?! @amount)|number|no\.|id|ref|be|is possible
    - get(ting)?|have|having|receive|obtain|issue|issuing|issued|process|processing|processed|arrange|arranged|initiate|start|give|giving|send|sent|put|make|do|put through|provide|grant|approve|organi[sz]e|sort( out)?|request(ed|ing)?|ask|apply|claim|see|back|needed|required|wanted
    - please|pls|plz|kindly|just|only|also|too|another|further|now|today|asap|immediately|promptly|urgent(ly)?|still|simply|possibly|maybe|perhaps|actually|really|formally|therefore|hi|hello|hey|ok|okay|yes|sorry|again|exactly|quick(ly)?
    - pro|premium|team|business|starter|basic|standard|enterprise|annual|yearly|monthly|previous|earlier|accidental|unwanted|unexpected|automatic|mistaken|broken|damaged|faulty|defective|cracked|missing|unopened|new|original|goodwill|service|sla
  matches: [to my original card, please]
  misses: ["50%"]
# After the money word, it makes a request as an `opening` does.
welcome:
  patterns: ['(would|will) be (much |greatly |very |most )?(appreciated|great|good|nice|welcome|fair|ideal|helpful)|(is|seems) (only )?(fair|in order|due|reasonable)']
  matches: [would be much appreciated]
  misses: [was appreciated]
# Says nothing before the money word, though it would after it.
lead:
  patterns: ['(it|that) would be (\w+ )?(great|good|nice|appreciated|helpful|wonderful|possible)|can|could|would|will|might|if|whether|i|we|mind|able|possible|wondering|think|believe|feel|like|want|need|go ahead and|all|very much']
  matches: [if we could]
  misses: [half]
date:
  patterns:
    - (the )?\d\d?(st|nd|rd|th)?( of)? <month>( 20\d\d)?|<month>( \d\d?(st|nd|rd|th)?)?(,? 20\d\d)?('s)?|the \d\d?(st|nd|rd|th)|20\d\d-\d\d-\d\d
    - (yesterday|today|this morning|last night|(this|last) (week|month|year)|(last )?(mon|tues|wednes|thurs|fri|satur|sun)day)('s)?
  matches: [3 july 2026, yesterday]
  misses: [soon]
months: [january, february, march, april, may, june, july, august, september, october, november, december]
# A month that dates the order, which "may I" does not.
of_month:
  patterns: ['(?!may (i|we|you)\b)<month>(''s)?']
  matches: [the march invoice]
  misses: [may i]
month:
  patterns: ['jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?']
  matches: [july]
  misses: [spring]
# May lead an answer to our question, or a correction.
answer:
  patterns:
    - (it|that|this|which)('s| is| was| would be| should be| should have been)|(i|we) (meant?|want|need|would like)|(i|we)'d like|make (it|that)|change (it|that) to|let's (say|do)
    - (is|was)|no|but|oh|and(?= (also )?(the|my|our) @item (too|as well))|oops|whoops|my (bad|mistake)|apologies|wrong (order|invoice)( number)?|correction|typo|here you go|sure|thanks?( you)?|one
  matches: [it's, make it]
  misses: [why]

# 3. Words elsewhere in the message that may change what is meant.
arithmetic:
  patterns:
    - minus|less (the|any|@amount|what|\d+)|deduct(ing)?|subtract\w*|net of|take off|taking off
    - half(?! (an? |the |of the |our |my )?(hour|day|week|month|year|time|team|way))|(a|one|two)[ -](third|quarter|fifth)s?(?![ -](party|time))|\d+ ?(%|percent)(?! (uptime|sure|availability))
    - never ?mind|scratch that|second thoughts?|forget (it|that)|changed? (that|it) to|make (it|that) @amount
  matches: [minus, "50%"]
  misses: [half an hour]
# After a sum.
multiplies:
  patterns: ['each|apiece|per|every|times|twice|x ?\d+|\d+ ?x|@amount ?(/|a )(month|year|seat|user|day)|plus|on top|both|less|more|(and|or) (the |my |our )?(@item|<shipping>|tax|vat)']
  matches: [each]
  misses: [once]
narrows:
  patterns:
    - except|apart from|other than|excluding|exclude|aside from|leave out|leaving out|but not|not (all|everything|the (whole|full|entire))
    - (?<!not )(?<!n't )(?<!not to )(?<!want to )(?<!need to )(?<!reason to )keep(ing)? (the|one|two|some|a few|my|our|\d+|@item|@amount|what)|(i|we)('d like| would like| want| need) to keep|the rest|the others?(?! day)|everything else
    - partial(ly)?|(part|portion|some|one|two|three|\d+) of (the|my|our) (order|items?|invoice|amount|money|charge|payment|products?)|the difference
    - pro-?rat\w+|pro rata|(unused|remaining) (\w+ )?(part|portion|time|period|months|days)|remainder
  matches: [the rest, keeping the @item]
  misses: [we cannot keep the thing]
# At the start of what follows the request.
afterthought:
  patterns: ['^\W*(but|only|just(?! (let|wanted|to|so|in case|realis|realiz|notic))|not(?! (happy|impressed|what|sure|a good|using|needed))|well|or(?! (i|we)(''ll| will)| else)|i mean|that is,|specifically|namely|and (the|my|our)|plus)']
  matches: [but not all]
  misses: [it broke]
# A part of the bill, which "refund it" could mean.
part:
  patterns:
    - (?<!renewal )(?<!subscription )(?<!annual )(?<!monthly )fees?|vat|tax(es)?|gst|dut(y|ies)|customs|surcharge|overage|add-?ons?|extra|additional|interest|penalty|deposit|tip|insurance|warranty|gift.?wrap\w*
    - over-?(charg|bill|paid|pay)\w*|too (much|many|high)|more than|wrong (amount|price|rate)|discount|coupon|promo\w*|voucher|price (drop|match|increase|went)\w*|cheaper|instead of|should (only )?have been
    - (paid|pay|charged)( \w+){0,2} (for )?(express|expedited|priority|next.day|overnight|shipping|postage|delivery)|(shipping|delivery) (charge|cost)s?
    - (unused|empty|spare|inactive|removed|only (use|used|have|had|need|needed))( \w+){0,2} (seats?|licen[sc]es?|users?)|only (use|used|need|needed|have) \d+|downgrad\w+|outage|downtime|was down
    - (paid|charged|billed)( me| us)?( @amount)? for (?!((an?|the|my|our|this|that|another|next|whole|full|entire|new|second|annual|yearly|monthly|wrong|one|pro|premium|team|business) )*(order|invoice|subscription|plan|renewal|membership|year|month|12 months|period|account|service|product|software|tool|app|upgrade|something|nothing|it|this|that|@plan|@item|@order|<month>)\b)\w+
    - missing|(only|just) (got|received)|one of (them|the|these|those)|(some|two|three|\d+) of (them|the|these|those)
  matches: [a late fee, overcharged]
  misses: [the renewal fee]
# Something in an order, by a name that the order does not use.
thing_in_order:
  patterns: ['(the|my|our) (?!(order|items|products|parcel|package|box|delivery|goods|quality|invoice|charge|payment) )\w+( \w+)? (in|from|on|of) ((my|our|the) )?(order|@order)']
  matches: [the headset in @order]
  misses: [the parcel from @order]
# A sum that "refund it" can only mean.
overcharge:
  patterns: ['over-?(charged|billed|paid)( me| us)?( by)? @amount|@amount (too much|extra|overcharge|(\w+ )?(fee|surcharge|penalty))']
  matches: [overcharged by @amount]
  misses: [paid @amount]
charged_twice:
  patterns:
    - (charged|billed|debited|paid|invoiced|taken|took|went through|appears?|shows? up|hit)( [@\w']+){0,6} (twice|two times|2 times|2x)|double[ -]?(charg|bill|pay|paid)\w*|duplicated? (charge|payment|billing|invoice|transaction)
    - (two|2) (identical |separate |@amount )*(charges|payments)|(is|was) a duplicate
  matches: [charged us twice]
  misses: [asked twice]
# Says that an item stays, or only lists it.
not_returned:
  patterns: ['keep(ing)?|(not|don''t|no need to) (refund|return)|already refunded|(is|are|was|were|works?|arrived|seems?|looks?) (all |both )?(fine|ok|okay|great|good|perfect(ly)?|well)|works|love|happy with|bought|ordered|purchased|received']
  matches: [is fine]
  misses: [is broken]
faulty:
  patterns: ['broken?|damaged|faulty|defective|dead|cracked|scratched|wrong|missing|stopped|fail\w+|useless|(not|\w+n''t|never) (work\w*|arrive\w*|c[ao]me|fit|connect)']
  matches: [it is broken]
  misses: [it is fine]
keeps:
  patterns: ['(not|don''t) (refund|return)|(?<!not )(?<!n''t )(?<!n''t want to )(?<!not want to )keep(ing)?\b(?! \w+ing)|(is|are|works?) (fine|ok|okay|great)']
  matches: [we keep]
  misses: [it keeps failing]
# With an item, it shows that the trouble may lie elsewhere, or with the whole order.
not_just_it:
  patterns: ['everything|any of (it|them)|all|whole|without|nothing|only|both|love|great|perfect|(?<!not )(?<!n''t )(happy|good|fine|works)']
  matches: [i love it]
  misses: [i am not happy]
contrast:
  patterns: ['but|however|while|whereas|though|and(?= (the|my|our) @item (is|are|was|were|does|has|arrived))']
  matches: [but]
  misses: [and]
# The order is the verb's object, unlike in "a refund on @order".
the_order_itself:
  patterns: ['(refund|return(ing)?|reimburse|refund of) ((the|my|our|this) )?((order|invoice) )?@order|(refund|return) (the|my|our|this|that) (order|invoice)|(order|invoice|@order) refunded']
  matches: [refund order @order]
  misses: [a refund on @order]
as_well:
  patterns: ['also|as well|in addition|on top|too(?! \w)|plus|same (for|with|goes)|along with']
  matches: [the mouse too]
  misses: [too small]

# 4. How it stands to an earlier request.
one_more:
  patterns:
    - (another|additional|further|second|extra|one more) (refund(?! (request|e-?mail|message|reminder))|credit|@amount)(?! (request|e-?mail|message))|(refund|return) (another|one more)
    - also (refund|return|like (a refund|to return)|need (a refund|to return))|(@item|@amount|@order|shipping)( refunded| back)? (too|as well|on top)|(also|plus) (the |my |our )?(@item|@amount)
  matches: [refund another @amount]
  misses: [my second refund email]
swaps:
  patterns: ['instead|(i|we) meant?|wrong (order|invoice) number']
  matches: [i meant]
  misses: [actually]
corrects:
  patterns:
    - <swaps>|make (it|that)|change (it|that) to|actually|rather|correction|should (be|have been) @amount|^no[,.]|not @amount
    - (only|just) (refund|want|need|the|@amount|@item)|refund (only|just)|(@item|@amount) only
  matches: [make it @amount]
  misses: [refund @amount]
