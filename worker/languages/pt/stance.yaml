# The lists are explained in en/stance.yaml. With no `condition` list, a yes confirms only if every word is known.
thing:
  patterns:
    - '(o|a|o meu|meu|esse|este|essa) (reembolso|estorno|devolução|oferta|valor|proposta)( de @amount)?'
    - '((o|meu) )?(pedido |fatura |encomenda )?@order|(os )?@amount|((o|os) )?@item|isso'
  matches: ['o reembolso de @amount']
  misses: [uma lâmpada]
chaser:
  patterns:
    - '(há |tem |têm )?(alguma (novidade|atualização)|novidades|algum retorno)|(continuo|ainda estou|sigo) (aguardando|esperando|à espera|no aguardo)( (de )?(uma? )?(resposta|retorno))?'
  matches: [alguma novidade]
  misses: [onde está o pacote]
asks_us_to_confirm:
  patterns: ['confirmem?|favor confirmar']
  matches: [confirmem]
  misses: [confirmo]
"no":
  patterns:
    - 'não (aceito|aceitamos|confirmo|concordo|quero|tenho interesse|prossigam?)( (com )?<thing>)?|melhor não|não(,? obrigad[oa])?|recus(o|amos)( <thing>)?'
  matches: ['não, obrigado']
  misses: [sim]
go_ahead:
  patterns:
    - '(eu )?(confirm(o|amos|ado)|aceit(o|amos)|concord(o|amos)|autorizo)( (com )?<thing>)?|(podem? (prosseguir|seguir|avançar|fazer|processar)|prossigam?|avancem)( (com )?<thing>)?|(estou|estamos) de acordo'
  matches: [podem prosseguir com o reembolso]
  misses: [talvez depois]
"yes":
  patterns: ['sim|claro|com certeza|correto|pode ser|isso mesmo|fechado']
  matches: [sim]
  misses: [não]
thanks:
  patterns: ['(muito )?(obrigad[oa]|grat[oa]|agradeço|agradecemos)( (pel[oa]|a|o) <kindness>)?|valeu']
  matches: [muito obrigada pela ajuda]
  misses: [grátis]
kindness:
  patterns: ['(sua |vossa |rápida )?(ajuda|resposta|atenção|retorno|informação|apoio|suporte)( rápid[oa])?']
  matches: [sua ajuda]
  misses: [nada]
ok:
  patterns: ['de acordo|(está|tá|tudo) (bem|bom|certo)|certo|combinado|beleza']
  matches: [está bem]
  misses: [errado]
refund:
  patterns: ['(reembolsem|estornem|devolvam|podem? (reembolsar|estornar))( <thing>)?']
  matches: [estornem o valor]
  misses: [troquem]
detail:
  patterns: ['((para|com|de|do) )?<thing>']
  matches: ['do pedido @order']
  misses: [outra]
filler:
  patterns:
    - 'por (favor|gentileza)|perfeito|ótimo|excelente|olá|oi|entendi(do)?|então|funcionou|deu certo|bom dia'
  matches: [perfeito]
  misses: [mas]
negation:
  patterns: ['não|nunca|nenhum\w*']
  matches: [não é isso]
  misses: [é isso]
objects:
  patterns:
    - 'mas|se (for|não|vocês)|s[ó]|apenas|somente|exceto|desde que|em vez de|esperem|aguardem?|cancel(ar|em)|ficar com|troca\w*|ainda não|não quero'
  matches: [apenas metade]
  misses: [lâmpada quebrada]
withdraws:
  patterns:
    - '(vou|vamos|prefiro|decidi) ficar com (el[ea]s?|tudo|o (pedido|produto|artigo|item)|a encomenda)<clause_end>|deixa p(a)?ra lá'
    - '(cancel(o|em|ar|e|a)|retiro|desisto d[oa]) ?(o |a )?(meu |minha )?(pedido de reembolso|solicitação( de reembolso)?|reembolso|estorno|devolução)<clause_end>|(já não (quero|preciso d)|não (quero|preciso) mais d?) ?o (reembolso|estorno)<clause_end>'
  matches: [vou ficar com o produto]
  misses: [não quero mais o reembolso nesse cartão]
clause_end:
  patterns: ['(?<=\w)(?= ?($|[.,!]))']
  matches: [produto.]
  misses: ['...']
still_asks:
  patterns: ['se|mas|exceto|apenas|s[ó]|senão|não (cancel\w+|vou|vamos)']
  matches: [exceto a lâmpada]
  misses: [vou ficar com ele]
postpones:
  patterns:
    - '^(não,? )?(ainda não|agora não)(?=\W*$)|(aguardem?|esperem?)( um (pouco|momento))?(?=\W*$|,? por favor)|(vou|preciso) (pensar|consultar)'
  matches: [ainda não]
  misses: [o pacote ainda não chegou]
