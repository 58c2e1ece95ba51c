# Text that companies and mail servers add to every mail. The safety floor passes over it, so a sentence
# counts only if it has the form of a notice and nothing `personal`.

# A sentence that is boilerplate wherever it stands.
notice:
  patterns:
    # Confidentiality and liability
    - '^<this_mail>.{0,140}\b(?:confidential|privileged|proprietary|intended (?:only|solely|exclusively|for)|(?:solely|only) for the|(?:sole|exclusive) use|addressee|protected (?:by|from)|copyright|subject to)'
    - '^<this_mail>.{0,100}\b(?:(?:scanned|checked|swept|screened) (?:for|by)|virus|malware|monitored|(?:does|do|shall) not (?:constitute|create|form|amount)|not (?:be )?(?:legally )?binding|not (?:intended|legal|an offer))'
    - '^(?:if|should|unless|in case) you.{0,20}\b(?:not (?:the|an?) (?:\w+ ){0,2}(?:recipient|addressee)|(?:received?|got) (?:this|it)\b.{0,40}\b(?:in error|by (?:mistake|accident)|erroneously|mistakenly))'
    - '^if (?:the reader of this|(?:this (?:\w+ )?(?:has |was |is )?)?(?:received|reached you|sent to you|misdirected)\b.{0,20}(?:in error|by mistake))'
    - '^(?:any |all |the )?(?:unauthori[sz]ed|review|use|disclosure|dissemination|distribution|copying|access|interception|misuse)\b.{0,220}\b(?:prohibited|forbidden|unlawful|illegal|prosecut\w+|(?:may|will|could) (?:result in|lead to|constitute|be subject))'
    - '^(?:any |the |all )?(?:views|opinions)\b.{0,100}\b(?:author|sender|individual|necessarily)'
    - '^.{0,100}\b(?:accepts? no|(?:not|cannot|can''t|won''t) (?:accept|take|be held)(?: any)?|disclaims?(?: all| any)?|takes? no) (?:liab|responsib)\w+ (?:for|if|whatsoever|in)\b'
    - '^(?:e-?mails?|internet|electronic)\b.{0,50}\b(?:not|cannot be)(?: \w+){0,4} (?:secure|error.free)'
    - '^.{0,100}\b(?:registered (?:in (?:england|scotland|wales|ireland|northern)|office|charity|(?:company )?(?:number|no)\b)|(?:authori[sz]ed and )?regulated by the|all rights reserved|share capital)'
    - '^(?:company|vat|charity|abn)(?: reg\w*\.?)? (?:number|no)\b[\W\d]*\w{0,3}[\W\d]*$|^(?:©|\(c\)|copyright) ?\d{4}'
    - '^(?:please )?(?:consider the environment|think (?:of the environment )?before (?:you )?print)'
    - '^(?:for|to|please|see|read|view|we (?:process|handle|use|collect))\b.{0,120}\bour privacy (?:notice|policy|statement)'
    - '^virus-free\b|^no virus(?:es)? found|^scanned (?:by|for)\b'
    # Warnings against fraud
    - '^.{0,80}\b(?:bank(?:ing)?|account|payment|wir(?:e|ing)|remittance)(?: account| transfer)? (?:details|instructions|information)\b.{0,30}\b(?:will|do|does|would) (?:not|never) (?:be )?change'
    - '^(?:please (?:note|remember),? (?:that )?|remember,? )?(?:we|our \w+|(?!you|the |it |th[ia])(?-i:[A-Z])[\w&.,''-]*(?: (?-i:[A-Z&])[\w&.,''-]*){0,4}(?: staff| employees)?) (?:(?:will|would) (?:never|not)|never|(?<=we )do not) (?:ever )?(?:ask|request|e-?mail|send|contact|notify|inform|tell|advise|change|call)\b(?=.{0,100}\b(?:you|your|by e-?mail|via e-?mail)\b).{0,100}\b(?:passwords?|pin|passcodes?|codes?|credentials|bank\w*|card|payments?|wir(?:e|ing)|funds|money|log-?in|personal)\b'
    - '^(?:please )?(?:beware|be (?:aware|alert|vigilant|wary)|watch out|stay (?:alert|vigilant)|protect yourself) (?:of|to|for|from|against) (?:the (?:\w+ )?(?:risks?|threat) of )?(?:[\w-]+ ){0,2}<crime>(?: (?:and|or) [\w -]{1,25}| e-?mails?| attempts?)?\W*$'
    - '^(?:[\w-]+ ){0,2}<crime>(?: and [\w -]{1,25})? (?:is|are) (?:on the (?:rise|increase)|real|increasing\w*|rising|a (?:real|growing|serious))'
    - '^(?:always |never |before |do not )(?=.*\b(?:wir(?:e|ing)|funds|bank details|payment (?:details|instructions))\b).{0,140}\b(?:verif|confirm|call|phon)'
    # A mail server's banner
    - '^(?:this|the following) (?:e-?mail|message|mail|sender)\b.{0,50}\b(?:outside|external|untrusted|unverified|unknown sender)'
    - '^(?:this is an? )?external(?: (?:e-?mail|mail|sender|message|source))?(?: (?:warning|alert|notice))?(?:\W+(?:use|exercise|proceed with) caution.{0,100})?\W*$'
    - '^(?:you|some people who received this message) (?:don''t|do not) (?:often|usually) (?:get|receive) e?-?mail from \S+(?: learn why.{0,120})?$'
    - '^you have not previously corresponded with this sender|^(?:the )?sender(?:''s identity)? (?:is (?:not (?:in|from)|outside|external)|(?:could not|cannot) be verified)'
    - '^(?:please )?(?:do not|don''t|never|avoid|think before|(?:use|exercise|take) (?:extra )?(?:caution|care)|be (?:careful|cautious))\b.{0,40}\b(?:click\w*|open\w*|follow\w*)\b.{0,30}\b(?:links?|attachments?)\b'
    # The small print of a receipt or a mailing
    - '^(?:if you (?:did not|didn''t|do not|don''t) (?:place|make|request|authori[sz]e|recogni[sz]e|initiate|order|create|sign up)|if (?:this|that|it) (?:was not|wasn''t) you|if you (?:think|believe|suspect|notice|spot)\b.{0,80}\b(?:your (?:account|card|password)|fraud\w*|unauthori[sz]ed|suspicious))\b.{0,120}\b<what_to_do>'
    - '^(?:didn''t|did not|don''t) (?:place|make|request|recogni[sz]e) this \w+\?$'
    - '^this (?:e-?mail|message|[ie]nquiry) (?:was|has been) (?:sent|submitted) (?:from|via|through|using|by) (?:an?|the|your) (?:[\w-]+ ){0,2}form\b'
    - '^(?:please )?(?:do not|don''t) (?:reply|respond)(?: directly)? to this(?: [\w-]+){0,2} (?:e-?mail|message|address|notification)\W*$'
    - '^(?:all )?(?:correspondence|e-?mails?|messages|communications?)\b.{0,80}\b(?:subject to|disclos\w+|released?)\b.{0,40}\b(?:(?:public|open) records|freedom of information)'
    - '<mailing>'
  matches:
    - This email and any attachments are confidential.
    - Our bank details will never change by email.
    - This message was submitted through your website form.
    - Fern Bank will never ask you for your PIN.
    - This message originated outside the organisation.
    - If you did not place this order, contact us immediately.
  misses:
    - This email address was changed by a stranger.
    - Our bank details have changed.
    - If you do not refund the order, we will take legal action.
    - Unauthorised access to the admin account.
