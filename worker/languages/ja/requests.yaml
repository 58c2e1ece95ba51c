# A sign that money is wanted back. With this list alone, only an LLM's reading of the request is quoted.
money_back:
  patterns: ['返金|払い戻']
  matches: [返金してください]
  misses: [交換してください]
