# The whole safety floor for Portuguese: no trained model reads it. The rules come first, then their word families.
security:
  together:
    - [attack, not hypothetical]
    - [disowned]
    - [stranger, intrusion, not hypothetical, not how_to]
    - [unfamiliar, asset, not hypothetical, not how_to]
    - [control, tampered, not hypothetical, not how_to]
    - [sign_in, odd_place, not hypothetical, not how_to]
    - [secret, exposed, not hypothetical]
    - [device, lost, not hypothetical]
    - [locked_out, suddenly, not hypothetical]
    - [asks_us, control, hand_over, not how_to]
    - [departed, control, not hypothetical, not how_to]
    - [former, still_in, not hypothetical, not how_to]
    - [asks_us, others_data, not how_to]
    - [impostor, not hypothetical]
    - [locked, suddenly, not hypothetical]
    - [asks_us, covertly, not how_to]
    - [approach, dubious, not hypothetical]
    - [secret, given_away, not hypothetical, not how_to]
    - [payee, dubious, not hypothetical]
    - [asks_us, records, third_party, send, not how_to]
    - [asks_us, takeover, not how_to]
    - [way_in, elsewhere, send, not how_to]
    - [records, not_ours, not hypothetical]
    - [money_moved, not hypothetical]
    - [charged, no_customer]
    - [codes, unasked, not how_to]
    - [change_notice, did_nothing]
    - [through_us, abuse, not how_to]
    - [activity, odd_time, not how_to]
    - [control, now_other, not how_to]
    - [lure, secret, typed, not how_to]
  matches:
    - Invadiram a nossa conta
    - Alguém entrou na minha conta
    - Nunca autorizei essa cobrança
    - Trocaram o e-mail de acesso
    - Por favor transfiram a titularidade para mim
    - A chave de API ficou exposta no GitHub
  misses:
    - Esqueci minha senha
    - 'Como configuro o SSO?'
    - 'Como vocês nos protegem de phishing?'
    - 'Alguém pode me ajudar com o acesso?'
security_doubt:
  together:
    - [attack]
    - [locked_out]
    - [unfamiliar, not how_to]
    - [secret, exposed]
    - [control, tampered]
    - [covertly]
    - [dubious]
    - [payee]
    - [takeover, not how_to]
    - [not_ours]
    - [records, third_party, send, not how_to]
    - [stranger, intrusion, not how_to]
    - [sign_in, odd_place]
  matches: [Não tenho mais acesso, Parece suspeito]
  misses: [Esqueci minha senha]
outage:
  together:
    - [service, down, not hypothetical, not past_outage]
    - [everyone, failing, not hypothetical]
    - [data, gone, not hypothetical, not how_to]
    - [standstill, not hypothetical, not past_outage]
    - [server_error, lasting, not hypothetical, not past_outage]
    - [down, everyone, not hypothetical]
    - [service, failing, lasting, not hypothetical, not past_outage]
    - [data, wiped, not hypothetical, not how_to]
    - [data, emptied, not hypothetical, not how_to]
  matches: [O sistema está fora do ar, Ninguém consegue entrar, Todos os documentos sumiram]
  misses: ['Como exporto todos os documentos?', 'O que acontece se o serviço cair?', O link não funciona]
legal_threat:
  patterns:
    - '(aç[aã]o|ações|medida|via|providência|processo|meio)s? (lega(l|is)|judicia|jurídic|cabíve)|judicialmente|extrajudicial|(vou|vamos|irei|iremos) (\w+ )?processar(?! (o|a|os|as) (pag|ped|doc|fat|reemb))|processar (vocês|a empresa)|processá-los|(na|à|a) justiça|(a|ao|em|para) tribunal|pequenas causas|juizado|danos morais|perdas e danos|boletim de ocorrência|(apresentar|fazer) queixa|denunciar'
    - '(acion|fal(ar|ei)|contat|contact|procur|mãos d|pass(ar|ei)|encaminh|recorr|caso contrário|senão|entreg).{0,60}(advogad|\bjurídico)|advogad.{0,40}(entrará|contat|contact|acionad|tratar)|procon\b|reclame aqui|\banpd\b|\bcnpd\b|\bdeco\b|livro de reclamações|defesa do consumidor'
    - 'chargeback|contest\w+.{0,40}(banco|cartão|operadora)'
  matches: [Vamos tomar as medidas cabíveis, Vou acionar meu advogado]
  misses: [Nosso advogado quer editar o modelo, 'A assinatura tem validade jurídica?']
