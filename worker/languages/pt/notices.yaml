# The lists are explained in en/notices.yaml.
notice:
  patterns:
    - '^(est[ea]|a presente|as informações contidas nest[ea]|o conteúdo dest[ea]) (mensagem|e-?mail|comunicação)\b.{0,140}(confidencia|exclusiv|privilegiad|sigilos|fora da|extern[oa]|antivírus)'
    - '^(se|caso) (você )?(não (for|é|seja) o (seu )?destinatário|(a )?(recebeu|tenha recebido).{0,40}por (engano|erro))|^é (\w+ )?proibid[oa] (a|o|qualquer)|^(qualquer|o|a) (uso|divulgação|cópia|distribuição).{0,160}(proibid|vedad)|^antes de imprimir'
    - '^não (clique|abra).{0,60}(links?|ligações|anexos?)|^(e-?mail|mensagem|remetente) extern[oa]\W*$|^(geralmente, )?você não (costuma receber|recebe) e-?mails de \S+'
    - '^(os )?nossos dados bancários (nunca|não) (mudam|são alterados|serão)|^nunca (lhe )?(pedi|solicita)(mos|remos).{0,40}(senha|palavra-passe|dados|código)|^cuidado com (fraudes?|phishing|golpes|burlas)\W*$'
    - '^se (você )?não (fez|realizou|solicitou|reconhece) est[ea] .{0,60}(contato|contacte|ignore|desconsidere)|<mailing>'
  matches: [Esta mensagem é confidencial.]
  misses: [Esta mensagem é urgente.]
mailing:
  patterns:
    - '^(clique aqui para |para )?(descadastr(ar|e-se)|cancelar (a )?inscrição)(,? clique aqui)?\W*$|^você (está recebendo|recebeu) est[ea] \S+ porque'
  matches: [Descadastre-se]
  misses: [Quero cancelar a inscrição]
heading:
  patterns: ['(aviso|atenção|cuidado|alerta|externo)( legal| de (confidencialidade|segurança))?']
  matches: [Aviso legal]
  misses: [Conta invadida]
advice:
  patterns:
    - '^(nunca|não) (compartilhe|partilhe|forneça|informe|revele)|^(reporte|denuncie) (qualquer|mensagens|e-?mails)|^(em caso de dúvida|na dúvida|tenha cuidado|saiba por que)|^pode (ser|tratar-se de) .{0,20}(phishing|golpe|fraude)'
  matches: [Nunca compartilhe sua senha.]
  misses: [Não reembolse ainda.]
tagline:
  patterns: ['(frete|portes|envio) (grátis|gratuitos?)|^(siga|visite)-nos|% de desconto']
  matches: ['Frete grátis acima de R$ 200']
  misses: [O frete também]
objection:
  patterns: ['\b(mas|não|cobra\w+|reembols\w+)\b']
  matches: [mas cobraram]
  misses: ['acima de R$ 200']
personal:
  patterns:
    - '\b(eu|meu|minha|hoje|ontem|alguém|invad\w+|roub\w+|reembols\w+)\b|\bnoss[oa] (conta(?! bancária)|senha|acesso|admin\w*)\b|\?'
  matches: [Minha conta foi invadida.]
  misses: [Nossos dados bancários nunca mudam.]

# A quoted receipt, a warning in it that only supposes, and what shows a sentence to be the customer's.
receipt:
  patterns: ['(?:o )?(?:seu )?recibo\b|obrigad[oa] pel[oa] (?:seu|sua) (?:pagamento|compra|pedido)']
  matches: [Obrigado pelo seu pagamento]
  misses: [Alerta de segurança]
supposition:
  patterns: ['^(?:se|caso) (?:você|não)\b.*']
  matches: [Se você não reconhece esta cobrança ligue]
  misses: [Roubaram o cartão]
own_voice:
  patterns: ['\b(?:eu|meus?|minhas?|ontem|noss[oa] (?:conta|cartão))\b']
  matches: [Meu cartão]
  misses: [Seu cartão]
