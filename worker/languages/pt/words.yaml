# Everyday and support words. They settle the language of a text too short for the detector.
common:
  patterns:
    - '\b(os|de|da|das|dos|um|uma|que|por|para|pra|com|está|estão|estou|meu|minha|meus|minhas|seu|sua)\b'
    - '\b(não|em|na|nos|ao|se|já|muito|foi|foram|mas|como|onde|quando|olá|oi|obrigado|obrigada|sim|bom)\b'
    - '\b(boa|você|vocês|nosso|nossa|quero|gostaria|preciso|posso|pode|consigo|tenho|temos|ninguém)\b'
    - '\b(alguém|nada|tudo|todos|desde|ajuda|favor|urgente|conta|senha|fatura|pedido|reembolso|estorno)\b'
    - '\b(dinheiro|acesso|dados|serviço|sistema|fora|invadida|invadiram|hackeada|esqueci|assinatura)\b'
  matches: [Esqueci minha senha]
  misses: [Where is my order]