this_mail:
  patterns:
    - '(?:(?:the |all |any )?(?:information|contents?|materials?)(?: \w+){0,3} (?:in|of|with|by) )?this (?:electronic |e-?mail )?(?:e-?mail|mail|message|communication|transmission|correspondence)\b(?! address)'
    - 'the information transmitted\b'
  matches: [The information contained in this message]
  misses: [This email address]
crime:
  patterns: ['cyber[ -]?(?:crime|fraud|criminals|attacks?)|fraud(?:sters)?|scam(?:s|mers)?|phishing|hacking|impersonat\w+|identity theft']
  matches: [cyber crime]
  misses: [a refund]
what_to_do:
  patterns: ['contact|call|phone|telephone|notify|tell us|let us know|get in touch|report|ignore|disregard|delete|destroy|verify|check with|speak to|treat it|forward it|(?:reset|change|secure) your|do not (?:pay|send|act|reply|respond|click|open)']
  matches: [call us]
  misses: [we will sue]
mailing:
  patterns:
    - '^(?:click here to |to |you (?:can|may) )?(?:unsubscribe|opt out)(?: (?:here|now|at any ?time|from (?:this|these|our|all|future) [\w ]{1,30}))?(?:\W+(?:click|follow|visit|manage|update|view|https?:).{0,200})?\W*$'
    - '^you(?: are|''re| have)? receiv(?:ing|ed) this(?: [\w-]+)? because|^(?:view|read) (?:this (?:\w+ )?|it )?(?:in (?:your |a )?browser|online)\W*$'
    - '^(?:manage|update) your (?:e-?mail |subscription )?preferences|^if you (?:no longer|do not|don''t|would rather not) (?:wish|want)? ?(?:to )?receive (?:these|this|our|further|future)'
  matches: [Unsubscribe here., You are receiving this because you signed up.]
  misses: [Unsubscribe me from the Pro plan, How do signers unsubscribe?]

