# Signs that a reply by the team was meant for one customer alone, and so is no answer for others.
exception:
  patterns:
    - '\b(?:(?:an|this|one-time) exception|one-off|one-time (?:courtesy|favou?r|gesture|credit|refund)|(?:just )?this once|as a (?:courtesy|favou?r|gesture)|goodwill)\b'
    - "\\b(?:don.t|do not|wouldn.t|can.t|not something we) (?:normally|usually|ordinarily|generally|typically)\\b"
  matches: [Finance made an exception, "We don't normally do this", Just this once]
  misses: [It usually takes a day, There are no exceptions]
deed:
  # It tells of something that was done, which would be untrue for the next customer.
  patterns:
    - "\\b(?:I|we)(?:.ve| have)(?: (?:just|now|also|already|\\w+ly))? (?:\\w+ed|put|set|sent|made|given|done|gone|taken)\\b"
    - '\b(?:I(?: just| also)?|(?:has|have)(?: now| just)? been) (?:\w+[^e\W]ed|sent|made)\b'
  matches: ["I've credited your account", It has been refunded]
  misses: [We can restore it, I need the date]
opening_yes:
  # It answers one wording of the question, and would be wrong for another.
  patterns: ['(?:yes|sure|absolutely|of course)[,.!] +']
  matches: ["Yes, we do"]
  misses: [Yesterday it did]
