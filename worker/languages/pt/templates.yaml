# Translated from en/templates.yaml by a model. No native speaker has checked it.
greeting: Olá,
greeting_name: Olá, {first_name},
sign_off: |
  Atenciosamente,
  Atendimento ao cliente
anything_else: Se isso não esclarecer a sua dúvida, basta responder e analisaremos novamente.
holding_refund: >
  Agradecemos a sua mensagem. Esta solicitação precisa ser analisada por alguém da nossa equipe, por isso a
  encaminhamos. Nada foi decidido ainda; escreveremos aqui assim que houver uma decisão.
holding_security: >
  Agradecemos a sua mensagem. Como se trata da segurança da sua conta, nós a encaminhamos com urgência a
  alguém da nossa equipe, que responderá aqui. Não nos envie senhas, códigos nem números completos de
  cartão.
holding_outage: >
  Agradecemos o aviso e lamentamos o transtorno. Encaminhamos o seu relato com urgência à nossa equipe, que
  responderá aqui.
holding_bug: >
  Agradecemos o aviso e lamentamos o transtorno. Encaminhamos o problema à nossa equipe, que vai analisá-lo e
  responderá aqui.
holding_not_helped: >
  Lamentamos que isso não tenha ajudado. A sua mensagem já está com alguém da nossa equipe, que responderá aqui.
holding_thanks: >
  Agradecemos o retorno. Alguém da nossa equipe lerá a sua mensagem e responderá aqui se algo ainda estiver
  pendente.
holding_also: Alguém da nossa equipe também lerá a sua mensagem e responderá aqui se for preciso algo mais.
feature_noted: >
  Agradecemos a sugestão. Ela entrou na lista que a nossa equipe de produto lê, mas não podemos prometer se nem
  quando será feita. Se precisar de algo enquanto isso, é só responder.
holding_handover: >
  Agradecemos a sua mensagem. Para dar a resposta certa, nós a encaminhamos a alguém da nossa equipe, que
  responderá aqui.
holding_follow_up: >
  Agradecemos a sua mensagem. Nós a juntamos à sua solicitação em aberto, que continua com alguém da nossa
  equipe. A resposta será enviada aqui.
holding_rest: Encaminhamos o restante da sua mensagem a alguém da nossa equipe, que responderá aqui.
holding_subscription: Alguém da nossa equipe cuidará da sua assinatura e responderá aqui.
holding_closed: Nossa equipe está ausente no momento e volta em {date}, às {time}.
article_intro: 'Nosso artigo de ajuda "{title}" trata disso:'
article_more: Este é apenas um trecho. A continuação está no artigo completo.
article_link: 'Artigo completo: {url}'
article_source: Mais detalhes no nosso artigo de ajuda "{title}".
which_topic: |
  Agradecemos a sua mensagem. Para respondermos corretamente, qual destes é o tema da sua dúvida?

  {options}
topic_option: '- {title}'
tell_us_more: >
  Agradecemos a sua mensagem. Pode nos contar um pouco mais sobre o que está tentando fazer e o que
  acontece?
empty_ticket: >
  Agradecemos a sua mensagem. Não encontramos nenhuma pergunta nela. Em que podemos ajudar? Se for sobre um
  pedido, informe o número.
order_needed: Agradecemos a sua mensagem. Pode nos enviar o número do pedido para verificarmos?
order_not_found: >
  Não encontramos esse pedido no seu endereço de e-mail. Pode conferir o número e enviá-lo novamente?
which_order: Agradecemos a sua mensagem. De qual pedido se trata? Os mais recentes são {order_ids}.
which_invoice: |
  Agradecemos a sua mensagem. De qual fatura se trata?

  {options}

  Responda com o número dela, por favor.
which_amount: >
  Agradecemos a sua mensagem sobre o pedido {order_id}. Qual valor deseja receber de volta? Informe um único
  valor, na moeda do pedido; do que foi pago, {balance} ainda não foram reembolsados.
which_item: |
  Agradecemos a sua mensagem sobre o pedido {order_id}. Este é o valor pago por cada item:

  {options}

  Quais deseja devolver, e quantos? Em seguida enviaremos o valor exato para confirmação.