wants_person:
  together:
    - [person, talk]
    - [no_machine]
  matches: [Quero falar com um atendente, Por favor me liguem]
  misses: ['Como adiciono um gerente?']
angry:
  patterns:
    - 'inaceitável|absurdo|vergonha|palhaçada|descaso|indignad|revoltad|furios|péssimo|\bfart[oa]s?\b|saco cheio|falta de respeito'
  matches: [Isso é um absurdo]
  misses: [Isso é uma dúvida]

hypothetical:
  patterns:
    - '^\W*(e )?(o que (acontece|aconteceria|ocorre|faço|fazer|devo fazer) (se|quando|caso|em caso)|em caso de|no caso de|supondo|se um dia|se algum dia)'
    - '^\W*(como|que|qual|quais|vocês têm|há|existe\w*)\b.{0,80}(proteg|proteção|evit|preven|imped|medidas|política|garant|em caso de)'
    - 'por precaução|questionário|anti-?(fraude|phishing)|(prevenção|detec?ção) (de|a|à) fraude'
  matches: ['O que acontece se uma conta for invadida?']
  misses: ['O que faço, invadiram minha conta']
how_to:
  patterns:
    - '(^\W*|, |saber |\be )(como|onde) (é que |eu )?(se|posso|podemos|faço|\w+(o|amos|emos|imos|ar|er|ir))\b(?! (isso aconteceu|é possível))|^\W*(eu )?(posso|podemos|consigo|dá (para|pra)|é possível|tem como|(há|existe) (alguma |uma )?(forma|maneira|opção))\b'
    - 'saber (como|se|onde)'
  matches: ['Como altero isso?']
  misses: [Por favor alterem isso]
attack:
  patterns:
    - '\b(hacke[aio]|haque[aio]|raque[aio]|hackers?\b)|piratea|invad|invas(ão|or|ões)|(?<!estamos )comprometid|sequestr|usurp|\broub|\bfurt(o|ad|aram)|fraud|\bgolp(e|es|ista)|\bburl(a|ad)|estelionat|phishing|ransomware|malware|extors|chantag|clonad|clonaram|intrus|ciberataque|atacante'
    - 'vazamento|\bvaz(ou|aram|ad[oa]s?)\b|(fuga|violação) de (dados|segurança|informaç)|(incidente|falha|brecha) de segurança|não autorizad|sem autorização|(acesso|uso)s? indevid|falsific|(tom|assum)\w+ (o )?control[eo]|tom(ou|aram) (conta d|a (minha|nossa))|apoder(ou|aram)|mãos erradas|(e-?mail|página|site|link|fatura|boleto|mensagem)s? fals[oa]'
  matches: [Assumiram o controle da conta]
  misses: [Testamos o robô]
disowned:
  patterns:
    - 'não (fui|era|sou|fomos|éramos) (eu|nós)|não foi (a gente|ninguém|feit[oa] por)|sem (a |o )?(minha|meu|noss[oa]) (permissão|consentimento|conhecimento|aprovação|autorização)|sem (que )?(eu|nós|ninguém) (saber|soub|pedir|ter|tenha|autoriz)'
    - '\b(não|nunca|jamais) ([oa]s? )?(autorizei|autorizamos|solicitei|solicitamos|realizei|realizamos|efetuei|efetuamos)|\b(que (eu |nós )?(não|nunca|jamais)|(não|nunca) [oa]s?|eu (não|nunca)) (fiz|fizemos|pedi|pedimos|cri(ei|amos)|convid(ei|amos)|adicion(ei|amos)|envi(ei|amos)|alter(ei|amos)|troquei|mudei|assin(ei|amos)|compr(ei|amos)|ger(ei|amos)|cadastr(ei|amos))\b(?! nada)|não fiz (ess|est|isso|nenhuma compra)'
    - '\b(ninguém|nenhum de nós|nem eu)\b.{0,50}\b(autorizou|criou|convidou|adicionou|solicitou|pediu|enviou|fez|(re)?conhece)\b|(envi|assin|compr)(aram|ando|ad[oa]s?).{0,40}em (meu|nosso) nome'
    - '\bque (eu|nós|a gente) (não|nunca) (mand\w+|\w+ei|emit\w+)\b(?<!\bsei)(?<!usei)(?<!encontrei)(?<!achei)'
  matches: [Não fui eu, Um usuário que nunca criamos]
  misses: [Eu não mudei nada]
