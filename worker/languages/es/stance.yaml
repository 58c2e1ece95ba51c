# The lists are explained in en/stance.yaml. With no `condition` list, a yes confirms only if every word is known.
thing:
  patterns:
    - '(el|la|mi|su|nuestro|ese|este|esa) (reembolso|devolución|oferta|importe|monto|propuesta)( de @amount)?'
    - '((el|mi|la) )?(pedido |factura )?@order|(los )?@amount|((el|la|los|las) )?@item|eso'
  matches: ['el reembolso de @amount']
  misses: [una lámpara]
chaser:
  patterns:
    - '(hay |tienen )?(alguna novedad|novedades|noticias)|sigo esperando( (una |su )?respuesta)?|cómo va (mi|nuestra) (solicitud|caso)'
  matches: [hay alguna novedad]
  misses: [dónde está mi paquete]
asks_us_to_confirm:
  patterns: ['confírmen?(me|lo)?']
  matches: [confirmen]
  misses: [confirmo]
"no":
  patterns:
    - 'no(,? gracias)|mejor no|no (acepto|aceptamos|confirmo|me interesa|nos interesa|estoy de acuerdo|procedan?)( (con )?<thing>)?|rechaz(o|amos)( <thing>)?'
  matches: [no acepto]
  misses: [sí gracias]
go_ahead:
  patterns:
    - '(lo )?(confirm(o|amos|ado)|acept(o|amos|ado))( <thing>)?|(adelante|procedan?|pueden? proceder|sigan? adelante)( con <thing>)?|(estoy|estamos) de acuerdo( con <thing>)?|háganlo|hágalo'
  matches: [adelante con el reembolso]
  misses: [quizá luego]
# Without its accent "sí" is "if", so it counts only where no clause follows.
"yes":
  patterns:
    - 's[í]|si(?= ?($|[,.!]|por favor|gracias))|claro( que sí)?|por supuesto|correcto|(me|nos) parece (bien|perfecto)|dale'
  matches: [sí, 'si, por favor']
  misses: ['no']
thanks:
  patterns: ['(muchas |muchísimas |mil )?gracias( de antemano)?( por <kindness>)?|(se )?lo agradezco']
  matches: [muchas gracias por su ayuda]
  misses: [gratis]
kindness:
  patterns: ['(su|la|tu|vuestra) (rápida |pronta )?(ayuda|respuesta|atención|información|gestión)|todo']
  matches: [su pronta respuesta]
  misses: [nada]
ok:
  patterns: ['de acuerdo|vale|está bien|conforme']
  matches: [de acuerdo]
  misses: [mal]
refund:
  patterns: ['(reembolsen|devuelvan|devuélvanme)( <thing>)?']
  matches: [reembolsen el importe]
  misses: [cambien]
detail:
  patterns: ['((para|por|con|de|del) )?<thing>']
  matches: ['del pedido @order']
  misses: [otra]
filler:
  patterns:
    - 'por favor|perfecto|genial|estupendo|excelente|muy bien|hola|entendido|recibido|entonces|ya funciona|buen día'
  matches: [perfecto]
  misses: [pero]
negation:
  patterns: ['nunca|ning[uú]n\w*|tampoco']
  matches: [nunca dije eso]
  misses: [dije eso]
objects:
  patterns:
    - 'pero|s[i] (me|no|lo|se|es)|solo|salvo|excepto|siempre que|en (vez|lugar) de|esperen?|cancel(ar|en)|anul\w+|me (lo |la )?quedo|todavía no|aún no'
  matches: [solo la mitad]
  misses: [lámpara rota]
withdraws:
  patterns:
    - '((me|nos) (l[oa]s? )(quedo|quedamos|quedaré|voy a quedar)|(me quedo|nos quedamos) con (todo|el (pedido|producto|artículo))|prefiero quedárme(l[oa]s?))<clause_end>'
    - '(cancel(o|en|ar|e|a)|anul(o|en|ar|e)|retiro) (mi|la|el|nuestra) (solicitud( de reembolso)?|reembolso|devolución)<clause_end>|ya no (quiero|queremos|necesito|necesitamos) (el reembolso|la devolución)<clause_end>'
  matches: [me lo quedo]
  misses: [ya no quiero el reembolso en esa tarjeta]
clause_end:
  patterns: ['(?<=\w)(?= ?($|[.,!]))']
  matches: [quedo.]
  misses: ['...']
still_asks:
  patterns: ['s[i]|pero|salvo|excepto|solo|no (cancel|anul)\w+|no me']
  matches: [salvo la lámpara]
  misses: [me lo quedo]
postpones:
  patterns:
    - '^(no,? )?(todavía no|aún no|ahora no)(?=\W*$)|esperen?( un (poco|momento))?(?=\W*$|,? por favor)|(déj[ea]n?me|tengo que|voy a) (pensarlo|consultarlo)'
  matches: [todavía no]
  misses: [el paquete todavía no llega]
