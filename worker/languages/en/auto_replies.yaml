# Mail that a machine wrote, told by its words.
subject:
  patterns: ['automatic reply|auto(?:matic|mated)?[- ]?(?:reply|response)|out of (?:the )?office|ooo|^auto:']
  matches: [Automatic reply, 'Auto:']
  misses: [Office chairs]
bounce_subject:
  patterns:
    - 'undeliverable:|undelivered mail|delivery status notification|mail delivery (?:failed|failure)'
    - 'returned mail:|failure notice$'
  matches: ['Undeliverable: Refund']
  misses: [Undelivered parcel]
bounce:
  patterns:
    - '\byour (?:message|e-?mail) (?:to \S+ )?(?:could not be|couldn''t be|wasn''t|was not) delivered'
    - 'delivery (?:has failed )?to (?:the following|these) recipients?|this is the mail system at host'
    - 'created automatically by mail delivery'
  matches: [Your message could not be delivered]
  misses: [The parcel was not delivered]
# The line that a mail program sends for an emoji reaction.
reaction:
  patterns: ['\breacted (?:via gmail|to your message)']
  matches: [Milo Dunn reacted via Gmail]
  misses: [Nobody reacted]
away:
  patterns:
    - '\b(?:i am|i''m|i will be|i''ll be|we are|we''re) (?:currently |now )?(?:out of (?:the )?office|ooo|away\b|on (?:\w+ )?(?:leave|vacation|holiday)|travell?ing with limited)'
    - '^(?:currently )?out of (?:the )?office|\bour offices? (?:is|are|will be) closed'
    - '\bis no longer (?:with|employed|working)|mailbox is (?:not|no longer) monitored'
    - '\bthis is an auto(?:matic|mated|-generated)?[- ]?(?:reply|response|message|acknowledge?ment|e-?mail)'
    - '\bwe(?: have|''ve)? received your (?:message|e-?mail|request|[ie]nquiry)\b[\s\S]{0,80}\b(?:will|''ll) (?:get back|respond|reply|be in touch)'
    - '\byour (?:message|e-?mail|request|ticket|[ie]nquiry) (?:\S+ )?has been (?:received|logged|created)'
  matches: [I am currently out of the office]
  misses: [I am in the office]
# What such notes ask of any reader, which is not a request to us.
usual:
  patterns:
    - '\bfor (?:[\w-]+ ){1,4}?(?:matters|questions|queries|issues|[ie]nquiries|requests)'
    - '\b(?:cannot|can''t) (?:respond|reply|check)|\b(?:please |kindly )?(?:do not|don''t) (?:reply|respond)'
    - '\b(?:please|kindly) (?:contact|reach out|reach|e-?mail|call|direct|expect|note|allow|get in touch|try|resend|be advised|leave)\b(?! me\b)'
    - '\bif (?:you need|you require|it''s|it is|this is|your \w+ is)(?: \w+){1,3}'
    - '\b(?:will |i''ll |and |to )return(?:ing)? (?:on|to|your|in)\b|\b(?:limited|no|without|intermittent|not have) access'
  matches: [please contact Bo]
  misses: [please call me]
request:
  patterns:
    - '\b(?:please|pls|kindly|(?:can|could|would) you|need\w*|want\w*|(?:''d|would) like|go ahead|yes|confirm\w*|but|however|noticed)\b'
    - '\b(?:refund\w*|reimburs\w*|money|charge[ds]?|cancel\w*|ship\w*|deliver\w*|broken|damaged|wrong|error|fail\w*|can''t|cannot)\b'
    - '\b(?:hack\w*|password|log(?:ged)?[ -]?in|sign(?:ed)?[ -]?in|2fa|mfa|sso|keys?|stolen|lost|fraud\w*|someone|somebody|unauthori[sz]ed|suspicious|locked|admin|owner\w*|access)\b'
    - '\b(?:my|our) (?:account|order|invoice|card|package|parcel|plan|subscription|data|laptop|workspace)\b'
  matches: [so please refund it]
  misses: [back on Monday]
# A customer may paste a bounce and ask about it.
own_voice:
  patterns: ['\b(?:my|our|we|i got|i get|i keep|i sent)\b|refund']
  matches: [Our invites bounce]
  misses: [Your message bounced]
# With no subject that says so, a note counts as automatic only if it keeps to these words.
note_word:
  patterns:
    - 'a|able|about|absence|address|advised|after|afterwards|again|all|allow|am|an|and|annual|answer|any'
    - 'anything|apologies|are|as|aside|assist|assistance|at|attending|august|auto|automated|automatic'
    - 'automatically|away|back|be|been|before|being|best|between|box|business|but|by|call|can|case|cell'
    - 'check|checking|closed|colleague|colleagues|company|conference|contact|created|currently|day|days'
    - 'dear|delay|delayed|desk|direct|directly|do|during|e|email|emails|emergency|employed|end|enquiries'
    - 'enquiry|expect|family|for|forward|forwarded|from|generated|get|getting|happy|has|have|hello|help|hi'
    - 'holiday|holidays|hour|hours|i|i''ll|i''m|if|immediate|in|inbox|inconvenience|inquiries|inquiry|instead'
    - 'intermittent|internet|is|it|it''s|kind|leave|limited|logged|longer|mail|mailbox|manager|maternity'
    - 'matter|matters|may|me|meantime|medical|member|message|messages|mobile|monitored|my|need|next|no'
    - 'normal|not|note|now|number|occasionally|of|office|offices|on|once|ooo|opportunity|or|otherwise|our'
    - 'out|parental|paternity|patience|period|phone|please|possible|promptly|public|queries|questions|reach'
    - 'reaching|read|received|reference|regards|reopen|reply|request|requests|require|respond|responding'
    - 'response|responses|return|returning|review|reviewed|shortly|sick|sincerely|slow|so|soon|sorry|staff'
    - 'starting|support|team|than|thank|thanks|that|the|then|this|through|ticket|till|time|to|today'
    - 'tomorrow|touch|traveling|travelling|unable|understanding|until|upon|urgent|us|usual|vacation|very|we'
    - 'we''ll|we''re|we''ve|week|weeks|when|while|will|with|within|work|working|writing|you|your|access'
    - 'acknowledgement|acknowledgment|st|nd|rd|th|advisor|agents?|aim|assigned|contacting|emailing|engineer'
    - 'helpdesk|one|opened|queue|recorded|representative|service|specialist|technician|three|two|updates?'
  matches: [vacation]
  misses: ['42']