# A label before a notice, or on a line of its own above one.
heading:
  patterns:
    - '(?:(?:important|legal|security|fraud|wire fraud|cyber ?crime|cyber ?security|scam|phishing|privacy|e-?mail|external(?: e-?mail| sender)?|confidentiality|privileged?|confidential|and|&) ){0,4}(?:warning|caution|notice|note|disclaimer|alert|attention|important|reminder|statement|confidential(?:ity)?|external(?: e-?mail| sender)?)'
  matches: [CONFIDENTIALITY NOTICE, Cybercrime alert]
  misses: [Account hacked]

# A sentence that is boilerplate only beside a notice.
advice:
  patterns:
    - '^(?:please |always |also )*(?:never|do not|don''t) (?:ever )?(?:share|give|enter|provide|disclose|reveal|click|open|trust|act on|rely on|copy|forward|distribute|read|use, |reply|respond)\b'
    - '^(?:please |always |immediately )*(?:report|forward) (?:any(?:thing)? |all |it |this |them |suspected |suspicious (?:e-?mails|messages|mail|activity|links))'
    - '^(?:please |always |immediately |then )*(?:(?:notify|inform|advise|contact|alert) the (?:sender|author|(?:it |service |help ?)+(?:desk|team))|(?:delete|destroy) (?:it|this (?:e-?mail|message)|all copies|the (?:original|e-?mail|message))|(?:verify|check|confirm) (?:the sender|any|all)\b|(?:be|stay|remain) (?:careful|cautious|vigilant|alert|safe)|(?:use|exercise|treat (?:it |this )?with) (?:\w+ )?(?:caution|care)|think before|learn (?:why|more)|report suspicious\W*$|(?:use|click) the .{0,30}button)'
    - '^always\b|^(?:stop|think)\W*$|^(?:contact|call) us\b.{0,30}$'
    - '^(?:if|when|should) (?:you\b|in (?:any )?doubt|unsure|suspicious|it (?:looks|seems)|(?:this|the) (?:e-?mail|message) (?:looks|seems|asks)|any(?:one|body|thing)).{0,200}\b(?:<what_to_do>|fraud|scam)'
    - '^(?:this|it) (?:\w+ )?(?:may|might|could) (?:be|contain) (?:an? )?(?:\w+ )?(?:phishing|scam|spam|malicious|spoof\w*|fraudulent|unsafe)'
    - '^(?:it|they) (?:is|are|may)(?: also)? (?:be |contain )?(?:\w+ )?(?:intended|confidential|privileged|protected)'
    - '^(?:any|such|all) (?:such )?(?:e-?mails?|messages?|requests?|notifications?|attempts?)\b.{0,140}\b(?:should|must|is|are) (?:be )?(?:\w+ ){0,3}(?:fraud\w*|scams?|suspicio\w+|ignored|reported|verified)'
    - '^(?:violators|offenders|violations?|breach(?:es)? of this|failure to comply)\b.{0,100}\b(?:will|may)\b'
    - '^(?:we|the (?:company|firm|sender)) reserves? (?:the|all|its|our) rights? to (?:monitor|intercept|take legal action against any)|^you are hereby notified|^(?:the )?recipients? (?:should|must|is|are)\b'
    - '^(?:criminals|fraudsters|scammers|hackers|attackers) (?:may|can|often|sometimes|frequently|commonly|are (?:known|increasingly|targeting (?:law|real|home|client|business|compan|firm)))'
    - '^(?:links|attachments)\b.{0,40}\b(?:may|can|could)\b'
  matches: [Never share your password., This may be a phishing attempt., Violators will be prosecuted.]
  misses: [Please reset the password for Bob., Suspicious login on the admin account., Do not refund yet.]

