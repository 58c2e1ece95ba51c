greeting:
  patterns: ['(?:尊敬的|亲爱的)?(?:客服(?:团队)?|各位|亲)?,?(?:你们好|[你您]好|大家好)']
  matches: [您好]
  misses: [好的]
sign_off:
  patterns: ['此致敬礼|此致|敬礼|祝好|顺祝商祺']
  matches: [祝好]
  misses: [同意]
thanks:
  patterns: ['谢谢|多谢|感谢']
  matches: [谢谢]
  misses: [不用]
device:
  patterns: ['(?:发自|来自)我的 ?\w{1,10}', '从我的 ?\w{1,10} ?发送', '获取 ?outlook for \w+', '(?:发自|来自)(?:网易|qq|新浪|阿里)\w{0,6}']
  matches: [发自我的iPhone, 发自网易邮箱大师]
  misses: [发自上海]
contact_label:
  patterns: ['电话|手机|邮箱|传真']
  matches: [电话]
  misses: [电脑]
# A whole signature line, in a script with no capitals to tell a name by.
uncased_name:
  patterns: ['(?:[ |,/]*(?:[\u4e00-\u9fff]{2,14}(?:公司|集团|科技|部|中心|经理|总监|主管|工程师)|[小老]?<surname>[\u4e00-\u9fff]{0,2})){1,3}']
  matches: [王芳, 星河科技]
  misses: [确认]
surname:
  patterns:
    - '[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金贾夏方邹熊孟秦]'
  matches: [王]
  misses: [好]
postscript:
  patterns: ['^(?:另外?|补充|对了|又及)']
  matches: [另外还有一件事]
  misses: [王芳]
message_word:
  patterns: ['[不别没但退改换等请要吗盗丢错]|如果|取消|密码|金额|全部|谢谢|马上|方便']
  matches: [只退一半]
  misses: [王芳]