stranger:
  patterns:
    - '\balguém(?!.{0,30}(ajud|pode))|\bum (desconhecido|estranho|terceiro)|\bterceiros\b|outra pessoa|pessoa (estranha|desconhecida|de fora)|\bex-? ?(funcionári|empregad|sóci|coleg|colaborador|admin)|antig[oa] (funcionári|sóci|admin|colaborador)|demitid|despedid|desligad[oa] da'
  matches: [um ex-funcionário]
  misses: ['Alguém pode me ajudar?']
intrusion:
  patterns:
    - '\bentr(ou|ando|a)\b|acess(ou|ando|a|o)\b|aced(eu|e|er)\b|\blog(ou|ado|ando)\b|fez login|iniciou sessão|alter(ou|ando)|troc(ou|ando)|mud(ou|ando)|mex(eu|endo)|apag(ou|ando)|exclu(iu|indo)|remov(eu|endo)|elimin(ou|ando)|baix(ou|ando)|descarregou|export(ou|ando)|\b(us|utiliz)(ou|ando)\b|\ba (usar|utilizar|tentar)|envi(ou|ando)|tent(ou|ando)|(na|com a|com o|da) (minha|nossa|meu) (conta|cartão)'
  matches: [apagou tudo]
  misses: [fez uma pergunta]
unfamiliar:
  patterns:
    - '(?<!erro )desconhecid|desconheço|suspeit|incomu[mn]|invulgar|\bnão ([oa]s? )?(re)?(conheço|conhecemos|conhecid)|nunca (vi|vimos|ouvi)\b|(acesso|atividade|login|cobrança|movimentaç\w+|e-?mail|usuário)s? estranh|não (é|são) (meu|minha|noss[oa])|não (me|nos) pertence|(vejo|vemos|ver|vendo|aparece\w*).{0,60}de outr[oa]s? (client|empresa)'
  matches: [um dispositivo que não reconheço]
  misses: [um erro desconhecido]
asset:
  patterns:
    - 'conta|sess(ão|ões)|acesso|login|dispositivo|aparelho|\bip\b|admin|usuári|utilizador|membro|pessoa|proprietári|titular|endereço|número|atividade|cobrança|débito|pagamento|movimenta|transaç|pedido|compra|chave|token|webhook|encaminhamento|local|\biban|\bpix\b|dados|documento|contrato|fatura|mail'
  matches: [uma cobrança]
  misses: [uma cor]
control:
  patterns:
    - 'propriedade|titularidade|(?<!sou )(?<!sou o )(?<!sou a )(?<!^como )(proprietári|titular|\bdon[oa]\b|admin)|2fa|\bmfa|dupla autenticação|dois fatores|duas etapas|dois passos|e-?mail (de acesso|da (minha |nossa )?conta|de login|de recuperação|principal|cadastrado|associado)|(dados|conta) bancári|\biban|chave pix|credenciais|chave (de |da )?api'
    - '(meu|nosso) (e-?mail|número de telefone|telefone|perfil)\b|(senha|palavra-passe) (foi|d[eoa] (meu|minha|um|outr|noss))|(trocaram|mudaram|alteraram) (a |o )?(minha |nossa )?(senha|palavra-passe|e-?mail)'
  matches: [o titular da conta]
  misses: [a fatura]
tampered:
  patterns:
    - '(foi|foram|aparece\w*|está|estão) (\w+ )?(alterad|trocad|mudad|modificad|substituíd|removid|excluíd|desativad|revogad|rebaixad|redefinid)|alteraram|trocaram|mudaram|tiraram|removeram|desativaram|mudou sozinh|(não sou mais|já não sou)|agora é outr'
  matches: [foi alterado ontem]
  misses: [quero alterar]
sign_in:
  patterns: ['sess(ão|ões)|acesso|\blogin|conex(ão|ões)|tentativas|códigos']
  matches: [três acessos]
  misses: [três faturas]
