subject_prefix:
  patterns: ['(返信|転送) ?:|[\[【]外部(メール)?[\]】]']
  matches: ['返信:']
  misses: [返金]
divider:
  patterns: ['元のメッセージ|転送(された)?メッセージ:?|オリジナルメッセージ']
  matches: [元のメッセージ]
  misses: [私のメッセージ]
attribution:
  patterns: ['^\d{4}[/年].{4,200}(のメール|のメッセージ|は書きました) ?:$']
  matches: ['2026/07/08 9:31、Ana のメール:']
  misses: ['昨日のメール:']
sender_label:
  patterns: ['差出人|送信者|送信元']
  matches: [差出人]
  misses: [宛先]
subject_label:
  patterns: ['件名']
  matches: [件名]
  misses: [宛先]
other_label:
  patterns: ['送信日時|日時|日付|宛先']
  matches: [宛先]
  misses: [住所]
routing_word:
  patterns: ['[月火水木金土日]曜日|午[前後]|のメール|のメッセージ|は書きました|(カスタマー)?サポート']
  matches: [金曜日]
  misses: [不正]