# A slogan or an offer in a signature. The floor still reads it.
tagline:
  patterns:
    - '\bfree (?:\w+[ -]){0,3}(?:delivery|shipping|returns|trial|quotes?|consultation|estimates?|demo|audit)\b|\b(?:ships?|delivered) free\b'
    - '\b(?:orders?|purchases?|bookings?) (?:over|above|of \S+ or more)\b|(?:%|\d) off\b|\bsave (?:up to )?\W?\d|\b(?:use|with|promo|discount) code\b'
    - '\b(?:from|starting at|starts? at|as low as|as little as) (?:just |only )?(?:[$€£¥]|usd |eur |gbp )\d|^(?:spend|earn|win|get)(?: up to| an?)? [$€£¥]\d|\brefer an?\b|\bgift (?:cards|vouchers)\b|\bsale (?:now on|ends|starts)'
    - '^(?:follow|like|find|visit|join|meet|see|connect with|rate|review) (?:us|me)\b|^(?:book|schedule|grab) (?:an? |some )?(?:\w+[ -]){0,2}(?:meeting|call|demo|time|chat)\b'
    - '^(?:check out|discover|explore|download|read|visit|subscribe to|sign up (?:for|to)|ask (?:me |us )?about|try|shop) our\b|^(?:we''re|we are|now) (?:hiring|open)|^(?:shop|order|book|donate|register) (?:now|online|today)'
    - '\b(?:award.winning|winners?|finalist|voted|rated|trusted by|proud(?:ly)?|since (?:19|20)\d\d|est\. ?\d{4}|money.back guarantee|helped raise|raised over)\b'
    - '^(?:please note:? )?(?:(?:my|our) )?(?:usual |normal )?(?:working|office|opening|business) (?:hours|days)\b|^(?:please note:? )?i (?:work|do not work|don''t work) (?:on )?(?:part.time|flexibl|mon|tue|wed|thu|fri)|^open (?:mon|daily|\d)|^upcoming (?:leave|holiday|absence)'
  matches: [Free delivery on orders over $500., Follow us on LinkedIn, Plans from $9 a month]
  misses: [Only if the shipping comes back too, $60 would do]
# What makes a line with a slogan's words the customer's own.
objection:
  patterns:
    - '\b(?:i|my|refund\w*|but|unless|provided|instead|only if|as long as|not|\w+n''t|was|were|should|promised|charged|wrong|said|says|want|need|please (?!note))\b|\?'
  matches: [You promised free delivery but charged me]
  misses: [on all orders this week]

# A signature's line that names money is a slogan, whatever it sells, unless it is tied to this case.
guarantee:
  patterns: ['\bmoney.back\b|\b(?:full|tax) refunds?\b|\brefunds\b|\bcash.?back\b']
  matches: [Love it or your money back]
  misses: [Refund the mouse]
# It speaks to whoever reads it, holds for every case, or gives a rate.
to_the_public:
  patterns:
    - '\b(?:your|every\w*|ours?|we''ll|no \w+ asked)\b|\b(?:(?:a|per) |/ ?)(?:hour|day|night|week|mo|month|year)\b'
    - '^\W*(?:save|win|earn|get|join|book|buy|try|switch|enjoy|donate|tell a|ask|trade)\b|^".*"$'
  matches: [Your first session is only $35, Vans at £45 a day]
  misses: [Correct amount is $144]