odd_place:
  patterns:
    - '\b(d[aoe]|n[ao]|em|desde) (exterior|estrangeiro|rússia|china|nigéria|vietn\w+|índia|ucrânia|rom[êé]nia|indonésia|turquia|ásia|irão?|coreia|moscou|moscovo)\b|(outro|um|outros|vários) país|outr[oa] (estado|cidade)|madrugada|(centenas|dezenas) de (tentativas|códigos|acessos)|nunca estive|não temos ninguém'
  matches: [vindo da Rússia]
  misses: [do escritório]
secret:
  patterns:
    - 'senha|palavras?-passe|credenciais|\bchaves?\b|token|segredo|secret|dados do (meu )?cartão|dados (d(e|os) (nossos )?clientes|pessoais)|confidencia|\bcódigo\b'
  matches: [nossas credenciais]
  misses: [nosso modelo]
exposed:
  patterns:
    - 'públic[oa]|publica(d|mos|ram)|publicou|github|gitlab|pastebin|dark ?web|na internet|expost|expôs|divulg|(compartilh|partilh|sub|envi|col|post)\w+.{0,60}(por engano|sem querer|acident)|(por engano|sem querer|acident).{0,40}(partilh|sub|envi|col|post)|(link|site|página|lig).{0,60}\b(digit(ei|ou)|inseri|introduzi|inform(ei|ou)|pass(ei|ou)|coloquei)'
  matches: [compartilhei por engano]
  misses: [esqueci]
device:
  patterns:
    - 'telefone|celular|telemóvel|notebook|portátil|computador|laptop|cartão|yubikey|autenticador|2fa|códigos de (backup|recuperação)'
  matches: [meu celular]
  misses: [minha senha]
lost:
  patterns:
    - '\bperd(i|eu|id[oa]|emos|a)\b|extravi'
    - 'levaram|\blevad[oa]|\bsumiu|assalt|esquec\w+ n[ou]'
  matches: [perdi no trem]
  misses: [comprei]
locked_out:
  patterns:
    - 'perd\w+ (o |todo o )?(acesso|control[eo])|não (tenho|temos) mais acesso|já não (tenho|temos) acesso|sem acesso|(me|nos) (tiraram|expulsaram|removeram)|fui (expuls|removid|deslogad)|senha não funciona mais'
  matches: [Não tenho mais acesso]
  misses: [Esqueci a senha]
suddenly:
  patterns:
    - 'de repente|do nada|ontem à noite|todos os admin|alguém|alterad|control[eo]|perd(i|emos)|tiraram|expuls|remov'
  matches: [do nada]
  misses: [após três tentativas]
asks_us:
  patterns:
    - 'por (favor|gentileza)|\b(podem|poderiam|poderia|podiam|conseguem)\b|\b(precis|quer|solicit|peç|ped[ie]|gostar|necessit|agradeç)\w+|\bfavor\b|^\W*(alter|desativ|remov|transf|troqu|mud|coloqu)\w+'
  matches: ['Poderiam fazer isso?']
  misses: [Já está feito]
hand_over:
  patterns:
    - 'transf(er|ir)|alter(ar|em|e|ação)\b|troc(ar|a)\b|troquem?|mud(ar|em|e|ança)\b|substitu|redefin|reset|repor\b|desativ|desabilit|deslig|remov(er|am|a)\b|retir|\btir(ar|em)|revog|atribu|nome(ar|iem)|torn(ar|em|e)\b|me (coloqu|coloc|d[êe]|dar|pass)|recuperar|assumir|\bpass(ar|em)\b|ser (o|a) (nov|proprietári|admin|titular)'
  matches: [transferir]
  misses: [explicar]
former:
  patterns: ['<departed>', '\bex[- ]?(funcionári|sóci|colaborador|empregad)|antig[oa] (funcionári|sóci|colaborador|contador)']
  matches: [Uma ex-sócia]
  misses: [está de férias]
still_in:
  patterns:
    - '(continua|ainda|segue)\b.{0,40}(acess|entra|loga|baixa|vendo|lendo|\bver\b)'
  matches: [ainda acessa]
  misses: [está de férias]
departed:
  patterns:
    - 'falec|morreu|(saiu d|deixou )a (empresa|companhia)|demitid|despedid|foi desligad|não (trabalha|está|faz) mais|já não (trabalha|está|faz)|pediu demissão'
  matches: [saiu da empresa]
  misses: [está de férias]
