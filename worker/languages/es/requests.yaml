# A sign that money is wanted back. With this list alone, only an LLM's reading of the request is quoted.
money_back:
  patterns: ['r(e|ee)mbols\w+|devolución del? (dinero|importe|pago)|dev(uelv|olv)\w+( \w+){0,2} (dinero|importe|pago)']
  matches: [quiero un reembolso]
  misses: [quiero un cambio]
