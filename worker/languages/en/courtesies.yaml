# Greetings and signatures. Names, which look alike in most languages, are recognised in code.
greeting:
  patterns:
    - '(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b(?: <addressee>\b)?'
  matches: [Hi there, Dear support team]
  misses: [Good grief]
addressee:
  patterns: ['there|all|again|folks|guys|sir|madam|team', '(?:customer |the )?(?:support|service|billing)(?: team)?']
  matches: [customer support]
  misses: [Ana]
sign_off:
  patterns:
    - '(?:(?:with )?(?:best|kind|kindest|warm|warmest) |(?:many )?thanks (?:and|&) (?:best |kind )?)?(?:regards|wishes)'
    - 'best|sincerely(?: yours)?|yours(?: sincerely| truly| faithfully)?|br|kr|rgds|all the best|warmly|respectfully'
    - 'take care|(?:talk|speak) soon|cordially'
  matches: [Kind regards, Yours sincerely]
  misses: [Go ahead]
thanks:
  patterns: ['(?:many )?thanks(?: again| in advance| a lot)?|thank you(?: (?:very|so) much)?|with thanks|thx|cheers']
  matches: [Many thanks]
  misses: [No way]
device:
  patterns:
    - '(?:sent|composed|typed|dictated)(?: securely| quickly| on the go)? (?:from|via|with|using|on) <gadget>(?:[,.;:( -]+<excuse>\)?)?'
    - '(?:get|download) (?:<app>)(?: mail)? for \w+'
    - '<app>(?: mail)? for (?:ios|android|iphone|ipad|windows|mac)'
    - 'yahoo mail: search, organi[sz]e, conquer|<excuse>'
  matches: [Sent from my iPhone, Sent from Yahoo Mail on Android, Sent with Proton Mail secure email, Get Outlook for iOS]
  misses: [Sent from the wrong address, Sent via courier]
gadget:
  patterns:
    - '(?:(?:my|an?|the) )?(?:(?:all new|(?-i:[A-Z0-9])[\w&®™.-]*),? ){0,5}(?:<app>|i?phone|ipad|android|galaxy|pixel|blackberry|smartphone|mobile|tablet|device|samsung|huawei|xiaomi|xperia)(?:,? (?:(?-i:[A-Z0-9])[\w&®™.+-]*|for|on|an?|with|using|the|app|e?mail|secure|device|mobile|(?:smart)?phone|tablet|network|i(?:os|phone|pad))){0,8}'
  matches: ['my Verizon, Samsung Galaxy smartphone']
  misses: [my colleague]
app:
  patterns: ['outlook|g?mail|yahoo|aol|proton(?:mail)?|superhuman|spark|bluemail|typeapp|thunderbird|front|zoho|tuta(?:nota)?|fastmail|mailspring|airmail|nine|gmx|hey|missive|shortwave']
  matches: [Outlook]
  misses: [courier]
excuse:
  patterns:
    - '(?:so )?(?:please )?(?:excuse|forgive|pardon|apologies for|sorry for) (?:any |the |my )?(?:typos|brevity|errors)(?: (?:and|or) (?:any )?\w+)?'
  matches: [please excuse any typos]
  misses: [please excuse me]
contact_label:
  patterns:
    - '\b(?:tel(?:ephone)?|ph(?:one)?|mob(?:ile)?|cell|fax|e-?mail|web(?:site)?|office|direct|ddi|main|ext|skype|pronouns|[tmpewfdoc])\b ?[:.]'
    - '\b(?:tel|phone|mobile|cell|fax|ext)\b|\b(?:she|he|they) ?/ ?(?:her|him|them)(?: ?/ ?\w+)?'
  matches: ['Tel: 0113', she/her]
  misses: [Hotel]
small_word:
  patterns: ['\b(?:of|and|at|for|the|to|de|van|von|plc)\b']
  matches: [Head of IT]
  misses: [Office]
job_title:
  patterns:
    - '\b(?:manager|director|officer|engineer|analyst|counsel|solicitor|attorney|lawyer|paralegal|partner|(?:co-?)?founder|president|specialist|consultant|coordinator|administrator|assistant|associate|executive|supervisor|architect|developer|designer|accountant|controller|investigator|auditor|advis[eo]r|secretary|buyer|lead|head of|chief|vp|c[efiot]o|ciso|dpo)\b'
    - '\b(?:department|dept|division|information security|security operations|compliance|legal (?:affairs|services|operations)|accounts (?:payable|receivable))\b'
  matches: [Fraud Prevention Manager, Head of Legal]
  misses: [Desk Lamp]
company:
  patterns: ['\b(?:ltd|limited|inc|llc|llp|plc|corp|corporation|pty|group|holdings|solicitors|associates)\b|& (?:co|sons)\b']
  matches: [Fern Ltd, Fern & Co]
  misses: [Incident]
