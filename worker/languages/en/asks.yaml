# Questions and requests other than for money back. The text is marked and matched as in stance.yaml.
our_refund:
  patterns: ['(my|our|the|that|this) (@amount |promised |approved |pending )?(refund|reimbursement|money|credit(?! card))(?! (polic|window|period|terms|process|button|option))|refund (status|for (order |invoice )?@order)|been refunded']
  matches: [my refund]
  misses: [the refund policy]
ourselves:
  patterns: ['(i|we) (was|were|am|are|have|haven''t|had|still|never|returned|sent|requested|asked)|(i''m|we''re|i''ve|we''ve)|you (said|promised|told|approved)']
  matches: [i was promised]
  misses: [how long do refunds take]
waiting:
  patterns:
    - where|when|how (much )?long(er)?|how soon|status|any (news|updates?|word|progress)|update on|eta|still|yet|waiting|chas(e|ing)|follow(ing)? up|check(ing)? on
    - (not|\w+n't|never) (\w+ ){0,2}(received?|arrived?|seen?|got|show\w*|appear\w*|come|reached|landed)|no sign|what happened|(has|was|did) (my|our|the|it)
  matches: [where is, has not arrived]
  misses: [i would like]
# Beside a question about a parcel or a refund, it says why the wait matters.
explains_wait:
  patterns: ['need(s|ed)? (it|them|this|the money)|ordered|placed|bought|paid|expect\w*|suppos\w+|due|promised|urgent\w*|late|delay\w*|arriv\w+|deliver\w*|ship\w*|refund\w*|return\w*|deadline|still|yet|wait\w*|receiv\w+|track\w*|no sign|nothing|reach\w*|show\w*|appear\w*|land\w*|seen|heard|told|said|update']
  matches: [we need it by friday]
  misses: [my dashboard is blank]
time_passed:
  patterns: ['it(''s| has) been|(days?|weeks?|months?) (now|ago|since)|(i|we) (confirmed|said yes|accepted|checked)|(my|our) (bank|card|statement)']
  matches: [it has been a week]
  misses: [the export is broken]
# In a thread about a refund, it asks after that refund.
when_will_it:
  patterns:
    - (when|how soon|how long)( \w+){0,4} (it|that|this|the money|the funds)( \w+){0,2} ?(arrive|take|land|show|appear|come|reach|hit|go through|clear|back|be (there|in|on|paid|processed|sent|refunded|credited)\b)\w*|when (will|should|can|do) (i|we) (see|get|expect|receive|have) (it|that)
    - (nothing|it|the money) (has |is )?(still )?(not |hasn't |isn't )(yet )?(arrived|here|there|showing|come)|(nothing|no money) (has )?(arrived|yet)|(haven't|have not) (received|seen|got) (it|anything)|where is it
  matches: [when will it arrive]
  misses: [when do you open]
own_order:
  patterns:
    - '@order'
    - (my|our) (\w+ ){0,2}(?<!purchase )(order|parcel|package|shipment|delivery|goods)s?(?! (form|page|number field|confirmation e-?mail|address|method|option|setting|rule|rate|notification)s?)
    - (the|this|that) (parcel|shipment|courier|carrier|driver|tracking)|tracking (number|link|page|info\w*|code)|(i|we) (\w+ )?(ordered|placed an order)|(order|package) (i|we) (placed|made)
  matches: [my parcel]
  misses: [the signature request]
# Counts only if the sender has orders, since these words have other uses.
some_order:
  patterns: ['(the|this|that|an?) (order|package|delivery|box)|@item|(my|our) (\w+ )?(item|product|card|stuff|hardware|device)s?|shipped|dispatched|delivered|tracking']
  matches: [the order]
  misses: [in order to]
awaits_delivery:
  patterns: ['when (will|does|is|can|should)|where(''?s| is| are)|how (much )?long(er)?|track|status of|waiting (for|on)|(has|have|did) .{0,30}(ship(ped)?|left|dispatched)']
  matches: [where is]
  misses: [please change]
asks_where:
  patterns: ['where|when will|status of|tracking (number|link)']
  matches: [where is it]
  misses: [it never came]
awaits_own_order:
  patterns:
    - (<awaits_delivery>)\b[^.?!]{0,40}((my|our) (\w+ )?(?<!purchase )(order|parcel|package|shipment|delivery)s?(?! (form|page|number|confirmation|history|setting)s?)|@order)
  matches: [when will my parcel come]
  misses: [where is my password]
# The order's status would only repeat what the customer disputes.
delivery_trouble:
  patterns:
    - (says?|said|shows?|showing|marked|claims?)\b[^.?!]{0,40}(?<!not )(?<!not been )(?<!not yet )(?<!be )\b(delivered|signed for)
    - return(ed|ing)? to (the )?sender|undeliverable|packing (slip|list)|proof of delivery|short[ -]ship\w*|missing (from|items?|parts?)|(wrong|another) (building|door|city|town)
    - (not|\w+n't) in the (box|carton|parcel|package)|only (got|received) \w+ of|(units?|items?) short|(held|stuck|holding|sitting)\b[^.?!]{0,30}\bcustoms|customs (are|is) holding|broker
  matches: [it says delivered]
  misses: [it says not delivered]
how_to:
  patterns: ['how (do|does|can|could|to|should|would|is|are)|where (do|can)|(can|could|may) (i|we)|is (it possible|there a way)|what (happens|is|are)|why']
  matches: [how do i cancel]
  misses: [please cancel]
staff_verb:
  patterns:
    - cancel|replace|re-?send|re-?ship|exchange|swap|change|close|terminate|downgrade|upgrade|reissue|redirect|reroute|expedite|waive|void|extend|pause|stop (billing|charging|the|my|our)
    - (send|ship) (me |us |out )?(an? |the )?(replacement|new|another|missing|correct|right)
  matches: [cancel, send a replacement]
  misses: [explain]
# A plain request that staff do something.
action:
  patterns:
    - (please|pls|plz|kindly|(can|could|would|will) (you|u|someone)|(need|want|like) you to|go ahead and)( (please|just|also|kindly|now|then|go ahead and))* (<staff_verb>|(remove|delete|update|switch|move|add|correct)(?! it\b))
    - (^|(?<=, )|(?<=; ))((just|then|so|and|also) )*<staff_verb> (it|them|my|our|us|me|@order|order @order|(the|this|that) (order|subscription|plan|@item))
    - ^(just )?(send|ship) (me |us )?(an? )(replacement|new)|(want|like|need|prefer) (an? )(replacement|exchange)|(cancel|change|exchange|replace) (my |our |the )?(order |invoice )?@order
  matches: [please cancel it, "if it has not left, cancel it"]
  misses: [how do i cancel, i want to delete my site]
# Beside a refund or a status, any of these is a further request.
further_request:
  patterns:
    - (?<!not )(?<!n't )(?<!never )(?<!had )(?<!have )(?<!'ve )(?<!forgot to )(?<!meant to )(?<!tried to )(?<!trying to )(?<!intended to )(?<!how to )(?<!able to )(?<!didn't )(cancel|terminate|downgrade|close (my|our|the) account)(?! (it |the \w+ |my \w+ |our \w+ )?(in time|before|last|yesterday))
    - ^\W*((just|also|then|and|instead),? )*(send|e-?mail|remove|delete|update|change|move|switch|stop|turn off|add|fix|give) (me|us|my|our|the|it)(?! (an update|(the |a )?tracking))
    - (i|we) (also )?need (an?|the|my|our) (\w+ )?(invoice|receipt|copy|credit note|label)
    - make sure|ensure|(?<=and )(stop|end|turn off|switch|remove|delete|update|change|move|send|email)|(subscription|plan|account) (cancell?ed|closed)(?= ?($|[.!?,]|and|please))|(don't|do not) (charge|bill|renew)
    - (please|pls|kindly|(can|could|would|will) you|(need|want|like) you to)(?= [a-z])(?! (help|advise|assist|let|look|check|confirm|tell|explain|see|find|note|thanks?|and|as|if|because|since|do|go|proceed|sort|process|get back|reply|respond|update (me|us)|give (me|us) an update|send (me |us )?(the |a )?tracking|track|hurry))
    - for (an? )?(replacement|exchange)|or (an? )?(replace\w*|exchange)
  matches: [and cancel the plan, make sure]
  misses: [i forgot to cancel, please advise]
new_topic:
  patterns: ['^\W*(also|separately|btw|by the way|p\.?s|another (thing|question|issue)|one (more|other) thing|on (another|a separate|a different) (note|topic|matter)|unrelated|while (i have you|i''m at it|you''re at it)|in addition|additionally|second(ly)?)']
  matches: ["also, the export fails"]
  misses: [it also broke]
# A question that only presses the request beside it.
presses:
  patterns:
    - (is|would) (that|this|it) (be )?(still )?(possible|ok|okay|alright|doable|something you)|(can|could|would) (you|someone) (please )?(help|assist|advise|sort|look|check|(do|process) (that|this|so|it)|confirm|let (me|us) know|arrange)
    - what (do|should|else do) (i|we|you) (need|do)|what('s| is| are) (the )?(next|process|going on|happening|happened)|how (do|should|can) (i|we) (proceed|go about|do (that|this)|get (it|this) started)|do you need (any|more)
    - how (long|soon) (will|would|does|should|until|before) (it|that|this|the (refund|money))|any (news|updates?|ideas?|chance)|how are you|hope you|where (is it|are they)|when (will|can|should|does) (it|they|i|we) (\w+ )?(arrive|ship|get|expect|come|be)|has it (\w+ )?(shipped|left|sent)|(anyone|someone|anybody)( there)? (i|we) can
  matches: [is that possible]
  misses: [how do i add seats]
# A wrong bill, which only staff can put right.
billing_complaint:
  patterns: ['over-?(charg|bill)\w+|(charged|billed) (me |us )?(@amount|twice|two times|too much)|double[ -](charged|billed)']
  matches: [charged me @amount]
  misses: [how am i billed]
# With one of these, what the screen takes for a refund request is about a payment.
payment_words:
  patterns: ['(charged|billed|paid|debited|taken) (me|us|for|from)|(my|our) (card|money|payment)|(this|that|the) (charge|payment|renewal)']
  matches: [undo this charge]
  misses: [can i get it back]
# Once the screen has raised the risk, a sentence with one of these is no question for the help centre.
only_a_risk:
  patterns: ['(speak|talk|chat) (to|with)|real person|human|call me|(a|your) (manager|supervisor)|lawyers?|legal action|charge-?back']
  matches: [can i talk to someone]
  misses: [how do i export]
blank_subject:
  patterns: ['\(no subject\)']
  matches: [(no subject)]
  misses: [subject]
