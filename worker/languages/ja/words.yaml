# A run of text with kana, or with a character or word that Chinese does not use.
script:
  patterns:
    - '(?<![\u3400-\u9fff])[\u3400-\u9fff]*([\u3041-\u3096\u30a1-\u30fa発払込変処対応関続録証権険圧図様済]|至急|返金|不正利用|障害)[\u3041-\u30fc\u3400-\u9fff]*'
  matches: [返金してください, 障害発生]
  misses: [请退款]