item_option: '- {item}: {share}'
which_offer: |
  Há mais de um reembolso aguardando a sua confirmação:

  {options}

  Confirme um de cada vez, respondendo "sim" com o número do pedido e o valor.
offer_option: '- {amount} do pedido {order_id}'
proof_needed: >
  Para prosseguir com o pedido {order_id}, precisamos de um comprovante de compra. Pode responder com o
  recibo ou a fatura?
quote: Agradecemos a sua mensagem. O pedido {order_id} dá direito a um reembolso de {amount}.
quote_capped: >
  Agradecemos a sua mensagem. Esse valor é maior do que o que resta reembolsar no pedido {order_id}; o
  máximo que podemos oferecer é {amount}.
quote_items: >
  Agradecemos a sua mensagem. Para {items} do pedido {order_id}, o reembolso é de {amount}, o valor pago por
  essa parte do pedido.
quote_points: >
  Com este reembolso, {points_returned} dos pontos gastos seriam devolvidos, e {points_revoked} dos pontos
  ganhos seriam retirados.
confirm_request: >
  Se quiser prosseguir, responda "sim" até {expires}. Nada é reembolsado sem a sua confirmação.
grant: >
  Agradecemos a sua paciência. Analisamos a sua solicitação e aprovamos um reembolso de {amount} do pedido
  {order_id}.
grant_partial: >
  Agradecemos a sua paciência. Analisamos a sua solicitação. Não podemos oferecer o valor total, mas
  aprovamos um reembolso de {amount} do pedido {order_id}.
refund_rejected: >
  Agradecemos a sua paciência. Analisamos a sua solicitação e, infelizmente, não podemos oferecer este
  reembolso. Se houver algo que devamos saber, responda aqui e analisaremos novamente.
request_rejected: >
  Agradecemos a sua paciência. Analisamos a sua solicitação e, infelizmente, não podemos atendê-la como
  está. Se puder nos dar mais informações, responda aqui e analisaremos novamente.
refund_requested: >
  Agradecemos a confirmação. Pedimos à nossa equipe financeira que reembolse {amount} do pedido {order_id}.
  A sua referência é {refund_id}.
refund_withdrawn: Entendido, não prosseguiremos com o reembolso. Se mudar de ideia, é só nos avisar.
refund_postponed: >
  Sem problema, aguardamos o seu retorno. Se quiser o reembolso, responda "sim" até {expires}.
procedure_words: "{words}"
procedure_confirm: Se quiser prosseguir, responda "sim" até {expires}. Nada muda sem a sua confirmação.
procedure_agreed: Agradecemos a confirmação. Escreveremos assim que estiver feito.
procedure_done: Fizemos o que você pediu.
procedure_withdrawn: Entendido, não vamos prosseguir. Se mudar de ideia, é só nos avisar.
confirm_link: "Você também pode confirmar nesta página:"
rating_question: Esta resposta ajudou?
rating_yes: Sim, ajudou
rating_no: Não, preciso falar com uma pessoa
rating_comment: Algum comentário? (opcional)
rating_thanks: Agradecemos a sua resposta.
page_open: Confirme, por favor
page_button: Sim, prosseguir
page_confirmed: Agradecemos. Recebemos a sua confirmação e entraremos em contato.
page_with_person: Agradecemos. Uma pessoa da nossa equipe vai analisar e entrará em contato.
page_used: Este link já foi usado. Você não precisa fazer mais nada.
page_expired: Este link expirou. Responda à nossa mensagem se ainda quiser prosseguir.
page_replaced: Esta oferta foi substituída ou retirada. Consulte a nossa última mensagem.
page_unknown: Este link não é válido. Responda à nossa mensagem, por favor.
too_late: >
  Lamentamos, mas o pedido {order_id} está fora do nosso prazo de reembolso, por isso não podemos
  reembolsá-lo.
nothing_left: >
  Verificamos o pedido {order_id}. O que você pede já está coberto por um reembolso ou uma solicitação de
  reembolso anterior, por isso não há mais nada a reembolsar.
