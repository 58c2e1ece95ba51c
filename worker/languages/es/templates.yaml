# Translated from en/templates.yaml by a model. No native speaker has checked it.
greeting: 'Hola:'
greeting_name: 'Hola, {first_name}:'
sign_off: |
  Un saludo,
  Atención al cliente
anything_else: Si esto no resuelve su duda, responda a este mensaje y lo revisaremos de nuevo.
holding_refund: >
  Gracias por escribirnos. Una persona de nuestro equipo debe revisar esta solicitud, así que se la hemos
  trasladado. Aún no hay nada decidido; le escribiremos aquí en cuanto lo haya.
holding_security: >
  Gracias por escribirnos. Como se trata de la seguridad de su cuenta, hemos trasladado su mensaje con
  carácter urgente a una persona de nuestro equipo, que le responderá aquí. No nos envíe contraseñas,
  códigos ni números de tarjeta completos.
holding_outage: >
  Gracias por avisarnos; lamentamos las molestias. Hemos trasladado su aviso con carácter urgente a nuestro
  equipo, que le responderá aquí.
holding_bug: >
  Gracias por avisarnos; lamentamos las molestias. Hemos trasladado el problema a nuestro equipo, que lo revisará
  y le responderá aquí.
holding_not_helped: >
  Sentimos que no le haya servido. Su mensaje ya está en manos de una persona de nuestro equipo, que le responderá
  aquí.
holding_thanks: >
  Gracias por informarnos. Una persona de nuestro equipo leerá su mensaje y le responderá aquí si queda algo
  pendiente.
holding_also: Una persona de nuestro equipo también leerá su mensaje y le responderá aquí si hace falta algo más.
feature_noted: >
  Gracias por la sugerencia. La hemos añadido a la lista que lee nuestro equipo de producto, aunque no podemos
  asegurarle si se hará ni cuándo. Si necesita algo mientras tanto, responda a este mensaje.
holding_handover: >
  Gracias por escribirnos. Para darle la respuesta correcta, hemos trasladado su mensaje a una persona de
  nuestro equipo, que le responderá aquí.
holding_follow_up: >
  Gracias por su mensaje. Lo hemos añadido a su solicitud abierta, que sigue en manos de una persona de
  nuestro equipo. Le responderá aquí.
holding_rest: >
  Hemos trasladado el resto de su mensaje a una persona de nuestro equipo, que le responderá aquí.
holding_subscription: Una persona de nuestro equipo se ocupará de su suscripción y le responderá aquí.
holding_closed: Nuestro equipo no está disponible en este momento y vuelve el {date} a las {time}.
article_intro: 'Nuestro artículo de ayuda «{title}» lo explica:'
article_more: Esto es solo una parte. El resto está en el artículo completo.
article_link: 'Artículo completo: {url}'
article_source: Más información en nuestro artículo de ayuda «{title}».
which_topic: |
  Gracias por escribirnos. Para responderle bien, ¿sobre cuál de estos temas es su pregunta?

  {options}
topic_option: '- {title}'
tell_us_more: >
  Gracias por escribirnos. ¿Podría contarnos un poco más sobre lo que intenta hacer y lo que ocurre?
empty_ticket: >
  Gracias por escribirnos. No hemos encontrado ninguna pregunta en su mensaje. ¿En qué podemos ayudarle? Si
  se trata de un pedido, indique el número.
order_needed: Gracias por escribirnos. ¿Podría enviarnos el número de pedido para que podamos revisarlo?
order_not_found: >
  No hemos encontrado ese pedido con su dirección de correo. ¿Podría comprobar el número y enviarlo de
  nuevo?
which_order: Gracias por escribirnos. ¿De qué pedido se trata? Los más recientes son {order_ids}.
which_invoice: |
  Gracias por escribirnos. ¿De qué factura se trata?

  {options}

  Responda con su número, por favor.
which_amount: >
  Gracias por escribirnos sobre el pedido {order_id}. ¿Qué importe desea que le reembolsemos? Indique un
  solo importe en la moneda del pedido; de lo que pagó, quedan {balance} sin reembolsar.
