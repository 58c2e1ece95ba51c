# See en/asks.yaml for what each list is.
our_refund:
  patterns: ['的退款|退款(进度|状态|到哪|到账|还没|怎么还|什么时候)|钱(还没|什么时候|怎么还)']
  matches: [我的退款]
  misses: [退款政策]
ourselves:
  patterns: ['我|还没|到哪']
  matches: [还没到账]
  misses: [退款要多久]
waiting:
  patterns: ['到哪|什么时候|多久|进度|状态|还没|没有?[到收]|了吗|了没']
  matches: [到哪了]
  misses: [请退款]
explains_wait:
  patterns: ['急|要用|等|下单|买|天了|周了|退|到']
  matches: [周五要用]
  misses: [页面打不开]
when_will_it:
  patterns: ['(什么时候|多久|几天).{0,4}到|还没有?(到账|收到)']
  matches: [多久能到账]
  misses: [几点上班]
own_order:
  patterns: ['@order|(我们?的|这批)(货|订单|快递|包裹)|快递|包裹|物流|运单|发货|到货|[下订]的?单|买的']
  matches: [我的包裹]
  misses: [签署请求]
some_order:
  patterns: ['订单|@item|货|东西|签收']
  matches: [订单]
  misses: [密码]
awaits_delivery:
  patterns: ['多久|几天|什么时候|哪天|到哪|发货了?[吗没]']
  matches: [到哪了]
  misses: [请改地址]
awaits_own_order:
  patterns: ['((我们?的|这批)(货|订单|快递|包裹)|@order).{0,10}<awaits_delivery>']
  matches: [我的包裹到哪了]
  misses: [一般几天到]
how_to:
  patterns: ['怎么|如何|怎样|在哪']
  matches: [怎么取消]
  misses: [请取消]
delivery_trouble:
  patterns: ['显示已?(签收|送达)|[少漏][发收件]|少了|送错|退回发件|被退回|签收单|(卡在|扣在|被)海关']
  matches: [显示已签收]
  misses: [还没签收]
action:
  patterns: ['(请(?!问)|麻烦|帮我|帮忙|给我)[^,。?]{0,20}(取消|更换|换货|补发|重发|重新发|修改|更改|改[成为到]|关闭|注销|降级|升级)|我?[想要](换货|补发)']
  matches: [请帮我取消订单]
  misses: [请问怎么取消]
further_request:
  patterns: ['(?<!忘了)(?<!忘记)(?<!已)(?<!已经)(取消|注销)|换货|补发|重新?发|确保|不要再扣']
  matches: [并取消订阅]
  misses: [忘了取消]
new_topic:
  patterns: ['^\W*(另外|顺便|还有|此外)']
  matches: [另外导出失败了]
  misses: [键盘坏了]
presses:
  patterns: ['^\W*(可以|行|好|方便)吗|怎么(办|操作|处理|回事)|需要我?提供|能帮|到哪了|什么时候(能?到|发)']
  matches: [可以吗]
  misses: [怎么添加席位]
billing_complaint:
  patterns: ['多[扣收]|重复扣|扣了两']
  matches: [多扣了]
  misses: [怎么收费]
only_a_risk:
  patterns: ['人工|真人|律师|起诉']
  matches: [转人工]
  misses: [怎么导出]
blank_subject:
  patterns: ['\(无主题\)']
  matches: [(无主题)]
  misses: [主题]
