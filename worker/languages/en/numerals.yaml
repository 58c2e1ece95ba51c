# Numbers written as words.
words: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
  eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18,
  nineteen: 19, twenty: 20, thirty: 30, forty: 40, fourty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
scales: {hundred: 100, thousand: 1000, grand: 1000, lakh: 100000, lakhs: 100000, million: 1000000, billion: 1000000000}
# These count only after digits: "1.2k".
suffixes: {k: 1000, m: 1000000, mm: 1000000, mil: 1000000, bn: 1000000000}
# Before a scale, the least and the most that each can mean.
vague: {couple: ["2", "3"], few: ["2", "5"], several: ["3", "9"], half: ["0.5"]}
decimal_words: [point]
before_scale:
  patterns: ['(?:half a|a couple(?: of)?|a few|couple|few|several|a) ']
  matches: ['a few ']
  misses: ['the']
between_words:
  patterns: ['[ -]|(?<=[dn]),?[ -](?:and|&)[ -]|(?<=sand), | point ']
  matches: [hundred and one]
  misses: [one/two]
not_a_number:
  patterns: [grand total]
  matches: [grand total]
  misses: [a grand]
