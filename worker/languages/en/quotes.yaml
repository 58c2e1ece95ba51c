# What mail programs write around a quoted message. Programs in other languages are recognised by shape.
subject_prefix:
  patterns: ['(?:re|fwd?)(?:\[\d+\])? ?:', '[\[(*]+ ?(?:external|ext)(?: (?:e-?mail|sender))? ?[\])*]+:?', 'external(?: e-?mail)?:']
  matches: ['Re:', '[EXTERNAL]']
  misses: [Refund]
divider:
  patterns: ['original message|forwarded message|begin forwarded message:|reply above this line']
  matches: [Original Message]
  misses: [My message]
attribution:
  patterns: ['^On .{4,200}wrote ?:$']
  matches: ['On 8 July, Ana wrote:']
  misses: ['On the invoice:']
sender_label:
  patterns: [from]
  matches: [From]
  misses: [To]
subject_label:
  patterns: [subject]
  matches: [Subject]
  misses: [To]
other_label:
  patterns: ['sent|date|to|b?cc|reply-to|importance|attachments']
  matches: [Sent]
  misses: [Error]
# The words of an attribution or a header, besides names, addresses and figures.
routing_word:
  patterns: ['\b(?:at|on|via|am|pm|a\.m|p\.m|de|van|von|support|team|wrote|mailto|behalf|of)\b']
  matches: [at 9 pm]
  misses: [leaked]
# What a contact form writes before the words that were typed into it.
form_label:
  patterns: ['(?:your )?(?:message(?: body)?|comments?|question|[ie]nquiry)']
  matches: [Message Body]
  misses: [Subject]
blank_subject:
  patterns: ['\(no subject\)']
  matches: [(no subject)]
  misses: [subject]
