# See en/stance.yaml for what each list is.
chaser:
  patterns:
    - (有|有没有|有什么)(新的?|最新)?(进展|消息|更新|结果|回复)了?|(处理得?|进展|进度|现在)(怎么样|如何)了?
    - 处理好了吗|催一下|跟进一下|还在等(回复)?|在吗|还没有?(收到)?(回复|消息)|还要等多久
  matches: [有进展了吗]
  misses: [请退款]
about:
  patterns: ['请问|吗|呢']
  matches: [请问]
  misses: [好的]
asks_us_to_confirm:
  patterns: ['(请|麻烦)[你您]?们?(确认|確認|确定|同意)']
  matches: [请您确认]
  misses: [我确认]
"no":
  patterns: ['我?们?(不同意|不接受|不确认|拒绝|不可以|不行|不用了?|不要了?(?!退)|不需要了?|不了|不|否)']
  matches: [不同意]
  misses: [同意]
go_ahead:
  patterns:
    - 就?按(这个|此|你们?说的)(金额|方案)?(退款?|办理?|处理|来)
    - 我?们?已?(确认|確認|确定|同意|接受)(无误|(这个|该)?(退款)?(方案|金额)?)
    - 就这样[办退]|就这么办|请?(继续|办理)(退款)?
  matches: [确认退款]
  misses: [再想想]
"yes":
  patterns: ['没有?异议|是的|对的|没错|没问题|是|对']
  matches: [是的]
  misses: [再想想]
thanks:
  patterns: ['(非常|十分|太)?(谢谢|謝謝|感谢|多谢|谢了)(你们|[你您])?(的(帮助|回复|解答|支持))?|辛苦了']
  matches: [非常感谢您的帮助]
  misses: [请回复]
ok:
  patterns: ['好的|好|可以(?!退)|行']
  matches: [好的]
  misses: [可以退款]
refund:
  patterns: ['(帮我们?|给我们?)?(退款|退回|退还|退|处理|安排)(给我们?)?']
  matches: [帮我退款]
  misses: [换货]
detail:
  patterns: ['@amount|@order|@item|订单|原路|金额|的']
  matches: [原路]
  misses: [换卡]
filler:
  patterns: ['请|麻烦[你您]?们?了?|收到|明白|知道|了解|太好|已?解决|尽快|直接|那就|就|嗯|[吧了啦哈啊]']
  matches: [收到]
  misses: [但]
concession:
  patterns: ['(但是?|不过)(?=还是|我?(同意|接受|确认))(还是)?']
  matches: [不太满意，但还是同意]
  misses: [同意，但要今天到账]
goes_on:
  patterns: ['另外|顺便|并且?|还有']
  matches: [另外请取消订阅]
  misses: [同意]
condition:
  patterns: ['但|不过|如果|除非|前提|只要|只退|的话|改[成为到]|先|等|换|除了|不对|应该是|太少|留|银行卡|别的卡|支付宝|微信']
  matches: [但要退到别的卡]
  misses: [请取消订阅]
aside:
  patterns: ['(请问)?(退款)?(大概)?(多久|几天|什么时候).{0,4}到账?']
  matches: [多久能到账]
  misses: [明天再退]
negation:
  patterns: ['不|别|没']
  matches: [不是这个]
  misses: [是这个]
objects:
  patterns: ['不要|不退|先别|但|如果|改成|取消|撤|换货']
  matches: [取消退款]
  misses: [键盘坏了]
withdraws:
  patterns:
    - 退[款货](申请)?先?(取消|撤[回销])|(取消|撤回|撤销)(我们?的|这个|之前的)?(退款|退货|申请)
    - 不(用|需要|想|要)?退(款|货)?了|(不用|不需要|无需)退款|决定留[下着]
  matches: [不用退款了]
  misses: [请退款]
still_asks:
  patterns: ['吗|如果|除非|但|只退|否则|的话|(不要|别|不想|没有?)(取消|撤)']
  matches: [不要取消退款]
  misses: [取消退款]
postpones:
  patterns: ['先(不要|别|不|等)|暂时?不|等[一等]下?|稍等|稍后再|再(想想|考虑)|考虑一下']
  matches: [我再考虑一下]
  misses: [确认]