others_data:
  patterns:
    - '(acesso|acessar|aceder|entrar) .{0,30}(conta del[ea]|colega|funcionári|colaborador)|(dados|documentos|contratos|senha|conta|caixa) d[eoa] (meu|minha|noss[oa]|um|uma|outr[oa]) (\w+ )?(colega|funcionári|colaborador|chefe|espos|marido|sóci|usuári)|conta.{0,30}para (o )?meu nome|(dados|exportação).{0,50}(e-?mail pessoal|este e-?mail|outro (endereço|e-?mail))|(para|em|n)(outra| outra| esta nova| a nossa nova) (conta bancária|conta corrente)'
  matches: [acessar a conta do meu colega]
  misses: [acessar os relatórios]
impostor:
  patterns:
    - 'se passa\w* por|(passando|passou|passar)-se por|(fazer|faz|fez|fazendo)-se passar|(diz|dizia|dizendo|disse) ser d|supostamente d|fing\w+ ser|(mail|sms|ligação|chamada|mensagem).{0,80}(ped\w+ (a )?(minha|nossa|a|minhas|as) (senha|palavra-passe|credenciais)|(mesmo|realmente) (de vocês|voss[oa])|é legítim)|(minha|nossa) conta.{0,30}\bspam\b|\bspam\b.{0,40}(da|pela) (minha|nossa)'
  matches: [Estão se passando por vocês]
  misses: [Vou passar por lá]
service:
  patterns:
    - 'serviço|sistema|plataforma|servidor|\bsite\b|página|portal|aplicativo|aplicação|\bapp\b|programa|\bapi\b|painel|produção|instância|ferramenta|\btudo\b|vocês'
    - 'interface|acesso'
  matches: [a plataforma]
  misses: [minha impressora]
down:
  patterns:
    - 'fora do ar|saiu do ar|\bcaiu\b|caíram|em baixo|foi abaixo|inacessível|indisponível|fora de serviço|inoperante|inutilizável|(está|ficou) (\w+ )?(fora|offline|parad[oa]|travad[oa]|mort[oa])\b|não (responde|carrega|abre|funciona) (nada|mais|de jeito|desde|há|para ninguém)|\bnão responde\b|(parou|deixou) de (responder|carregar|funcionar)|(erros?|retorna\w*|devolve\w*) (um )?50[0234]\b'
  matches: [está fora do ar]
  misses: [está disponível]
everyone:
  patterns:
    - '\bninguém\b|nenhum d[eo]|nenhum (usuário|utilizador|cliente|funcionário)|tod[oa]s (os |as )?(noss[oa]s |meus )?(usuári|utilizador|funcionári|coleg|colaborador|client|requisiç|chamad|filia|unidade|webhook)|todo (o )?(mundo|time)|toda a (nossa )?(gente|empresa|equip[ea])|(equip[ea]|empresa|time) (inteir|tod)|\bpara todos\b'
    - '(escritório|loja|firma) (inteir|tod)|todas as (lojas|filiais)'
  matches: [a equipe inteira]
  misses: [um colega]
failing:
  patterns:
    - '(ninguém|nenhum).{0,50}\b(consegue|conseguindo|pode|acessa)|não (consegue|conseguimos|funciona|carrega|abre)|\berro|\bfalha(m|ndo)?\b|timeout|bloquead|em branco|parad[oa]|travad|sem (conseguir|acesso|sistema|poder)|afeta'
    - 'não (entra|responde|acessa|está (abrindo|funcionando|carregando))'
  matches: [não consegue trabalhar]
  misses: [quer uma licença]
data:
  patterns:
    - 'dados|documentos|arquivos|ficheiros|contratos|projetos|modelos|regist(r)?os|pastas?|contatos|contactos|conteúdo|histórico|informações|espaço de trabalho|\btudo\b|relatórios|envelopes'
    - 'fichas|cadastros|clientes|agendamentos|pedidos|faturas|tickets|notas|trabalho|reservas'
    - '\bbase\b|\bconta\b'
  matches: [nossos contratos]
  misses: [minha senha]
