greeting:
  patterns:
    - '(olá|oi|bom dia|boa (tarde|noite)|prezad[oa]s?|car[oa]s(?=,))\b( (a todos|pessoal|equip[ea]|senhores)\b)?'
  matches: [Boa tarde]
  misses: [Boa ideia]
sign_off:
  patterns:
    - 'atenciosamente|att|(com os )?(melhores )?cumprimentos|cordialmente|(um )?abraços?|abs|saudações'
  matches: [Atenciosamente]
  misses: [Sim]
thanks:
  patterns: ['(muito |desde já,? )?(obrigad[oa]|grat[oa]|agradeço)']
  matches: [Muito obrigada]
  misses: [Não]
device:
  patterns:
    - 'enviado (do|de|a partir do|pelo|com o) (meu \w+( \w+){0,3}|(outlook|email|mail|yahoo|proton)[\w ]{0,25})|(obter|baixar|baixe) o outlook para \w+'
  matches: [Enviado do meu iPhone]
  misses: [Enviado do endereço errado]
contact_label:
  patterns: ['\b(telefone|fone|celular|telemóvel|tlm|ramal)\b ?[:.]']
  matches: ['Telefone:']
  misses: [Fonseca]
small_word:
  patterns: ['\b(da|dos|das|e)\b']
  matches: [Ana da Silva]
  misses: [Silva]
job_title:
  patterns: ['\b(gerente|diretora?|coordenadora?|analista|advogad[oa]|engenheir[oa]|gestora?|departamento)\b']
  matches: [Analista de Compras]
  misses: [Lâmpada]
company:
  patterns: ['\b(ltda|lda|eireli)\b']
  matches: [Samambaia Ltda]
  misses: [Alda]
not_a_name:
  patterns: ['^(sr|sra|dra|equip[ea])\b']
  matches: [Sra. Silva]
  misses: [Sara]
postscript:
  patterns: ['^(obs\b|aliás|além disso)']
  matches: ['Obs: falta um cabo']
  misses: [Silva]
message_word:
  patterns:
    - '\b(não|mas|s[ó]|apenas|somente|exceto|favor|quero|preciso|meu|minha|noss[oa]|está|foi|metade|conta|senha|reembols\w+|estorn\w+|pedido|fatura|invad\w+|roub\w+|bloquead[oa]|urgente|ajuda|falta|quebrad[oa]|cartão)\b'
  matches: [Apenas metade]
  misses: [Ana Silva]
