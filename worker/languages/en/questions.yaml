asks:
  patterns:
    - '^(?:how|what|where|when|which|who|why)(?:.s| (?:\w+ ){0,2}(?:to|do|does|did|can|could|is|are|will|would|should))\b'
    - '^(?:can|could|do|does|is|are|will|would|should) (?:i|we|you|it|there|this|that|my|our|the)\b'
    - '\b(?:please (?!advise|help|let|assist)|wondering|tell (?:me|us)|like to know|(?:need|want) to know)'
  matches: [how do I add a seat, Please send the form, I was wondering about exports]
  misses: [When we check the logs it fails, We moved office last week, Please advise]

another:
  # Opens a new matter.
  patterns:
    - '^(?:(?:oh|and|but),? )*(?:also|separately|secondly|thirdly|lastly|finally,|second,|third,|additionally|btw|by the way|unrelated|p\.?s\b)'
    - '^(?:and )?(?:(?:one|a) (?:more|other|last|second|separate|different)|another|other|second|third) (?:quick )?(?:thing|question|matter|issue|request)'
    - '^(?:on (?:a|an) (?:separate|different|unrelated|other)|on another|while (?:I have you|I.m (?:here|at it)))'
  matches: ["Also, how do I export?", "One more thing: the logo", "On a separate note, we moved", "P.S. is there an app?"]
  misses: [We also tried Firefox, Another user sees it too, Second attempt failed]

joint:
  # Between two questions in one sentence.
  patterns:
    - '[,;]? (?:and|also|and also|plus),? (?=(?:how|what|where|when|which|who) (?:\w+ ){0,2}(?:do|does|can|is|are|will|should)\b|(?:can|could|do|does|will) (?:i|we|you)\b|(?:is|are) there\b)'
  matches: ["Do you ship to Canada, and how long does it take?", "How do I add seats and can we pay yearly?"]
  misses: ["How do I add and remove seats?", "It stops and does nothing"]

refers_back:
  # A question that leans on the one before it.
  patterns:
    - '\bit\b(?! (?:possible|take|cost to|ok|okay|safe to))'
    - '\b(?:its|that|this|these|those|they|them|their|one|ones|he|she|him|her|else|instead|otherwise|same|such)\b'
    - '^(?:or|if so|if not|if yes|so)\b'
  matches: ["Is that included?", "If not, what else?", "Or do I need a new key?"]
  misses: ["How do I export invoices?", "Is it possible to pay yearly?"]

plea:
  # Asks for help with what was said, and names no matter of its own.
  patterns:
    - '\b(?:any(?:one|body)|some(?:one|body)|any (?:ideas?|help|advice|thoughts|suggestions?|tips|pointers))\b'
    - '^(?:how|what) (?:to|(?:do|can|should) (?:i|we)) (?:fix|solve|resolve|proceed|do)\W*$'
    - '\byou (?:please )?(?:help|advise|assist|guide)\b'
    - '\b(?:doing (?:something |anything )?wrong|missing something|am I missing|going on|the (?:problem|issue|error|cause|reason|solution|fix))\b'
  matches: ["Any ideas?", "Can you help?", "What am I doing wrong?"]
  misses: ["Can you resend the invoice?"]

wishes:
  # States a need, which may be a question of its own.
  patterns: ['\b(?:i|we)(?:.d like|.?m trying|.re trying| would like| need| want| can.?t| cannot| forgot)\b']
  matches: [I need to change our card, We can't sign in]
  misses: [We are a team of twelve]