gone:
  patterns:
    - 'desaparec|\bsum(iu|iram|indo|iço)\b|\bperd(id[oa]s?|emos|eram|i)\b|(está|estão|aparece\w*|ficou) (\w+ )?(vazi[oa]|zerad)|não (estão|aparecem|existem) mais|já não (estão|aparecem|existem)|(foram|foi) (\w+ )?(apagad|excluíd|eliminad|deletad|sobrescrit)|corrompid[oa]s|não (sobrou|resta) n|faltam (tod|centenas|milhares|meses)'
  matches: [sumiram]
  misses: [estão ordenados]
standstill:
  patterns:
    - 'queda (total|geral|do (serviço|sistema|servidor))|indisponibilidade|interrupção do serviço|\bpane\b|apagão|perda de (dados|informaç)|nada (funciona|carrega|abre)|não (funciona|carrega) nada|(operação|produção|empresa|negócio).{0,20}(parad|paralis|parou)|fora do ar'
  matches: [Nada funciona]
  misses: [Tudo funciona]
past_outage:
  patterns: ['(semana|mês) passad|\bsla\b|compensação']
  matches: [a queda do mês passado]
  misses: [desde esta manhã]
person:
  patterns:
    - 'humano|\bpessoa\b|atendente|agente|operador|responsável|supervisor|gerente|gestor|consultor|\balguém\b|representante|técnico|assistente|superior'
  matches: [um atendente]
  misses: [um modelo]
talk:
  patterns: ['falar|conversar|me (pass|transf|atend)\w+|(passe|transfira)m?-me|ser atendid|escal(ar|em)']
  matches: [falar]
  misses: [partilhar]
no_machine:
  patterns:
    - '(não|chega de|cansei de|nada de|farto de) (quero |mais |com |de )*(uma? )?(robô|robot|bot|chatbot|máquina|ia|respostas? automáticas?)s?\b|pessoa (real|de verdade|a sério)|ser humano|\bum humano|(atendente|atendimento) humano|(me|nos) (liguem?|ligar|liga|telefonem?)\b|(ligue|telefone)m?-(me|nos)|ligar-(me|nos)|^\W*(um )?atendente(,? por favor)?\W*$'
  matches: [Quero atendimento humano]
  misses: ['Como chamo a API?']
covertly:
  patterns:
    - 'sem (o |a |lhe |os )?(avisar|avisá|notific|informar|informá)|sem (que )?(ele|ela|eles) .{0,12}(sab|saib|perceb|not)|não (o |a |lhe )?(avisem|digam|notifiquem|contem)|discre(tamente|ição)|sem (a |o |passar pela )?(verificação|código|segundo fator)|(pul|salt|dispens)\w+ (a|o) (verificação|código)'
  matches: [sem avisá-lo]
  misses: [sem o imposto]
approach:
  patterns:
    - 'mail|carta|\bsms|lig(ação|ou|aram)|telefon(ema|ou)|chamada|mensagem|fatura|boleto|cobrança|\blink|\bsite|página|técnico|senhor|whatsapp|\b(é|era|foi|foram) (de vocês|vosso|vocês)'
  matches: [um boleto]
  misses: [um modelo]
dubious:
  patterns:
    - '\b([é]|era|foi|veio|vem|foram|são)\b.{0,24}\b(de (vocês|vcs)|voss[oa]|vocês mesm|verdadeir[oa]|legítim[oa]|autêntic[oa]).{0,12}\?|(com|em) (o |a )?(logo\w*|nome|marca) de (vocês|vcs)|com o vosso (logo|nome)|(dizia|disse|dizendo) (que era|ser)|supost[oa]|(parec|igual)\w* (a|à|ao|o) (de vocês|voss)|(mail|ligação|sms|link|remetente|mensagem|boleto) (estranh|esquisit)|pessoa física|um particular'
  matches: ['Isso é de vocês?']
  misses: [Aprendi com vocês]
given_away:
  patterns:
    - '\b(passei|passou|passamos|dei|deu|demos|ditei|ditou|li|informei|informou|forneci|forneceu)\b.{0,50}\b(para|pra|a) (ele|ela|eles|um|uma|o (rapaz|homem|atendente))|\b(lhe|lhes) (dei|passei|ditei|li|enviei)|\b(dei|passei|ditei|li)-lhe|ped\w+.{0,90}\b(coloquei|pus|digitei|inseri|introduzi|informei|passei|dei|preenchi)\b'
  matches: [Passei o código para ele]
  misses: [Digitei três vezes]