not_paid: Não consta nenhum pagamento concluído do pedido {order_id}, por isso não podemos reembolsá-lo.
status_offered: >
  O reembolso de {amount} do pedido {order_id} não foi iniciado, pois aguarda a sua confirmação.
status_awaiting_approval: >
  A sua solicitação de reembolso do pedido {order_id} ainda está em análise pela nossa equipe.
status_requested: >
  Em {date}, pedimos à nossa equipe financeira que reembolsasse {amount} do pedido {order_id}. Ela ainda não
  confirmou o pagamento.
status_failed: >
  Infelizmente, o seu reembolso de {amount} do pedido {order_id} não foi concluído. Continuamos a lhe dever esse valor.
holding_unpaid: Alguém da nossa equipe cuidará disso e responderá aqui.
status_paid: Nossa equipe financeira pagou o seu reembolso de {amount} do pedido {order_id} em {date}.
status_closed: >
  A solicitação de reembolso anterior do pedido {order_id} foi encerrada sem reembolso, e não há outra em
  andamento.
status_on_order: Consta nos nossos registros um reembolso de {amount} do pedido {order_id}.
order_pending: O pedido {order_id} consta como pendente e não foi enviado.
order_paid: O pedido {order_id} está pago e ainda não foi enviado.
order_plan: O pedido {order_id} está pago. Ele se refere ao plano {plan}, por isso não há nada a enviar.
order_shipped: O pedido {order_id} foi enviado.
order_delivered: O pedido {order_id} consta como entregue.
order_cancelled: O pedido {order_id} foi cancelado, por isso não será enviado.
order_tracking: O código de rastreamento é {tracking}.
order_expected: A data prevista de entrega é {date}.
order_delivered_on: A entrega foi feita em {date}.
order_partly_shipped: >
  O pedido {order_id} está sendo enviado em partes. Enviado: {sent}. Ainda por enviar: {unsent}.
invoice_paid: O pagamento de {order_id} consta nos nossos registros.
invoice_pending: O pagamento de {order_id} ainda não consta nos nossos registros.
invoice_cancelled: O cancelamento de {order_id} consta nos nossos registros.
invoice_window: Um pagamento deste tipo pode ser reembolsado em até {days} dias após ser feito.
not_refundable: Lamentamos, mas pela nossa política de reembolso não há nada a reembolsar em {order_id}.
refused_first_monthly: Trata-se do primeiro pagamento de um plano mensal, e não reembolsamos esses pagamentos.
refused_first_yearly: Trata-se do primeiro pagamento de um plano anual, e não reembolsamos esses pagamentos.
refused_renewal_monthly: Trata-se de uma renovação mensal, e não reembolsamos esses pagamentos.
refused_renewal_yearly: Trata-se de uma renovação anual, e não reembolsamos esses pagamentos.
refused_all_used: Só a parte não utilizada de um período pode ser reembolsada, e deste não resta nada.
refused_after_a_day: Um reembolso deste tipo precisa ser solicitado em até 24 horas.
refused_reply: Se achar que nos enganamos, basta responder e alguém da nossa equipe analisará o caso.
quote_double_charge: >
  Agradecemos a sua mensagem e pedimos desculpas: consta que você pagou duas vezes. O pagamento a mais,
  {order_id}, dá direito a um reembolso de {amount}.
sum_yearly: 'É a parte não utilizada: {paid} pelo ano, {days_used} de {days} dias utilizados.'
sum_monthly: 'É a parte não utilizada: {paid} pelo mês, {days_used} de {days} dias utilizados.'
sum_other: 'É a parte não utilizada: {paid} pelo período, {days_used} de {days} dias utilizados.'
sum_earlier: Um reembolso anterior de {earlier} é descontado.
offer_invoice: "Refere-se à sua fatura de {date}."
offer_invoice_plan: "Refere-se à sua fatura de {date}, do plano {plan}."
offer_ends: Isso encerra a sua assinatura.
offer_ends_seats: Isso encerra a sua assinatura de {seats} licenças.
clause_limits: >
  Quando os reembolsos de um pedido somam mais de {approval_limit}, alguém da nossa equipe analisa antes a
  solicitação.
