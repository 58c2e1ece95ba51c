# The words around an order id. The text is in lower case.

# Just before a number, it makes the number an order's.
cue:
  patterns:
    - '\b(?:orders?|oder|ordr|ord|invoices?|inv|receipt|purchase)(?:[ _-]?(?:numbers?|num|no|nr|id|ref|reference)\b\.?)?(?: is| was)?[ :#("]{0,4}$'
  matches: ['order number is ']
  misses: ['ticket ']
# The cue as a verb, or before a total: "we order 500", "the invoice was 450".
false_cue:
  patterns: ['\b(?:to|we|i|can|could|will|please|''d) (?:order|purchase|invoice) $']
  matches: ['we order ']
  misses: ['my order ']
before_total:
  patterns: ['(?:order|invoice|purchase) (?:is|was) $', '\bmake it $']
  matches: ['the invoice was ']
  misses: ['invoice ']
# Joined to an id that does not have it: "order-1001".
labels: [order, invoice, "no"]
# All that stands between two ids of a list.
listed:
  patterns: ['^ ?(?:,|, and|and|or|&|/) ?#?$']
  matches: [' and ']
  misses: [' for ']
# Just before a number, it makes the number something else's.
other_thing:
  patterns:
    - '\b(?:ticket|case|issue|bug|error|code|sku|part|model|serial|tracking|suite|apt|unit|room|item|step|pr|po|purchase order|build|version|ext|zip|postcode|phone|ending(?: in)?|request|seat|account|customer|option)(?: (?:number|no\.?|id|is))*[ :#]{0,3}$'
  matches: ['ticket #']
  misses: ['invoice #']
# Just after a number, these make it a count.
counts_something:
  patterns:
    - ' ?(?:%|(?<!\d{4})[,.]\d{3}|(?:more|new|extra|additional|of|x|times|units?|seats?|items?|pcs|pieces|licen[sc]es?|users?|points|days?|weeks?|months?|years?|hours?|business|working|am|pm)\b)'
  matches: [' seats']
  misses: [' please']
plural:
  patterns: [' (?!(?:was|is|has|as|pls|thanks|plus|its|this|does|says|shows|status|ships|needs)\b)[a-z]+s\b']
  matches: [' cables']
  misses: [' was late']
# A whole word that is an order's id wherever it stands, or never one.
always:
  patterns: ['^(?:ord|order|inv|invoice)[-_]?\d[\w-]*$']
  matches: [inv-2041]
  misses: [x200]
never:
  patterns: ['^(?:(?:apr|rf|sku|err)[-_]?\d.*|\d+(?:st|nd|rd|th|x|k|am|pm|-[a-z]{3,})|q[1-4])$']
  matches: [3rd, rf-7]
  misses: [ord-12]
