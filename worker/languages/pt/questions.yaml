# With no LLM, only a question put like this gets an article. The classifier has not learned this language.
how_to:
  patterns: ['\bcomo (faço|posso|eu|\w+[aei]r|\w+o)\b|\bonde (posso|encontro|fica)|\bé possível\b']
  matches: ['Como posso exportar os dados?']
  misses: ['Qual é o nosso plano?']