which_item: |
  Gracias por escribirnos sobre el pedido {order_id}. Esto es lo que pagó por cada artículo:

  {options}

  ¿Cuáles desea devolver, y cuántos? Después le enviaremos el importe exacto para que lo confirme.
item_option: '- {item}: {share}'
which_offer: |
  Hay más de un reembolso pendiente de su confirmación:

  {options}

  Confírmelos de uno en uno, respondiendo «sí» con el número de pedido y el importe.
offer_option: '- {amount} del pedido {order_id}'
proof_needed: >
  Para continuar con el pedido {order_id} necesitamos un comprobante de compra. ¿Podría respondernos con su
  recibo o su factura?
quote: Gracias por escribirnos. Al pedido {order_id} le corresponde un reembolso de {amount}.
quote_capped: >
  Gracias por escribirnos. Eso supera lo que queda por reembolsar del pedido {order_id}; lo máximo que
  podemos ofrecer es {amount}.
quote_items: >
  Gracias por escribirnos. Por {items} del pedido {order_id}, el reembolso asciende a {amount}, que es lo
  que pagó por esa parte del pedido.
quote_points: >
  Con este reembolso recuperaría {points_returned} de los puntos que gastó, y se le descontarían
  {points_revoked} de los puntos que ganó.
confirm_request: >
  Si desea continuar, responda «sí» a más tardar el {expires}. No se reembolsa nada hasta que usted lo
  confirme.
grant: >
  Gracias por su paciencia. Hemos revisado su solicitud y aprobado un reembolso de {amount} del pedido
  {order_id}.
grant_partial: >
  Gracias por su paciencia. Hemos revisado su solicitud. No podemos ofrecer el importe completo, pero hemos
  aprobado un reembolso de {amount} del pedido {order_id}.
refund_rejected: >
  Gracias por su paciencia. Hemos revisado su solicitud y lamentamos no poder ofrecer este reembolso. Si hay
  algo que debamos saber, responda aquí y lo revisaremos de nuevo.
request_rejected: >
  Gracias por su paciencia. Hemos revisado su solicitud y lamentamos no poder atenderla tal como está. Si
  puede darnos más información, responda aquí y la revisaremos de nuevo.
refund_requested: >
  Gracias por confirmar. Hemos pedido a nuestro equipo de facturación que reembolse {amount} del pedido
  {order_id}. Su referencia es {refund_id}.
refund_withdrawn: Entendido, no seguiremos adelante con el reembolso. Si cambia de opinión, avísenos.
refund_postponed: >
  No hay problema, esperaremos su respuesta. Si desea el reembolso, responda «sí» a más tardar el {expires}.
procedure_words: "{words}"
procedure_confirm: >
  Si desea continuar, responda «sí» a más tardar el {expires}. Nada cambia hasta que usted lo confirme.
procedure_agreed: Gracias por su confirmación. Le escribiremos en cuanto esté hecho.
procedure_done: Hemos hecho lo que nos pidió.
procedure_withdrawn: Entendido, no seguiremos adelante. Si cambia de opinión, avísenos.
confirm_link: "También puede confirmar en esta página:"
rating_question: ¿Le ha servido esta respuesta?
rating_yes: Sí, me ha servido
rating_no: No, necesito hablar con una persona
rating_comment: ¿Desea añadir algo? (opcional)
rating_thanks: Gracias por su respuesta.
page_open: Confirme, por favor
page_button: Sí, continuar
page_confirmed: Gracias. Hemos recibido su confirmación y le escribiremos.
page_with_person: Gracias. Una persona de nuestro equipo lo revisará y le escribirá.
page_used: Este enlace ya se ha utilizado. No tiene que hacer nada más.
page_expired: Este enlace ha caducado. Responda a nuestro mensaje si aún desea continuar.
page_replaced: Esta oferta se ha sustituido o retirado. Consulte nuestro último mensaje.
page_unknown: Este enlace no es válido. Responda a nuestro mensaje, por favor.
too_late: >
  Lo sentimos, pero el pedido {order_id} está fuera de nuestro plazo de reembolso, así que no podemos
  reembolsarlo.
