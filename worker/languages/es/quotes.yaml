subject_prefix:
  patterns: ['rv ?:|\[externo\]']
  matches: ['RV:']
  misses: [Revisión]
divider:
  patterns: ['mensaje (original|reenviado)|inicio del mensaje reenviado:']
  matches: [Mensaje original]
  misses: [Mi mensaje]
attribution:
  patterns: ['^El .{4,200}escribió ?:$']
  matches: ['El 8 jul 2026, Ana escribió:']
  misses: ['El problema:']
sender_label:
  patterns: ['de|remitente']
  matches: [De]
  misses: [Para]
subject_label:
  patterns: ['asunto']
  matches: [Asunto]
  misses: [Para]
other_label:
  patterns: ['enviado( el)?|fecha|para|responder a']
  matches: [Enviado el]
  misses: [Error]
routing_word:
  patterns:
    - '\b(el|las?|escribió|lun(es)?|mar(tes|zo)?|mié(rcoles)?|jue(ves)?|vie(rnes)?|sáb(ado)?|dom(ingo)?|ene(ro)?|feb(rero)?|abr(il)?|mayo?|jun(io)?|jul(io)?|ago(sto)?|sept?(iembre)?|oct(ubre)?|nov(iembre)?|dic(iembre)?)\b'
  matches: [viernes]
  misses: [robada]