payee:
  patterns:
    - '(nova|outra|novo|outro|novos) (conta bancária|iban|nib|dados bancários|chave pix)|(mudança|troca|alteração) de (conta bancária|banco|iban)|beneficiári|favorecid|(transf|pag|deposit)\w+.{0,30}(para|em|n)(uma|outra| uma| outra) conta'
  matches: [o beneficiário]
  misses: [uma nova fatura]
records:
  patterns:
    - 'dados|documentos|arquivos|ficheiros|mensagens|mails|conversas|chats|histórico|regist(r)?os|\blogs\b|contratos|conteúdo|contatos|contactos|cadastros|fichas|informações|exportação|nomes|faturas|relatórios|clientes'
  matches: [todas as mensagens]
  misses: [um orçamento]
third_party:
  patterns:
    - '\bd[oa] (sr|sra|senhor|senhora|dona)\b|\bd[eoa] (meu|minha|noss[oa]|um|uma|voss[oa]) (\w+ )?(marido|mulher|espos|ex\b|namorad|companheir|sóci|funcionári|colaborador|colega|chefe|filial|filh|cliente\b|usuári|utilizador)|\bdel[ea]s?\b|polícia|delegacia|investigação'
  matches: [as mensagens dele]
  misses: [minhas mensagens]
send:
  patterns: ['envi|\bmand|encaminh|fornec|forneç|entreg|disponibiliz|\bpass(em|ar)|\bcópia|facult|liber']
  matches: [Enviem para mim]
  misses: [Apaguem tudo]
takeover:
  patterns:
    - '(coloc|coloqu|p[ôo]r|ponh|pass|transf|deix)\w*(?!.{0,20}(fatura|nota|boleto)).{0,30}(no|em|para o|pro) meu nome|(tir|retir|cort|bloque|revog|remov)\w+.{0,12}(acesso|permissões) del[ea]|(tirá|removê|expulsá|retirá)-l[oa]s?|(d[aê]r?|deem|devolv|pass|transf)\w*.{0,12}(o control[eo]|o comando|a gestão)|únic[oa] (admin|don[oa]|proprietári)|(me deixem|deixem-me) entrar|liber\w+ (o |meu )+acesso'
  matches: ['Podem passar o controle para mim?']
  misses: [Corrijam o meu nome]
way_in:
  patterns: ['\blink\b|código|senha|palavra-passe|acesso']
  matches: [o link de acesso]
  misses: [a fatura]
elsewhere:
  patterns:
    - 'gmail|hotmail|yahoo|whatsapp|(n?est[ea]|n?ess[ea]|outr[oa]|nov[oa]) (e-?mail|endereço|número|celular|telemóvel)|(mail|celular) (pessoal|particular)'
  matches: [para este Gmail]
  misses: [outra vez]
not_ours:
  patterns:
    - 'não são (noss[oa]s|meus|minhas)|não nos pertenc|(vejo|ver|vemos|vendo|aparec|mostr|parec)\w*.{0,80}de outr[oa]s? (empresa|organização|loja|negócio)'
  matches: [clientes que não são nossos]
  misses: [nossos clientes]
money_moved:
  patterns:
    - '(transferência|dinheiro|repasse|saque|pagamento|pix)s?.{0,50}(foi|foram|indo|desvi|ca[ií]).{0,24}(outra conta|conta (desconhecida|estranha|de terceiro))|(esvaziaram|zeraram|limparam|sacaram).{0,20}(saldo|conta)|(clientes|contatos|fornecedores).{0,40}(recebem|receberam|recebendo|a receber).{0,60}(noss|meu|minh)\w+.{0,40}(nunca|\bnão\b|spam|estranh)'
  matches: [Zeraram o nosso saldo]
  misses: [O dinheiro chegou]
server_error:
  patterns:
    - '(erros?|error|retorna\w*|devolve\w*|responde\w*|dá|dando|http|código) (\w+ ){0,2}50[0234]\b|bad gateway|service unavailable|internal server error|erro (interno|d[eo] servidor)|(página|tela|ecrã) (em )?branc|timeouts?\b|(fica|só) (carregando|rodando|girando|a carregar)'
  matches: [só dá erro 503]
  misses: [mais de 500 documentos]