not_a_name:
  patterns:
    - '^(?:the|a|an|mr|mrs|ms|miss|dr|prof|sir|team|support|admin|accounts?|billing|finance|sales|customer|client|user|office|info|legal|security|ops|operations|hr|anonymous|ok|okay|done|sorry|test|regards|thanks|cheers|best|any\w*|nothing|unacceptable|ridiculous)\b'
    - '\b(?:team|desk|support|services?)$'
  matches: [Dr Okafor, Platform Team]
  misses: [Ana Ruiz, Theo]
postscript:
  patterns: ['^\W*(?:p\.? ?p?\.? ?s\b|n\.?b\b|btw\b|by the way|edit:|update:|oh\b|also\b|one more thing)']
  matches: ['P.S. one is bent', 'PS: hurry']
  misses: [Psychology Department]
# Words that no name, address or slogan holds, however they are capitalised.
message_word:
  patterns:
    - '\b(?:yes|no|not|nope|never|\w+n''t|dont|cant|wont|cannot|but|if|unless|only|instead|provid(?:ed|ing)|assuming|however|except|excluding|minus|plus|without|as long as|on condition|otherwise|rather|prefer\w*)\b'
    - '\b(?:wait|hold|stop|cancel\w*|later|tomorrow|next|(?:mon|tues|wednes|thurs|fri|satur|sun)day|maybe|half|double|full|partial|more|less|also|after|before|once|until|pending|subject|kidding|actually|just)\b'
    - '\b(?:keep\w*|refund\w*|credit|return|replace\w*|exchange|order|invoice|charge\w*|use|another|different|other|bank|iban|wire|voucher|money|card|paypal|cheque|cash|shipping|postage)\b'
    - '\b(?:send|make|change\w*|add|remove|delete|close|reset|call|need\w*|want|please|pls|help|urgent|asap|go|ahead|confirm\w*|declined?)\b'
    - '\b(?:hack\w*|stolen|lost|locked|fraud|breach\w*|leak\w*|compromised|password|login|broken|damaged|wrong|missing|failed|error|down)\b'
    - '\b(?:still|where|when|why|how|what|is|are|was|were|has|have|will|would|should|must|my|me|our|we|i|you|(?-i:[Ii]t)|this|ps|p\.s)\b'
  matches: [But Only Half, Account Hacked]
  misses: [Head of IT, Quality bikes since 1987]
# What tells a report in capitals from a job title.
event_word:
  patterns:
    - '\b(?!certified|chartered|registered|licensed|limited|united|managed|embedded|applied|advanced)\w{3,}ed\b'
    - '\b(?:stolen?|lost|took|left|gone|is|are|was|has|not?|but|if|only|unless|please|my|our|need\w*|want|ask|get|call|send|wait|hold|pending|subject|remove|delete|add|make|change|reset|refund|cancel|use|pay|by|as|from|with|hacker|fake)\b'
  matches: [Account Stolen By Former Director]
  misses: [Certified Fraud Investigator]
mishap:
  patterns: ['\b(?:stolen|hacked|lost|compromised|not|but|only)\b']
  matches: [Sent from my Stolen iPhone]
  misses: [Sent from my iPhone]
# A word that shows the name beside an address, or its mailbox, to be a firm's, a desk's or a program's.
not_a_person:
  patterns:
    - '\b(?:accounts?|accounting|admin|billing|bookings?|contact|customers?|enquir\w+|inquir\w+|finance|hello|help ?(?:desk)?|hr|info|invoices?|it|legal|mail|marketing|office|operations|ops|orders?|payroll|procurement|purchasing|reception|sales|security|staff|support|team|desk|user|guest|unknown|test)\b'
    - '\b(?:forms?|\w+forms?|web\w*site|web|webmaster|wordpress|notifications?|alerts?|mailer|no.?reply|bot|system|app|portal|chat|iphone|ipad|new|my|the|of|and)\b'
    - '\b(?:co|company|gmbh|agency|bakery|bank|cafe|capital|care|cent(?:er|re)|church|clinic|club|college|construction|consulting|council|dental|design|digital|events|farm|fitness|foundation|health\w*|hotel|insurance|labs?|logistics|management|media|motors|partners|properties|realty|restaurant|salon|school|services?|shop|software|solutions|store|studios?|supplies|systems|tech|trust|university|ventures|works|\w+ing(?<=\w{8})|\w+(?:ics|ies|ions?|ments?)(?<=\w{8}))\b'
  matches: [IT Helpdesk, Sunrise Bakery, Contact Form, Harbor Plumbing]
  misses: [Ana Ruiz, Marion King]
title:
  patterns: ['(?:dr|prof|mr|mrs|ms|mx|miss|rev)\.? ']
  matches: [Dr. Ana Ruiz]
  misses: [Drew Ruiz]
