# With no LLM, only a question put like this gets an article. The classifier has not learned this language.
how_to:
  patterns: ['\bcomment\b|\boù (puis|peut|trouver)|\b(puis-je|peut-on|est-il possible)\b']
  matches: ['Comment exporter mes données ?']
  misses: ['Quel est notre forfait ?']