nothing_left: >
  Hemos revisado el pedido {order_id}. Lo que solicita ya está cubierto por un reembolso o una solicitud de
  reembolso anterior, así que no queda nada por reembolsar.
not_paid: No nos consta ningún pago completado del pedido {order_id}, así que no podemos reembolsarlo.
status_offered: >
  El reembolso de {amount} del pedido {order_id} no se ha iniciado, porque está pendiente de su
  confirmación.
status_awaiting_approval: >
  Una persona de nuestro equipo sigue revisando su solicitud de reembolso del pedido {order_id}.
status_requested: >
  El {date} pedimos a nuestro equipo de facturación que reembolsara {amount} del pedido {order_id}. Aún no
  ha confirmado el pago.
status_failed: >
  Lamentamos que su reembolso de {amount} del pedido {order_id} no se haya podido completar. Seguimos debiéndole ese importe.
holding_unpaid: Una persona de nuestro equipo se ocupará de ello y le responderá aquí.
status_paid: Nuestro equipo de facturación pagó su reembolso de {amount} del pedido {order_id} el {date}.
status_closed: >
  La solicitud de reembolso anterior del pedido {order_id} se cerró sin reembolso, y no hay otra en curso.
status_on_order: Nos consta un reembolso de {amount} del pedido {order_id}.
order_pending: El pedido {order_id} figura como pendiente y no se ha enviado.
order_paid: El pedido {order_id} está pagado y aún no se ha enviado.
order_plan: El pedido {order_id} está pagado. Corresponde al plan {plan}, así que no hay nada que enviar.
order_shipped: El pedido {order_id} se ha enviado.
order_delivered: El pedido {order_id} figura como entregado.
order_cancelled: El pedido {order_id} se canceló, así que no se enviará.
order_tracking: El número de seguimiento es {tracking}.
order_expected: La fecha de entrega estimada es el {date}.
order_delivered_on: La fecha de entrega fue el {date}.
order_partly_shipped: >
  El pedido {order_id} se envía por partes. Enviado: {sent}. Pendiente de envío: {unsent}.
invoice_paid: Nos consta el pago de {order_id}.
invoice_pending: Aún no nos consta el pago de {order_id}.
invoice_cancelled: Nos consta la cancelación de {order_id}.
invoice_window: >
  Un pago de este tipo se puede reembolsar durante los {days} días siguientes a su realización.
not_refundable: >
  Lo sentimos, pero según nuestra política de reembolsos no hay nada que reembolsar de {order_id}.
refused_first_monthly: Se trata de un primer pago de un plan mensual, y no reembolsamos esos pagos.
refused_first_yearly: Se trata de un primer pago de un plan anual, y no reembolsamos esos pagos.
refused_renewal_monthly: Se trata de una renovación mensual, y no reembolsamos esos pagos.
refused_renewal_yearly: Se trata de una renovación anual, y no reembolsamos esos pagos.
refused_all_used: Solo se puede reembolsar la parte no utilizada de un periodo, y de este no queda nada.
refused_after_a_day: Un reembolso de este tipo debe solicitarse en un plazo de 24 horas.
refused_reply: >
  Si cree que nos hemos equivocado, responda a este mensaje y una persona de nuestro equipo lo revisará.
quote_double_charge: >
  Gracias por escribirnos, y disculpe: nos consta que pagó dos veces. Al pago de más, {order_id}, le
  corresponde un reembolso de {amount}.
sum_yearly: 'Es la parte no utilizada: {paid} por el año, {days_used} de {days} días utilizados.'
sum_monthly: 'Es la parte no utilizada: {paid} por el mes, {days_used} de {days} días utilizados.'
sum_other: 'Es la parte no utilizada: {paid} por el periodo, {days_used} de {days} días utilizados.'
sum_earlier: Se descuenta un reembolso anterior de {earlier}.
offer_invoice: "Corresponde a su factura del {date}."
offer_invoice_plan: "Corresponde a su factura del {date} por el plan {plan}."
offer_ends: Con esto finaliza su suscripción.
offer_ends_seats: Con esto finaliza su suscripción de {seats} puestos.
clause_limits: >
  Cuando los reembolsos de un pedido suman más de {approval_limit}, una persona de nuestro equipo revisa
  antes la solicitud.
