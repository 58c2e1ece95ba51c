# A sign that money is wanted back. With this list alone, only an LLM's reading of the request is quoted.
money_back:
  patterns: ['reembols\w+|estorn\w+|dinheiro de volta|devolução do (dinheiro|valor)']
  matches: [quero o reembolso]
  misses: [quero a troca]