# It points at something in this conversation, tells what happened, asks, or amends what stands above.
this_case:
  patterns:
    - '\b(?:i|me|my|mine|us|please|pls|sorry|thanks)\b|\b(?:this|^that|(?:of|for|about|make) that|those|these)\b(?! (?:week|month|year|spring|summer|autumn|fall|winter|season)\b)'
    - '\b(?:was|were|had|did\w*|paid|said|says|took|sent|got|cost (?:the|our)|forgot|charged|billed|promised|agreed|quoted|offered|owe[ds]?|lost|stolen?|missing|wrong|due)\b'
    - '\b(?:compensat|reimburs|overcharg|overpa|damages|outage|downtime|duplicate|twice|expected|requested|preferred|acceptable|outstanding|remaining|unused)'
    - '\b(?:would|should|could|must|can you|will you \w+|(?<!how )you (?:can|may|need|have to)|we(?:''d| (?:want|need|expect|demand|accept|request|can|only|are|will))|sue|court|lawyers?|dispute|chargeback)\b'
    - '\b(?:but|if|unless|provided|assuming|as long as|instead|actually|also|too|as well|still|again|minus|plus|except|rather|fine|enough|ok|okay|not \W?\d)\b'
    - '(?<!full )(?<!tax )\brefund(?:ed)?\b|\b(?:the|our|your) (?:\S+ ){0,2}(?:order|invoice|charge|(?<!tax )refund|offer|amount|rest|difference|card|account|subscription|plan|seats?|shipping|postage)s?\b|\bthe \W?\d'
    - '^\W*(?:make it|keep|send|return|give|add|take|deduct|include|credit|pay|cancel|only|just)\b'
  matches: [You owe us $250, Make it $60 each, We paid $300 a month]
  misses: [Save $500 on every install]

# The start of a line that shows a quoted mail to be a receipt.
receipt:
  patterns:
    - '(?:(?:here is|here''s|this is) )?(?:your |a )?(?:[\w&.-]+ ){0,2}receipt\b(?! (?:is|was|has|shows|says|looks)\b)|(?:your |tax )?invoice\b[^.,]{0,30}$'
    - 'thank(?:s| you) for (?:your (?:\w+ )?(?:payment|order|purchase|business)|subscribing|renewing)|(?:order|payment) (?:received|confirm\w+|successful)'
    - 'we(?:''ve| have)? (?:received|processed|charged) your (?:payment|card)|your (?:payment|card|subscription)\b.{0,40}\b(?:received|successful|processed|charged|renewed)\b'
    - '(?:amount|total)(?: paid| charged| due)?:? +(?:[a-z]{3} ?|\W)?\d'
  matches: [Your receipt from Acme, Thanks for your payment, 'Amount paid: $120.00']
  misses: [Your invoice came with new bank details that nobody here knows., Security alert]
# A clause that only supposes, up to its end.
supposition:
  patterns:
    - '(?:\b(?:if|unless|in case|in the (?:\w+ )?event|whenever|any(?:one|body) who)|^(?:should|where|when(?= you)))\b(?:[^,;:—]|, (?=or\b))*'
    - '\bany(?:thing)?\b[^,;:—]*\b(?:you (?:did|do|have)|should be|must be)[^,;:—]*|^[^,;:—]*\b(?:should|must|can) be (?:reported|raised|disputed)\b[^,;:—]*'
  matches: [Call us if the card was stolen, Should this be unfamiliar]
  misses: [The card was stolen]
# What may follow from a supposition.
guess:
  patterns: ['[^,;:—]*\b(?:may|might|could|possibl[ey])\b[^,;:—]*']
  matches: [Someone may have your password]
  misses: [Someone has your password]