clause_window: >
  Puede pedir un reembolso en los {window_days} días siguientes al pago, o a la entrega si se trata de algo
  que enviamos.
clause_coupons: >
  El descuento se reparte entre los artículos del pedido, así que el reembolso de un artículo es la parte
  que pagó por él.
clause_points: Los puntos se ajustan en proporción al reembolso.
clause_proof: Basta con un recibo o una factura.
clause_refund_timing: >
  Una vez que nuestro equipo de facturación envía un reembolso, su banco puede tardar varios días hábiles en
  mostrarlo.
clause_account_security: >
  Una persona de nuestro equipo revisa cada aviso de acceso no autorizado y cada solicitud de cambiar quién
  controla una cuenta.
clause_missing_data: >
  Solo podemos ver los pedidos y las facturas de la dirección de correo desde la que nos escribe.

account_on_plan: Tiene contratado {what}.
account_no_plan: Tiene {what}.
account_unnamed_plan: una suscripción
account_one_seat: "{plan} con 1 licencia"
account_seats: "{plan} con {seats} licencias"
account_monthly: "{plan}, con facturación mensual"
account_yearly: "{plan}, con facturación anual"
account_period_ends: Su periodo termina el {date}.
account_period_ended: El último periodo facturado terminó el {date}.
account_renews: Su suscripción se renueva el {date}.
account_ending: Está previsto que su suscripción finalice el {date}.
account_ended: Su suscripción finalizó el {date}.
account_trial: Su periodo de prueba dura hasta el {date}.
account_next_invoice: Prevemos que la próxima factura sea de {amount}.
account_invoice: La factura {number} del {date}
account_latest_invoice: Su última factura, {number} del {date},
account_amount: "{invoice} es de {amount}."
account_cancelled: "{invoice} se anuló."
account_for: Corresponde a {what}.
account_for_period: Corresponde a {what}, del {start} al {end}.
account_paid: Esa factura está pagada.
account_unpaid: Esa factura está pendiente de pago.
account_part_paid: Ha pagado {paid}, y queda un saldo de {owed}.
account_refunded: De ese importe hemos reembolsado {amount}.
account_link: "Puede obtener una copia aquí: {url}"
account_up: "{invoice} es de {amount}, más que la de {earlier} del {date}{because}."
account_down: "{invoice} es de {amount}, menos que la de {earlier} del {date}{because}."
account_same: "{invoice} es de {amount}, igual que {number} del {date}."
account_because: ", porque {changes}"
account_changes: Entre una y otra, {changes}.
account_no_change: No nos consta ningún cambio entre ambas.
account_earlier_change: El último cambio de importe fue anterior.
account_plan_changed: el plan cambió de {old} a {new}
account_seats_changed: las licencias pasaron de {old} a {new}
account_now_monthly: la facturación pasó de anual a mensual
account_now_yearly: la facturación pasó de mensual a anual
account_only_invoice: Nos consta una sola factura a su nombre.
account_list: "Estas son sus facturas:\n\n{lines}"
account_list_latest: "Estas son las últimas {count} de sus {all} facturas:\n\n{lines}"
account_list_recent: "Estas son sus últimas {count} facturas:\n\n{lines}"
account_line: "- {number}, {date}: {state}"
account_line_for: "{state} ({what})"
account_line_paid: "{amount}, pagada"
account_line_unpaid: "{amount}, pendiente"
account_line_part_paid: "{amount}, con un saldo de {owed}"
account_line_cancelled: se anuló
account_line_refunded: "{state}, con reembolso de {amount}"
account_total_paid: En total, ha pagado {amount} por ellas.
account_nothing_unpaid: No nos consta ningún pago pendiente.
account_total_unpaid: El saldo pendiente total es de {amount}, por {numbers}.
account_list_unpaid: "El saldo pendiente total es de {amount}:\n\n{lines}"
account_last_payment: Su último pago fue de {amount}, por la factura {number} del {date}.
