# Wordings that count whatever the trained heads make of the words around them. Each is matched against one
# sentence in lower case. To mend a misreading, add to examples/ and retrain: this file stays small.

security:
  patterns:
    - '<please>(?:disable|(?:turn|switch) off|reset|remove|revoke|rotate|bypass|change) <whose>{0,3}<sign_in>(?!<topic>)'
    - '<please>(?:change|update|transfer|replace|switch) <whose>{0,3}(?:ownership|account owner|(?:login|sign.in) (?:e-?mail|address)|payout|bank (?:details|account))'
    - '<please>make \S+ (?:an? |the )?(?:new |account |workspace |super )?(?:admin|administrator|owner)\b'
    - '\b(?:i|we)(?:''ve| have)? lost <whose>{0,3}(?:debit |credit )?card\b(?!<topic>)'
    - '\b(?:account|workspace|card|key|token|password|phone|laptop|we)s? (?:was|were|got|is|(?:has|have|may have|might have) been) (?:hacked|compromised|stolen|leaked)\b'
    - '\b(?:to report|reporting|victim of) (?:an? |some |possible )?(?:fraud|identity theft)'
    - '\b(?:refund|money|credit|it)\b.{0,30}\b(?:to|into|onto) (?:an?|my|our|this|the) (?:different|other|new|personal|following) (?:bank|card|iban|paypal)\b(?! (?:reader|holder))'
    - '\b(?:to|use|new) (?:this |our |my )?iban\b'
    - '\bfraudulent (?:charge|transaction|activity|payment|purchase)'
    - '\b(?:gave|given|told|read(?: out)?) (?:him|her|them|the caller) <whose>{0,3}(?:password|(?:\w+.digit|2fa|verification|login|one.time) (?:code|number))'
  matches:
    - I gave the caller my verification code
    - Could you turn off two factor for me?
    - Our API key was leaked
    - Send the refund to a different card
  misses:
    - Please remove the SSO add-on
    - My password has slipped my mind
    - We lost our card reader on the stall
please:
  patterns: ['\b(?:please|pls|plz|kindly|(?:can|could|would|will) (?:you|u)|need you to) (?:\w+ ){0,2}?']
  matches: [Could you just do it]
  misses: [Could I do it]
whose:
  patterns: ['(?:my|our|the|his|her|their|this|that|all|\w+''s|company|work|old|new|corporate|account) ']
  matches: [our key]
  misses: [a key]
sign_in:
  patterns: ['(?:2fa|mfa|two.factor|two.step|sso|saml|single sign.on|api (?:key|token))s?\b']
  matches: [two-factor]
  misses: [two factories]
topic:
  patterns: [' (?:add-?on|doc|guide|polic|question|feature|reader|case|stand|sleeve|charger|dock|number)']
  matches: [card reader]
  misses: [card today]

# Enough to stop an answer, unless the heads firmly clear the sentence.
security_doubt:
  patterns:
    - '\b(?:fraud|stole|theft|hacke|compromised|scam|phish|suspicious|unauthori[sz]ed|hijack)'
    - '\b(?:not by|wasn''?t|was not) (?:me|us)\b'
    - '\b(?:never|didn''?t|did not|haven''?t) (?:order|place|authori)'
    - '\bwithout (?:my|our) (?:knowledge|permission|consent)'
    - '\b(?:lost|mislaid|misplaced|froze|frozen|blocked)\b.{0,60}\bcard\b(?!<topic>)'
  matches: [That looks suspicious, It wasn't me]
  misses: [We are hosting a hackathon]

outage:
  patterns:
    - '\b(?:production|complete|total|full|major) outage\b(?! (?:last|on|in|of|report|yesterday))'
    - '\b(?:is|are) (?:completely |totally )?down for (?:everyone|everybody|all|(?:the|our) (?:whole|entire))\b'
  matches: [Production outage, The app is down for our whole team]
  misses: [We want credit for the major outage last week, Scroll down for all the options]

legal_threat:
  patterns: ['\b(?:i|we)(?:''ll|''ve|''m|''re| will| have| am| are)? (?:want|fil|rais|open|start|request|initiat)\w* a charge-?back']
  matches: [I'll start a chargeback]
  misses: [A buyer opened a chargeback]

wants_person:
  patterns: ['\b(?:i|we) (?:want|need|demand) to (?:speak|talk) (?:to|with) an? (?:real |live )?(?:human|person|manager)\b']
  matches: [I want to talk to a real person]
  misses: [My customers want to talk to a person]

# After one of these, a security or outage wording is only supposed, denied or asked about.
supposed:
  patterns: ['\b(?:if|in case|whether|how|not|never|no|nothing)\b', 'n''t\b']
  matches: [Tell me how to act in case a laptop is stolen]
  misses: [The laptop is stolen]

# A sentence that asks counts double towards the intent.
asks:
  patterns: ['\?', '\b(?:please|pls|can you|could you|need|want|like to)\b']
  matches: [We need a quote]
  misses: [We moved in May]

# Here #1 stands for any order id.
refund_heading:
  patterns: ['^(?:(?:re|fwd?): ?)*(?:my |our )?(?:refunds?|returns?)(?: request)?(?: for| on| of|:| -)?(?: order| invoice)? ?(?:#1)?\W*$']
  matches: [Refunds, 'Re: refund for order #1']
  misses: [Refund my order today]
refund_topic:
  patterns: ['^(?:(?:re|fwd?): ?)*(?:my |our )?(?:refunds?|returns?)\W*$']
  matches: [Refunds]
  misses: [Refund request]
