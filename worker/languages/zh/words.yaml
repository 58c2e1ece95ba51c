# A run of text in this language, for a script with no spaces.
script:
  patterns: ['[\u3400-\u4dbf\u4e00-\u9fff]+']
  matches: [退款]
  misses: [refund]