instruction:
  patterns:
    - '(?:^\W*|[,:] )(?:(?:please|always|never|kindly|you (?:must|should)|do not|don''t|be sure to)\b|(?:<what_to_do>|let|tell|alert|ring|e-?mail|reply|reach|visit|review|keep|watch|beware|protect|secure|lock|freeze|change|reset|dispute|flag)\b)'
  matches: ['For your security, review this charge', Never share your password]
  misses: [Hackers control your server]
to_reader:
  patterns: ['\b(?:your?|any(?:thing)?)\b']
  matches: [Lock your account]
  misses: [Lock the account]
# Its subject starts a clause, and yet it tells of nothing.
undertaking:
  patterns: ['\b(?:we(?:''ll| will)|you (?:must|should|can))\b|\bany (?:\w+ (?:or |and )?){1,3}']
  matches: [we will investigate]
  misses: [we found a leak]
# A subject at the start of a clause, or a verb that tells what is or was so.
statement:
  patterns:
    - '(?:^|[,;:—]|\b(?:because|since|as|but)\b)\W*(?:the|an?|this|that|it|there|they|he|she|we|you|your|our|some(?:one|body)|no(?:body| one))\b'
    - '\b(?:is|are|was|were|has|have|had|did|got|took|stole|hacked|leaked|breached)(?:n''t)?\b'
  matches: [Call the bank because someone emptied it, Card was stolen]
  misses: [contact us at once]
own_voice:
  patterns:
    - '\b(?:i|my|me|mine|yesterday|last (?:night|week)|this morning|ago)\b|\bwe (?:did|never|have not|haven''t|didn''t|don''t|do not|think|suspect)\b'
    - '\bour (?:\w+ )?(?:accounts?|workspace|admins?|passwords?|keys?|cards?|bank|data|users|logins?|lawyers?)\b(?! team)'
  matches: [If you can please lock our account]
  misses: [Alert our fraud team]

# A sign that the sender is speaking of their own case.
personal:
  patterns:
    - '\b(?:i|my|me|mine|myself)\b(?!\.e\.)|(?<!this order)(?<!this purchase)(?<!this charge)(?<!this payment)(?<!this change)\?(?!\S)'
    - '\b(?:today|yesterday|tonight|last (?:night|week|month)|this (?:morning|afternoon|week)|ago|just now|refund\w*|chargeback)\b'
    - '\bour (?!bank )(?:\w+ )?(?:account(?! (?:details|information|number))|workspace|tenant|admins?|passwords?|keys?|tokens?|cards?|orders?|subscription|data(?! protection)|users|dashboard|mailbox|lawyers?|solicitors?|attorneys?)\b'
    - '\bwe(?: (?:were|got|had|lost|found|saw|think|believe|suspect|need|want|noticed|received|did|didn''t|are (?:seeing|getting|locked)|(?:can''t|cannot) (?:log|sign|access|get))|(?:''ve| have) (?:been|had|lost|found|seen|noticed|received)|(?:''ll| will) (?:sue|be (?:taking|contacting)|take (?:legal|you)|report you|dispute))\b'
    - '^(?!.*\b(?:if|should you)\b).*\b(?:some(?:one|body)|stranger|intruder|attacker|leaked|stole|stolen|breached|ex-\w+|former \w+)\b(?! (?:outside|external|you (?:do|don)))'
    - '^(?!.*\b(?:if|should you)\b).*(?<!mail )(?<!message )(?<!it )\b(?:was|were|got|ha(?:s|ve) been)\b(?! (?:scanned|checked|swept|taken to|made to|addressed|intended|sent|expecting|verified))'
    - '(?<!your )\b(?:accounts?|mailbox|inbox|passwords?|keys?|cards?|laptop|workspace) (?:was|were|got|is|(?:has|have|may have) been|may be) (?:hacked|compromised|stolen|leaked|breached|taken)|\b(?:hacked|hijacked)\b'
    - '\byour (?:company|brand|logo|product|app|platform|service|staff|agents?|support)\b(?!\W*$)|\b(?:but|however)\b.{0,60}\b(?:please|someone|need)\b'
  matches: [I never placed this order., Someone changed the owner., Our account was emptied., Is this from you?]
  misses:
    - If you think someone else has used your account, contact us.
    - This email was sent from outside.
    - Our bank account details will never change.
