subject:
  patterns: ['自动[回答]复|自動回覆']
  matches: [自动回复]
  misses: [回复]
bounce_subject:
  patterns: ['系统退信|退信']
  matches: [系统退信]
  misses: [退款]
bounce:
  patterns: ['您的邮件.{0,20}(?:无法|未能)(?:投递|送达)']
  matches: [您的邮件无法投递]
  misses: [包裹无法送达]
reaction:
  patterns: ['通过 ?gmail ?(?:做出了?)?回应|对你的邮件做出了?(?:回应|反应)']
  matches: [王芳通过 Gmail 回应]
  misses: [没有回应]
away:
  patterns:
    - '自动[回答]复|(?:正在|目前|现在|本人)[^,。]{0,12}(?:休假|出差|外出)|休假中|不在办公室'
    - '(?:邮件|来信)我?已经?收到[\s\S]{0,20}(?:尽快|稍后)'
  matches: [我正在休假]
  misses: [我在办公室]
usual:
  patterns: ['请(?:联系|致电|拨打|勿回复|勿直接回复|谅解|见谅|留言)|如有?[^,。]{0,8}|无法及时']
  matches: [请联系王芳]
  misses: [请退款]
request:
  patterns: ['吗|请|麻烦|帮|退|密码|登录|账[号户]|被盗|订单|发货|快递|发票|取消|需要|有人|但|怎么|如何']
  matches: [请帮我退款]
  misses: [下周返回]
own_voice:
  patterns: ['我|退款']
  matches: [我收到退信]
  misses: [您的邮件]
note_word:
  patterns:
    - '[您你好我们本人正在目前现休年假期间中出差外不办公室于至到从月日号周星一二三四五六天后返回岗上班来如有紧急事务宜]'
    - '[项情况请联系同致电拨打话手机邮件信已经收的将会尽快稍复处理谢感这是封条自动此为统发送勿直接无法及时查看阅谅解见祝给带便敬个工作内暂亲可能延迟]'
  matches: [休]
  misses: [盗]
