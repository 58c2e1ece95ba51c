# Answers to what we last said. The text is in lower case, with @order, @amount and @item in place of an order
# id, a sum and an item's name. A phrase matches whole words only.

# A sentence is a yes, a no, a thanks or a chaser only if phrases from the lists down to `filler` make up all
# of it. The longest phrase wins; within one list the first that fits does, so put long ones first.
thing:
  patterns:
    - ((the|my|our|this|that|your|a) )?(full |proposed |quoted |partial |pro-?rated |pro.rata )?(@amount )?(refund|quote|offer|amount|credit|proposal|figure|@amount)( (of|for) @amount)?
    - ((the|my|our) )?(order |invoice )?@order
    - ((the|my|our) )?@item
    - it|that|this|the same(?! \w)
  matches: [the refund of @amount]
  misses: [a new lamp]
chaser:
  patterns:
    - (is there |are there |do you have |have you got )?any (updates?|news|progress|word|response|luck)
    - (i'm |i am |we're |we are )?(just )?(following up|checking in|checking back|chasing( this)?( up)?|circling back|bumping( this)?)
    - (i'm |i am |we're |we are )?still waiting( (for|on) (a|an|your) (reply|response|update|answer))?
    - (just )?wanted to (follow up|check in)|(can|could|may) (i|we) (get|have) an update
    - (what's|what is) the (status|latest)|(a )?(gentle|friendly) (reminder|nudge)|follow up|bump|ping|updates?
    - status( update)?|(is )?any(one|body) there|(i |we )?(still )?(haven't|have not) heard (back|anything)
    - (did|have) you (get|had) a chance to look( at| into)?( this| it)?
  matches: [any update, just following up]
  misses: [where is my order]
about:
  patterns:
    - (on|about|regarding) (this|that|it|the below|(my|our|the) ((last|previous|earlier) )?(ticket|request|case|e-?mail|message))( one)?
    - yet|so far
  matches: [on my last email]
  misses: [on the invoice]
asks_us_to_confirm:
  patterns:
    - (please|pls|plz|kindly) (confirm|approve|accept)
  matches: [please confirm]
  misses: [i confirm]
"no":
  patterns:
    - no( thanks| thank you)?(?! (problem|worries))|nope|nah|not interested|(i'll|we'll) pass
    - (i |we )?(decline|reject)(e?d)?( <thing>)?
    - (i |we |please )?(do not|don't|dont) (confirm|accept|agree|proceed|go ahead)( with| to)?( <thing>)?
  matches: [no thanks, we do not accept the offer]
  misses: [yes please]
# It can only mean that an offer is taken, so it counts even in a sentence that says more.
go_ahead:
  patterns:
    - ((i|we) (hereby )?|(i'm |i am |we're |we are )?happy to |(i|we)('d| would) like to |(i|we)('ll| will) )?(confirm(ed|ing)?|accept(ed)?|approved?|agree( to| with)?)( <thing>)?
    - (you (can|may) |(i|we)('d like| would like| want) (you )?to |(let'?s|ok to|okay to|(i'm |i am |we're |we are )?happy( for you)? to|good to|feel free to) )?(go ahead|proceed)(?! and (?!refund|process|issue|send|do|thank))( (with|w/) <thing>)?
    - yes,? please(?! [a-z])
    - (let'?s )?do (it|that)|let'?s go with <thing>|go for it|please process(?= ?([.!,]|$))|please do( so| that| it)?
    - (i am|i'm|we are|we're) agreed?|do the needful|make (it|(the )?refund)(?= ?([.!,]|$))
    - (process|issue) (it|that|the refund)|(put|push|send) (it|that) through|<thing> is (confirmed|accepted|approved)
    - (i|we)('ll| will) take <thing>|(consider this|this is) (my|our) confirmation
  matches: [go ahead with the refund, i will take it, we accept]
  misses: [maybe later]
"yes":
  patterns:
    - yes+|yeah|yep|yup|y|sure( thing)?|absolutely|definitely|of course|affirmative|agreed|correct|(it's a )?deal
    - ((<thing>) )?(works|(all )?(sounds|looks|seems) (good|great|fine|fair|right|reasonable))( (for|to) (me|us))?
    - (that'?s|<thing> (is|looks)|looks|(?<=yes )is|(?<=yes, )is) (correct|right|acceptable|fair|reasonable)( (to|for) (me|us))?
    - (that'?s|<thing> (is|will be|would be)) (all )?(fine|ok|okay|good)( (by|with|for) (me|us))?
    - (all )?(fine|ok|okay|good|alright) (by|with) (me|us)|(<thing> )?suits (me|us)( fine)?|no objections?|by all means|gladly
    - (i|we)('d| would) (like|love|appreciate) (it|that|this)
    - (that would be|that'd be) (great|perfect|lovely|good)|(that|this) will (have to )?do|(that'?s|that is|<thing> is) (all |the )(correct|right|one)|go on|(that'?s|that is) (exactly |just )?what (i|we) (want(ed)?|need(ed)?|asked for|meant)
    - ((i'm|i am|we're|we are) )?(happy|fine|ok|okay|good) with <thing>
  matches: ["yes", "@amount is fine", that works for us]
  misses: [not now]
thanks:
  patterns:
    - (many |big )?(thanks|thank you|thankyou|thank u|thx|ty|tks|cheers|👍|🙏)( (so|very) much| a lot| a million| a bunch| again| kindly| in advance| all| team| guys)*( for <kindness>)?
    - (much |greatly |really )?appreciated
    - (i |we )?(really )?appreciate (<kindness>|it|that)
  matches: [thanks so much for the quick reply]
  misses: [think about it]
kindness:
  patterns:
    - (all )?(the|your) ((quick|fast|prompt|speedy|kind|swift|clear) )?(help|reply|response|update|turnaround|support|assistance|answer|info|information|time|explanation|understanding|patience|breakdown|quote|offer)( with this)?
    - (you )?(helping|understanding|letting (me|us) know|clarifying|explaining|checking|getting back to (me|us)|(sorting|handling|resolving|looking into|dealing with|taking care of) (it|this|that)( out)?)( so (quickly|fast|promptly))?
  matches: [your quick help]
  misses: [nothing]
# A yes when it stands alone or beside the refund. With a thanks it may only acknowledge the mail.
ok:
  patterns:
    - ok(ay)?|alright|all right|fine|fair enough
  matches: [okay]
  misses: [unhappy]
refund:
  patterns:
    - (i|we)('d like| would like| want) the refund
    - (refund|send|process|issue|credit)( me| us)?( <thing>)?( back)?
  matches: [refund the @item]
  misses: [replace it]
detail:
  patterns:
    - ((for|on|of|to) )?<thing>|as (quoted|proposed|offered|described|outlined|calculated|discussed)
    - (back )?(on)?to (the|my|our) (original |same )?(card|payment method)( on file)?( (is|would be|will be) (fine|ok|okay|good|great|perfect|ideal|best)| works)?
  matches: [to the original card]
  misses: [elsewhere]
# What a yes is to, in the plural. The gate compares the number with the offer's.
two:
  patterns:
    - ((refund|for) )?((them|those|these) (both|two)|both( of)?( (them|those|these|the))?|the (two|pair)( of them)?)( (items|things|ones))?
  matches: [both of those]
  misses: [one of those]
several:
  patterns:
    - ((refund|for) )?(all( of)? (them|those|these|the items)|(them|those|these)( all| items| ones)?)
  matches: [all of them]
  misses: [some]
grumble:
  patterns:
    - ((but|though|although|even though|even if) )?((i'm|i am|we're|we are) )?(still )?(not (very |too |exactly |really )?(happy|thrilled|pleased|impressed)|(a bit |a little |very )?disappointed)( (about|with) (it|this|that))?
  matches: [though i'm not thrilled]
  misses: [though i'm not sure]
# It closes the matter, as a thanks does.
solved:
  patterns:
    - all (good|set|sorted)( now)?|(that|it) (helps|helped|worked|did it|did the trick|(fixed|solved|sorted) it)|(it )?(works|is working) now|(problem )?solved
  matches: [that fixed it]
  misses: [that broke it]
# It leaves a yes standing. Beside a thanks it shows that something is still open.
comment:
  patterns:
    - <grumble>|anyway|i guess|i suppose|asap|now|today|at your earliest convenience|as soon as (possible|you can)|when(ever)? you (can|get a chance)
  matches: [anyway]
  misses: [but]
filler:
  patterns:
    - got it|noted|understood|(that )?makes sense|(that'?s|very) helpful
    - no (problem|worries)|(have an? \w+|enjoy (the|your)( rest of (the|your))?) (day|one|weekend|week|morning|afternoon|evening|holidays?|break)|(that'?s |that is )?(great|good) news
    - (on|from) (my|our) (side|end)|(that'?s|that is) (great|perfect)|(sorry|apologies) for the (delay|hassle|trouble|(late|slow) (reply|response))
    - please|pls|plz|kindly|and|then|great|perfect|awesome|excellent|wonderful|brilliant|lovely|good|cool|fantastic
    - (hi|hello|hey)( again| there)?|oh|ah|well|so|just|indeed
  matches: [no worries]
  misses: [but]

# The lists from here on are searched for anywhere in a sentence.

# What comes before it is a grumble: "Not happy, but yes".
concession:
  patterns:
    - but(?=,? (yes|ok|okay|fine|sure|alright|(please )?(go ahead|proceed)|(i|we)('ll| will)? (take|accept)))
  matches: ["not happy, but yes"]
  misses: ["yes, but later"]
# Starts a further request after a yes.
goes_on:
  patterns:
    - (and|also|plus)(?=,? (also |then )?(please|can|could|would|will|how|what|when|where|do|does|is|make sure|ensure|cancel|close|stop|turn|switch|remove|delete|downgrade|update|send|email|let|confirm))
  matches: [and make sure it stops]
  misses: [and the mouse]
# Starts a clause that is only polite, whatever its other words.
remark:
  patterns: ['^\W*(and )?((many )?thanks|thank you|sorry|apologies|(i |we )?(really )?appreciate|(i |we )?(look|looking) forward|(it''s |that''s |what )?a (shame|pity))']
  matches: [thank you for being so kind]
  misses: [my address is the same]
# What follows may hold a "not" that is not said of the offer.
precaution:
  patterns: ['make sure|ensure']
  matches: [make sure i'm not charged again]
  misses: [make it 300]
# Anywhere in the message, it keeps a yes from confirming.
condition:
  patterns:
    - but|if(?! (you (need|have) any|there's any|there is any|possible))|unless|only|instead|provided|providing|assuming|(as|so) long as|on (the )?condition|subject to|pending
    - however|though|although|except|actually|rather|otherwise|first|before|after|once|until|till|when (i|we|my|our|the|you've|you have)
    - wait|hold|not yet|later|tonight|tomorrow|next (week|month)|(mon|tues|wednes|thurs|fri|satur|sun)day|end of|as soon as (i|we|my|our|the|it)|(i|we)('ll| will| need to| have to| am going to|'m going to)(?! (be back|look (out|forward)|miss|recommend))|maybe(?! next)|perhaps|kidding|joking|sarcas\w+|second thoughts?|scratch that|never ?mind|changed (my|our) minds?
    - make (it|that)|wrong|incorrect|should (be|have been|include)|expected|more|too (low|little|high|much)|half|minus|less|apart from|excluding|rest|remaining|add (the|@\w+)|includ\w+|keep\w*
    - cancel (it|that|this)|(new|another|different) (one|@item)|replace\w*|exchange|swap|voucher|credit|iban|paypal|wire|bank|cheque|cash|(different|new|other|another) (card|account)
  matches: [only if it is today, to my new card]
  misses: [make sure i'm not charged again]
# Beside a yes, it only asks how the refund will go. It runs to the end of its sentence.
aside:
  patterns:
    - (how long|how soon|when (will|should|can|do|does)|(let (me|us) know|tell (me|us)|confirm|e-?mail (me|us)) (when|once|how long))(?!.*\b(but|if|unless|instead)\b).*
  matches: [how long will the refund take]
  misses: [when my boss agrees]
negation:
  patterns:
    - not|no|never|\w+n't|dont|cannot
  matches: [that isn't it]
  misses: [that is it]
# In a new subject, it speaks against a yes. "Dock not working" does not.
the_offer:
  patterns: [offer|quote|money|payment]
  matches: [about your offer]
  misses: [dock faulty]
objects:
  patterns:
    - do not|don't|no refund|not yet|but|if|unless|instead|wait|hold|stop|make it|^no|cancel\w*|withdraw\w*|keep\w*|never ?mind|declin\w+|reject\w*|disregard|ignore|changed (my|our) minds?|replace\w*|exchange|wrong amount
  matches: [cancel my refund]
  misses: [dock faulty]
withdraws:
  patterns:
    - ((we|i)('ll| will|'d like to| would like to|'d rather| want to|( have|'ve)? decided to|('re|'m| are| am) going to) (just )?keep|(we're|i'm|we are|i am) keeping) (it|them|both|everything|the (order|items?|product|subscription|plan)|@order|the (@item|\w+( \w+)?) after all)<clause_end>
    - (cancel|withdraw|withdrawing|drop|disregard|ignore|forget|retract|scrap|stop)( about)? (the|my|our|that|this) ((earlier|previous|last) )?(@amount )?(refund|return|request)( request)?<clause_end>
    - (no longer (need|want|require)|(don't|do not|dont) (need|want)) (the|a|that|this|our|my) refund<clause_end>
    - (no longer (want|wish|need) to return (it|them)|(don't|do not) refund (it|them|us|me|anything|(order )?@order))<clause_end>
    - changed (my|our) minds? and (will|want to|would like to) keep (it|them)
    - no (need (for (a|the)|to) refund|refund (is )?(needed|necessary|required))<clause_end>
    - refund is no longer (needed|necessary|required)|^(actually,? )?never ?mind<clause_end>
  matches: [we'll keep it, please cancel my refund request]
  misses: [i don't want the refund sent to my old card]
clause_end:
  patterns:
    - (?<=[a-z])(?= ?($|[^a-z @])| (after all|any ?more|now|then|please|thanks|thank you|as|since|because|so|and|we|i|it)\b| (for|on|of) (order |invoice )?@)
  matches: [keep it.]
  misses: ['12']
# In the same message, it keeps `withdraws` from counting.
still_asks:
  patterns:
    - if|unless|but|except|only|otherwise|provided
    - (\w+n't|not|never) (\w+ ){0,2}(cancel|withdraw|drop|ignore|disregard|forget|stop|keep)
  matches: [do not cancel my refund]
  misses: [cancel my refund]
postpones:
  patterns:
    - ^((no|yes|ok|okay|please|thanks|sorry|but|actually)\W+){0,3}(not (just )?(yet|now|right now|today)|((hold|hang) on|wait|(maybe )?later)(?=\W*$|\W+(please|for|until|till|a \w+)\b))
    - hold off|put (it|this|that|the refund) on hold|(don't|do not) (\w+ ){1,4}yet
    - (let me|(i|we) (need|have) to|(i|we)('ll| will)) (first )?(think|check with|ask (my|our)|confirm with|get back to you|confirm later|let you know)
  matches: [not yet, let me check with finance]
  misses: [i cannot wait to get it]
