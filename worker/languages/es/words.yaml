# Everyday and support words. They settle the language of a text too short for the detector.
common:
  patterns:
    - '\b(el|la|los|las|de|del|un|una|unos|que|por|para|con|es|está|están|estoy|mi|mis|su|sus|pero)\b'
    - '\b(cómo|cuándo|dónde|en|al|se|lo|le|y|ya|muy|hay|hola|gracias|sí|buenos|buenas|días|saludos)\b'
    - '\b(usted|ustedes|nuestro|nuestra|hemos|han|fue|quiero|quisiera|necesito|puedo|puede|podemos)\b'
    - '\b(tengo|tenemos|nadie|alguien|nada|todo|todos|desde|ayuda|favor|urgente|cuenta|contraseña)\b'
    - '\b(factura|pedido|reembolso|devolución|dinero|correo|acceso|sesión|datos|servicio|sistema|caído)\b'
    - '\b(hackeada|hackearon|olvidé|acuerdo)\b'
  matches: [Necesito la factura]
  misses: [Where is my order]
