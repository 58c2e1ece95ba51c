# With no LLM, only a question put like this gets an article. The classifier has not learned this language.
how_to:
  patterns: ['\b(wie|wo) (kann|können|finde|geht|lässt|ändere|\w+e ich|\w+t man)\b|\bkann (ich|man)\b|\bgibt es\b']
  matches: ['Wie kann ich Daten exportieren?']
  misses: ['Welchen Tarif haben wir?']
