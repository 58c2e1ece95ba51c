# See en/order_ids.yaml for what each list is.
cue:
  patterns: ['(?:(?:[订訂]单|訂單|发票|账单)(?:编?号码?|號)?|(?<![递流运工])单号)[是为]?[ :#("]{0,4}$']
  matches: [订单号是]
  misses: [快递单号]
listed:
  patterns: ['^ ?[、和与及] ?#?$']
  matches: [和]
  misses: [的]
other_thing:
  patterns: ['(?:工单号?|快递单?号?|运单号?|物流单号|错误码?|型号|尾号|电话|邮编)[ :#]{0,3}$']
  matches: [快递单号]
  misses: [订单号]
counts_something:
  patterns: [' ?[个件台天年月日号次张份分人]']
  matches: [件]
  misses: [请]
