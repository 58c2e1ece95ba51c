# The lists are explained in en/auto_replies.yaml.
subject:
  patterns: ['resposta automática|fora do escritório|ausente|ausência( temporária)?']
  matches: [Resposta automática]
  misses: [Resposta]
bounce_subject:
  patterns: ['não é possível entregar:|não entregue:']
  matches: ['Não é possível entregar: Fatura']
  misses: [Pacote não entregue]
bounce:
  patterns:
    - '(sua mensagem|seu e-?mail) (para \S+ )?não (foi|pôde ser) entregue|não foi possível entregar a (sua )?mensagem'
  matches: [Sua mensagem não foi entregue]
  misses: [O pacote não foi entregue]
reaction:
  patterns: ['reagiu (pelo|via|através do) gmail|reagiu à sua mensagem']
  matches: [Ana reagiu pelo Gmail]
  misses: [Ninguém reagiu]
away:
  patterns:
    - '\b(estou|estarei|encontro-me|estamos|estaremos) (atualmente )?(fora do escritório|(de|em) férias|ausentes?|de licença|em viagem)|é uma (resposta|mensagem) automática'
  matches: [Estou de férias]
  misses: [Estou no escritório]
usual:
  patterns:
    - '(por favor,? |favor )?(contacte|contate|contatar|entrar? em contato|entre em contato|procure|não responda)|(sem|com|terei) acesso( limitado)?'
  matches: [por favor contate]
  misses: [por favor estornem]
request:
  patterns:
    - '\b(favor|podem|quero|preciso|mas|sim|reembols\w+|estorn\w+|conta|senha|acesso|pedido|fatura|encomenda|alguém|invad\w+|erro)\b'
  matches: [preciso do reembolso]
  misses: [volto na segunda]
own_voice:
  patterns: ['\b(meus?|minhas?|noss[oa]s?)\b']
  matches: [Nossos convites voltam]
  misses: [Sua mensagem]
note_word:
  patterns:
    - 'estou|estarei|estamos|fora|do|de|da|o|a|ao|e|em|no|na|com|escritório|férias|ausente|até|dia|retorno|regresso|volto|meu|sua|mensagem|responderei|para|por|favor|feira|segunda|terça|quarta|quinta|sexta'
    - 'assuntos?|urgentes?|urgência|caso|contat[eo]|contacte|entre|acesso|limitado|sem|é|uma|resposta|automática|janeiro|fevereiro|março|abril|maio|ju[nl]ho|agosto|\w+bro'
  matches: [férias]
  misses: ['42']
