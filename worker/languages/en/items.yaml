# How items are named and counted. The text is in lower case.
# Alone, none of these names an item, even if the item's name has the word.
common: [the, and, for, with, per, one, item, order, refund, return, new, all, support, team, month, year, day, back, full,
  plan, subscription, annual, yearly, monthly, renewal, invoice, charge, payment, money, credit, fee, service, account, card,
  shipping, extra, additional, unused, time, from, you, our, not]
same_word: {mice: mouse, licence: license, licences: license}
plural_ending:
  patterns: ['(?<=[a-z]{2}[^s])s$', '((?<=ch)|(?<=sh)|(?<=x)|(?<=ss))es$']
  matches: [cables, boxes]
  misses: [glass]
# Between a count and the name.
after_count:
  patterns: ['^( ?x)? ((units? )?of (the|our|my|those|these) (\d+ |two |three |four |five )?|units? of )?((unused|extra|spare|broken|faulty|damaged) )?$']
  matches: [' of the ']
  misses: [' days with the ']
before_count:
  patterns: [' ?[x×*] ?(?=\d)']
  matches: [' x2']
  misses: [' 2']
just_one:
  patterns: ['(an?|a single|another|one more) $']
  matches: ['another ']
  misses: ['the ']
every_one:
  patterns: ['(all|both)( of)?( the| our| my)? $']
  matches: ['both of the ']
  misses: ['the ']
