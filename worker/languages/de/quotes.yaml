subject_prefix:
  patterns: ['(aw|wg) ?:|\[extern\]']
  matches: ['AW:']
  misses: [Awards]
divider:
  patterns:
    - 'ursprüngliche nachricht|original-?nachricht|weitergeleitete nachricht|anfang der weitergeleiteten nachricht:'
  matches: [Ursprüngliche Nachricht]
  misses: [Meine Nachricht]
attribution:
  patterns: ['^(Am .{4,120}schrieb .{1,120}|.{2,120} schrieb am .{4,80}):$']
  matches: ['Am 8.7.2026 um 09:31 schrieb Ana:']
  misses: ['Am Montag:']
sender_label:
  patterns: ['von']
  matches: [Von]
  misses: [An]
subject_label:
  patterns: ['betreff']
  matches: [Betreff]
  misses: [An]
other_label:
  patterns: ['gesendet|datum|an|kopie|antwort an|wichtigkeit']
  matches: [Gesendet]
  misses: [Fehler]
routing_word:
  patterns: ['\b(um|schrieb|im auftrag)\b']
  matches: [schrieb]
  misses: [gehackt]
