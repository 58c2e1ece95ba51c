days:
  patterns: ['(\d+)[ -](?:calendar )?days?\b']
  matches: [within 30 days, a 14-day window]
  misses: [5 business days]
