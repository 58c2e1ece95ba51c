# What makes a number with no currency a sum of money. The text is in lower case.
money_before:
  patterns:
    - (refund(ed|ing)?|reimburs\w+|credit(ed)?|repay|(pay|give|send)( me| us)? back|owed?s?|(over)?(charged|billed|paid)|costs?|debited|deducted|amount|total|price|sum|fee|difference|balance|(charge|payment) of|return|(give|send|pay|wire) (me|us)|(it|which) (was|came to)|^yes,?( please,?)?|make (it|that)|settle for|accept|take|(change|raise|bump|increase) (it|that) to)([ :=]{1,3}(me|us|the|my|our|of|for|by|back|about|around|only|just|is|was|be|should|an|extra|another|full|remaining|at least|over|more than|\ue000+))*[ :=~]{0,3}$
  matches: ['refund me the ']
  misses: ['version ']
money_after:
  patterns: ['^ (back|refunded|(is|would be|will be) (fine|ok|okay|good|right|correct|acceptable)|works)\b']
  matches: [' back']
  misses: [' seats']
# After another sum.
joins_sums:
  patterns: ['^,? ?(plus|\+|not|instead of|or|and) ?$']
  matches: [' plus ']
  misses: [' for ']
# What may follow the number. A noun would make it a count.
free_end:
  patterns:
    - ^ ?($|[\n!?;)+(\ue000]|[.,](?!\d)|- |(to|for|from|on|and|plus|but|or|please|pls|back|instead|in|as|not|now|today|asap|then|thanks|because|since|that|which|we|i|you|if|so|only|each|per|twice|last|this|when|at|by|total|refund|refunded|out of|yesterday|would|will|is|was|works)\b(?! \d+ ?(%|(business |working )?(day|week|month|seat|item))))
  matches: [' to my card']
  misses: [' seats', ' to 5 days']
not_money_before:
  patterns:
    - (v|version|release|build|firmware|app|ios|android|agent|sdk|to|at|on|since|from|until|by|section)\b[^\n.,]{0,4}$
    - '[-/:.#]$'
  matches: ['version ']
  misses: ['shows ']
before_count:
  patterns: ['(billed|charged|paid) for $']
  matches: ['billed for ']
  misses: ['billed ']
cents:
  patterns: ['^ ?(cents?\b|pence\b|¢)']
  matches: [' cents']
  misses: [' centres']
and_cents:
  patterns: ['^(,? and | )(?=([a-z-]{3,13}( [a-z]{3,5})?|\d\d?) (cents?|pence)\b)']
  matches: [' and one cent']
  misses: [' and one seat']
# Between a count and a price, and after the price.
times:
  patterns: ['^ ?[x×*] ?$']
  matches: [' x ']
  misses: [' at ']
priced_at:
  patterns: ['^ (\w+ )?(seats|licen[sc]es|users|units|items|months),? (at |@ ?)?$']
  matches: [' seats at ']
  misses: [' days ago at ']
each:
  patterns: ['^ ?(each|apiece|(per |/ ?)(seat|licen[sc]e|user|unit|item))\b(?! ?(per|/|an? |for \d))']
  matches: [' each']
  misses: [' per seat per month']
range:
  patterns: ['^ ?(-|~|to) ?$']
  matches: [' to ']
  misses: [' and ']
# Just before a sum that only describes what happened.
describes:
  patterns: ['(paid|pay(ing)?|costs?|charged|billed|spent|priced?|worth|total(l?ed)?|was|were|is|been|quoted|refunded|credited|instead of|rather than|not|shows?|says|took|(charge|payment|invoice|bill|order|renewal) (of|for))( (me|us|you|of|at|for|the|an?|only|just|my|our|card|about|full))* $']
  matches: ['charged us ']
  misses: ['and the ']
