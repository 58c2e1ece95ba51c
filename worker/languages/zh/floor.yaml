# en/floor.yaml explains each list. Traditional characters are matched as their simplified forms.

security:
  patterns:
    - '(?:账号|账户|帐号|卡)(?:好像|可能|疑似)?被(?:盗|黑)'
    - '(?:密钥|密码)(?:已经?|被)?泄[露漏]'
  matches: [账号好像被盗了, 密钥已经泄露]
  misses: [我忘记密码了]
security_doubt:
  patterns: ['盗|诈骗|泄露|入侵', '不是我们?[弄改下买操]|不知道是?谁|没下过']
  matches: [这不是我们改的]
  misses: [怎么修改密码]
outage:
  patterns: ['全面(?:宕机|瘫痪|中断)']
  matches: [系统全面瘫痪]
  misses: [维护时会中断吗]
legal_threat:
  patterns: ['起诉你们|法庭上?见']
  matches: [再不解决就起诉你们]
  misses: [我们是一家律师事务所]
wants_person:
  patterns: ['^请?转人工']
  matches: [转人工]
  misses: [支持人工智能吗]
supposed:
  patterns: ['如果|万一|假如|没有|如何']
  matches: [万一账号被盗怎么办]
  misses: [账号被盗了]
asks:
  patterns: ['请|吗|麻烦|帮|想|需要']
  matches: [麻烦看一下]
  misses: [我们下周开业]
refund_heading:
  patterns: ['^(?:(?:re|fwd?): ?)*(?:退款|退货)(?:申请)?(?::| -)? ?(?:#1)?\W*$']
  matches: [退款申请]
  misses: [退款还没到账]
refund_topic:
  patterns: ['^(?:(?:re|fwd?): ?)*(?:退款|退货)\W*$']
  matches: [退款]
  misses: [退款申请]
