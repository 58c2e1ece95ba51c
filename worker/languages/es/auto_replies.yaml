# The lists are explained in en/auto_replies.yaml.
subject:
  patterns: ['respuesta automática|fuera de (la )?oficina|ausente']
  matches: [Respuesta automática]
  misses: [Respuesta]
bounce_subject:
  patterns: ['no se puede entregar:|no entregado:']
  matches: ['No se puede entregar: Factura']
  misses: [Paquete no entregado]
bounce:
  patterns:
    - '(no se (ha podido|pudo) entregar (el|su|tu) (mensaje|correo))|(su|tu) mensaje no se (ha entregado|pudo entregar)'
  matches: [No se pudo entregar su mensaje]
  misses: [No se pudo entregar el paquete]
reaction:
  patterns: ['(ha reaccionado|reaccionó) (a través de gmail|con gmail|a (su|tu) mensaje)']
  matches: [Ana reaccionó a su mensaje]
  misses: [Nadie reacciona]
away:
  patterns:
    - '\b(estoy|estaré|me encuentro|estamos|estaremos) (actualmente )?(fuera de (la )?oficina|de vacaciones|ausentes?|de baja|de viaje)|es (una respuesta automática|un mensaje automático)'
  matches: [Estoy fuera de la oficina]
  misses: [Estoy en la oficina]
usual:
  patterns:
    - '(por favor,? )?(contacte|contacta|póngase en contacto|escriba|no responda|diríjase)|(sin|con|tendré) acceso( limitado)?'
  matches: [por favor contacte con]
  misses: [por favor reembolsen]
request:
  patterns:
    - '\b(por favor|pueden|quiero|necesito|pero|s[í]|reembols\w+|devol\w+|cuenta|contraseña|acceso|pedido|factura|paquete|alguien|hacke\w+)\b'
  matches: [necesito el reembolso]
  misses: [vuelvo el lunes]
own_voice:
  patterns: ['\b(mis?|nuestr[oa]s?)\b']
  matches: [Nuestras invitaciones rebotan]
  misses: [Su mensaje]
note_word:
  patterns:
    - 'estoy|estaré|estamos|me|encuentro|fuera|de|del|la|el|al|a|y|en|con|oficina|vacaciones|ausente|hasta|desde|regreso|vuelta|volveré|mi|su|tu|correo|mensaje|responderé|para|por|favor|gracias'
    - 'asuntos?|urgentes?|urgencia|caso|contacte|escriba|acceso|limitado|sin|es|una?|respuesta|automátic[oa]|lunes|martes|miércoles|jueves|viernes|enero|febrero|marzo|abril|mayo|ju[nl]io|agosto|\w+bre'
  matches: [vacaciones]
  misses: ['42']