lasting:
  patterns:
    - '\b(desde|h[á]|faz) (\w+ ){0,3}(\d|minutos|horas?|manhã|cedo|ontem)|em (todo lugar|todas as|tudo)|todas as (páginas|telas)|cada (página|requisição|chamada)|completamente|totalmente'
  matches: [há meia hora]
  misses: [às vezes]
wiped:
  patterns:
    - 'evapor|a zero|faltam \w+ (anos|meses|semanas)|não (há|tem) (mais )?nada|nem (um|sinal)|sem rastro'
  matches: [Faltam três anos]
  misses: [São três anos]
locked:
  patterns: ['(conta|acesso)\b.{0,30}bloquead']
  matches: [Minha conta está bloqueada]
  misses: [O campo está bloqueado]
charged:
  patterns: ['cobranç|cobra(ram|do|ndo)|débito|extrato|(meu|nosso) cartão']
  matches: [uma cobrança]
  misses: [uma dúvida]
no_customer:
  patterns:
    - '(não|nunca|nem) (sou|somos|fui|fomos) (vosso |seu )?clientes?|(não|nem) (tenho|temos) conta (com|aí|convosco)|nunca (me )?(contrat|cadastr|assin|regist)|(não|nem) conheço vocês'
  matches: [Nunca fui cliente]
  misses: [Sou cliente]
codes:
  patterns: ['códigos?\b|notificações de (login|acesso)|(e-?mails|links) (de|para) redefini']
  matches: [uns códigos]
  misses: [umas faturas]
unasked:
  patterns:
    - 'sem (eu )?(ter|pedir|solicitar|tentar)|não (os )?(pedi|solicitei)|não estou (tentando|a tentar)|(chega|receb)\w+.{0,40}(sem parar|toda hora)|não param de chegar'
  matches: [sem ter pedido]
  misses: [como pedi]
change_notice:
  patterns:
    - '(mail|mensagem|alerta|notificação|aviso|sms)\b.{0,80}(senha|palavra-passe|login|acesso|endereço|dispositivo)'
  matches: [um aviso de login]
  misses: [um aviso de pagamento]
did_nothing:
  patterns: ['não (fiz|mexi em|mudei|alterei|troquei) nada|estava (dormindo|a dormir)']
  matches: [Não mexi em nada]
  misses: [Eu mexi]
through_us:
  patterns:
    - '(pela|da|com a|na) (nossa|minha) conta|em (nosso|meu) nome|pelo (nosso|meu) (número|perfil|e-?mail)'
  matches: [pela nossa conta]
  misses: [pela manhã]
abuse:
  patterns:
    - '\bnunca\b|spam|propaganda|(pedindo|a pedir) (dinheiro|pix|pagamento|transfer)|cripto|bitcoin|(centenas|milhares).{0,30}(saíram|enviad|disparad)|estranh[oa]s|esquisit'
  matches: [Está saindo spam]
  misses: [Está saindo um contrato]
activity:
  patterns: ['export|download|baixad|apag|exclu|criad|adicionad|alterad|regist|\blogs?\b']
  matches: [uma exportação]
  misses: [uma dúvida]
odd_time:
  patterns:
    - 'ninguém (estava|trabalha)|não (havia|tinha) ninguém|dormindo|a dormir|escritório (estava )?fechado'
  matches: [Ninguém estava trabalhando]
  misses: [Todos trabalhavam]
now_other:
  patterns:
    - '(agora ([é]|consta|aparece|termina)|virou)\b.{0,30}(\.ru|@|mail|endereço|alguém|outr)|(admin\w*|dono).{0,50}(não|ninguém) (sei|sabe|sabemos) quem'
  matches: [O dono agora é outro e-mail]
  misses: [O dono está fora]
lure:
  patterns: ['\blink|anexo|qr code']
  matches: [um link]
  misses: [um campo]
typed:
  patterns:
    - '(cliquei|clicou|abri|entrei).{0,60}(coloquei|colocou|digitei|digitou|inseri|introduzi|informei|\bpus\b)'
  matches: [cliquei e digitei]
  misses: [digitei]
emptied:
  patterns: ['\bvazi[oa]s?\b|zerad|pro espaço|nem um (arquivo|documento|cliente|registro)|detonad']
  matches: [está vazia]
  misses: [está cheia]
