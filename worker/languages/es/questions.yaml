# With no LLM, only a question put like this gets an article. The classifier has not learned this language.
how_to:
  patterns: ['\bcómo\b|\bdónde (puedo|se|encuentro)|\b(se puede|es posible)\b']
  matches: ['¿Cómo exporto mis datos?']
  misses: ['¿Qué plan tenemos?']
