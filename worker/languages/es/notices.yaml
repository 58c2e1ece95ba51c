# The lists are explained in en/notices.yaml.
notice:
  patterns:
    - '^(este|el presente|la información (contenida|incluida) en este|el contenido de este) (mensaje|correo|e-?mail)\b.{0,140}(confidencial|exclusivamente|privilegiad|fuera de la|externo|antivirus)'
    - '^si (usted )?(no es (el|su) destinatario|(lo )?(ha recibido|recibe|recibió).{0,40}por error)|^(queda|está) (\w+ )?prohibid[oa] (su|la|el|cualquier)|^cualquier (uso|divulgación|copia|distribución).{0,160}prohibid'
    - '^(de conformidad con|en cumplimiento de).{0,120}(protección de datos|rgpd|lopd)|^puede ejercer (sus|los) derechos de acceso|^antes de imprimir|^inscrita en el registro mercantil'
    - '^no (haga clic|abra|pulse|pinche).{0,60}(enlaces?|vínculos?|adjuntos?)|^(correo|mensaje|remitente) externo\W*$|^no suele recibir correo\w* (electrónicos? )?de \S+'
    - '^nuestros datos bancarios (nunca|no) (cambia|se modifica)|^nunca le (pediremos|solicitaremos)|^cuidado con (el|los|las) (fraudes?|phishing|estafas)\W*$'
    - '^si (usted )?no (ha )?(realiz|solicit)\w+ est[ea] .{0,60}(contact|ignor|comuní|póngase)|<mailing>'
  matches: [Este mensaje es confidencial.]
  misses: [Este mensaje es urgente.]
mailing:
  patterns:
    - '^(para )?(darse|darte|date) de baja( aquí|,? (haga|haz) clic aquí)?\W*$|^recibes? este (correo|mensaje) porque'
  matches: [Darse de baja]
  misses: [Quiero darme de baja]
heading:
  patterns: ['(aviso|advertencia|atención|precaución|externo)( legal| de (confidencialidad|seguridad))?']
  matches: [Aviso legal]
  misses: [Cuenta robada]
advice:
  patterns:
    - '^(nunca|no) (comparta|facilite|revele)|^(informe|reporte) (de )?(cualquier|los (correos|mensajes))|^(en caso de duda|ante cualquier duda|sea (prudente|precavido)|por qué es)|^(puede|podría) (ser|tratarse de) .{0,20}(phishing|fraude)'
  matches: [Nunca comparta su contraseña.]
  misses: [No reembolse todavía.]
tagline:
  patterns: ['envíos? (gratis|gratuitos?)|^(síguenos|síganos|visítenos)|% de descuento']
  matches: ['Envío gratis desde 50 €']
  misses: [El envío también]
objection:
  patterns: ['\b(yo|pero|cobra\w+|reembols\w+)\b']
  matches: [pero lo cobraron]
  misses: ['desde 50 €']
personal:
  patterns:
    - '\b(yo|mi|mis|me|hoy|ayer|alguien|hacke\w+|roba\w+|reembols\w+)\b|\bnuestr[oa] (cuenta(?! bancaria)|contraseña|acceso|admin\w*)\b|\?'
  matches: [Mi cuenta fue robada.]
  misses: [Nuestros datos bancarios nunca cambian.]

# A quoted receipt, a warning in it that only supposes, and what shows a sentence to be the customer's.
receipt:
  patterns: ['(?:su |tu )?recibo\b|gracias por (?:su|tu) (?:pago|compra|pedido)']
  matches: [Gracias por su pago]
  misses: [Alerta de seguridad]
supposition:
  patterns: ['^(?:si (?:usted|no|cree|sospecha)|en caso de)\b.*']
  matches: [Si no reconoce este cargo llame]
  misses: [Robaron la tarjeta]
own_voice:
  patterns: ['\b(?:yo|mis?|me|ayer|nuestr[oa] (?:cuenta|tarjeta))\b']
  matches: [Mi tarjeta]
  misses: [Su tarjeta]