clause_window: >
  Você pode pedir um reembolso em até {window_days} dias após o pagamento, ou após a entrega no caso de
  produtos enviados.
clause_coupons: >
  O desconto é distribuído entre os itens do pedido, por isso o reembolso de um item é a parte que você
  pagou por ele.
clause_points: Os pontos são ajustados na proporção do reembolso.
clause_proof: Basta um recibo ou uma fatura.
clause_refund_timing: >
  Depois que nossa equipe financeira envia um reembolso, o seu banco pode levar alguns dias úteis para
  mostrá-lo.
clause_account_security: >
  Alguém da nossa equipe analisa cada relato de acesso não autorizado e cada pedido para mudar quem controla
  uma conta.
clause_missing_data: >
  Só conseguimos ver os pedidos e as faturas do endereço de e-mail de onde você nos escreve.

account_on_plan: Você assina {what}.
account_no_plan: Você tem {what}.
account_unnamed_plan: uma assinatura
account_one_seat: "{plan} com 1 licença"
account_seats: "{plan} com {seats} licenças"
account_monthly: "{plan}, com cobrança mensal"
account_yearly: "{plan}, com cobrança anual"
account_period_ends: O seu período termina em {date}.
account_period_ended: O último período faturado terminou em {date}.
account_renews: A sua assinatura será renovada em {date}.
account_ending: A sua assinatura está programada para terminar em {date}.
account_ended: A sua assinatura terminou em {date}.
account_trial: O seu período de teste vai até {date}.
account_next_invoice: A próxima fatura deve ser de {amount}.
account_invoice: A fatura {number}, de {date},
account_latest_invoice: A sua última fatura, {number}, de {date},
account_amount: "{invoice} é de {amount}."
account_cancelled: "{invoice} foi cancelada."
account_for: Ela se refere a {what}.
account_for_period: Ela se refere a {what}, de {start} a {end}.
account_paid: Essa fatura está paga.
account_unpaid: Essa fatura ainda não foi paga.
account_part_paid: Você pagou {paid}, e resta um saldo de {owed}.
account_refunded: Desse valor, reembolsamos {amount}.
account_link: "Você pode obter uma cópia aqui: {url}"
account_up: "{invoice} é de {amount}, mais que a de {earlier} de {date}{because}."
account_down: "{invoice} é de {amount}, menos que a de {earlier} de {date}{because}."
account_same: "{invoice} é de {amount}, igual à {number}, de {date}."
account_because: ", porque {changes}"
account_changes: Entre uma e outra, {changes}.
account_no_change: Os nossos registros não mostram nenhuma mudança entre as duas.
account_earlier_change: A última mudança de valor foi antes disso.
account_plan_changed: o plano mudou de {old} para {new}
account_seats_changed: o número de licenças passou de {old} para {new}
account_now_monthly: a cobrança passou de anual para mensal
account_now_yearly: a cobrança passou de mensal para anual
account_only_invoice: Consta uma única fatura sua nos nossos registros.
account_list: "Estas são as suas faturas:\n\n{lines}"
account_list_latest: "Estas são as últimas {count} das suas {all} faturas:\n\n{lines}"
account_list_recent: "Estas são as suas últimas {count} faturas:\n\n{lines}"
account_line: "- {number}, {date}: {state}"
account_line_for: "{state} ({what})"
account_line_paid: "{amount}, paga"
account_line_unpaid: "{amount}, em aberto"
account_line_part_paid: "{amount}, com {owed} em aberto"
account_line_cancelled: foi cancelada
account_line_refunded: "{state}, com reembolso de {amount}"
account_total_paid: No total, você pagou {amount} por elas.
account_nothing_unpaid: Não consta nenhum valor em aberto.
account_total_unpaid: O total em aberto é de {amount}, referente a {numbers}.
account_list_unpaid: "O total em aberto é de {amount}:\n\n{lines}"
account_last_payment: O seu último pagamento foi de {amount}, pela fatura {number}, de {date}.
