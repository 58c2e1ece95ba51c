# With no LLM, only a question put like this gets an article. The classifier has not learned this language.
how_to:
  patterns: ['方法|どうすれば|どうやって|どのように|できますか']
  matches: ['エクスポートの方法を教えてください']
  misses: ['今のプランは何ですか']
