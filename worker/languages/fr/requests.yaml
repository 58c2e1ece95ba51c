# A sign that money is wanted back. With this list alone, only an LLM's reading of the request is quoted.
money_back:
  patterns: ['rembours\w+']
  matches: [merci de me rembourser]
  misses: [merci de remplacer]
