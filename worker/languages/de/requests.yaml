# A sign that money is wanted back. With this list alone, only an LLM's reading of the request is quoted.
money_back:
  patterns: ['\w*erstatt\w+|rückzahlung|zurück(zu)?(zahl|überweis)\w*|geld zurück']
  matches: [bitte erstatten sie das]
  misses: [bitte ersetzen sie das]
