subject_prefix:
  patterns: ['(res|enc) ?:|\[externo\]']
  matches: ['RES:']
  misses: [Resumo]
divider:
  patterns: ['mensagem (original|encaminhada|reencaminhada)|início da mensagem (re)?encaminhada:']
  matches: [Mensagem original]
  misses: [Minha mensagem]
attribution:
  patterns: ['^((Em|No dia) .{4,200}escreveu|.{2,120} escreveu \(.{4,60}\)) ?:$']
  matches: ['Em 8 de jul. de 2026, Ana escreveu:']
  misses: ['Em resumo:']
sender_label:
  patterns: ['de|remetente']
  matches: [De]
  misses: [Para]
subject_label:
  patterns: ['assunto']
  matches: [Assunto]
  misses: [Para]
other_label:
  patterns: ['enviad[oa]( em)?|data|para|responder a']
  matches: [Enviada em]
  misses: [Erro]
routing_word:
  patterns:
    - '\b(em|às|dia|escreveu|feira|seg(unda)?|ter(ça)?|qua(rta)?|qui(nta)?|sex(ta)?|sáb(ado)?|dom(ingo)?|jan(eiro)?|fev(ereiro)?|mar(ço)?|abr(il)?|maio?|jun(ho)?|jul(ho)?|ago(sto)?|set(embro)?|out(ubro)?|nov(embro)?|dez(embro)?)\b'
  matches: [sexta-feira]
  misses: [invadida]
