greeting:
  patterns:
    - '¡?(hola|buen(os|as) (días|tardes|noches)|buen día|buenas|estimad[oa]s?)\b( (a todos|equipo( de soporte)?|señores)\b)?'
  matches: [Buenos días]
  misses: [Buena idea]
sign_off:
  patterns:
    - '((un|cordial|cordiales|muchos|gracias y) )*saludos?( cordial(es)?)?|atentamente|atte|cordialmente|un abrazo'
  matches: [Un saludo]
  misses: [Adelante]
thanks:
  patterns: ['(muchas |mil )?gracias( de antemano)?']
  matches: [Muchas gracias]
  misses: [Gratis]
device:
  patterns:
    - 'enviado (desde|de|con) (mi \w+( \w+){0,3}|(outlook|correo|mail|yahoo|proton)[\w ]{0,25})|(obtener|descargar?) outlook para \w+'
  matches: [Enviado desde mi iPhone]
  misses: [Enviado desde otra dirección]
contact_label:
  patterns: ['\b(teléfono|tfno|móvil|cel|correo)\b ?[:.]']
  matches: ['Teléfono:']
  misses: [Celia]
small_word:
  patterns: ['\b(del|la|los|y)\b']
  matches: [María del Mar]
  misses: [Mar]
job_title:
  patterns:
    - '\b(gerente|directora|jef[ea]|responsable|coordinadora?|abogad[oa]|contadora?|ingenier[oa]|departamento)\b'
  matches: [Jefa de Compras]
  misses: [Lámpara]
company:
  patterns: ['\bs\. ?[al]\.']
  matches: [Helecho S.L.]
  misses: [Sal]
not_a_name:
  patterns: ['^(sr|sra|don|doña|lic|ing|equipo)\b']
  matches: [Sra. Ruiz]
  misses: [Sara]
postscript:
  patterns: ['^(p\.? ?d\b|por cierto|además)']
  matches: [P.D. falta un cable]
  misses: [Ruiz]
message_word:
  patterns:
    - '\b(pero|s[oó]lo|salvo|excepto|favor|quiero|necesito|nuestr[oa]|está|fue|mitad|cuenta|contraseña|reembols\w+|devol\w+|pedido|factura|hacke\w+|roba\w+|bloquead[oa]|urgente|ayuda|falta|rot[oa]|tarjeta)\b'
  matches: [Solo la mitad]
  misses: [Sara Ruiz]
