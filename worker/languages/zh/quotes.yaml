subject_prefix:
  patterns: ['(?:回复|回覆|答复|转发|轉寄)(?:\[\d+\])? ?:', '[\[【]外部(?:邮件)?[\]】]']
  matches: ['回复:']
  misses: [请回复]
divider:
  patterns: ['原始邮件|原邮件|转发的?邮件|原始郵件|回复的原邮件']
  matches: [原始邮件]
  misses: [我的邮件]
attribution:
  patterns: ['^(?:在|(?=.{0,80}于)).{4,200}(?:写道|寫道) ?:$']
  matches: ['在 2026年7月8日,客服 写道:']
  misses: ['在订单里:']
sender_label:
  patterns: ['发件人|寄件者']
  matches: [发件人]
  misses: [收件人]
subject_label:
  patterns: ['主 ?题|主旨']
  matches: [主题]
  misses: [问题]
other_label:
  patterns: ['发送时间|时间|日期|收件人|抄送']
  matches: [收件人]
  misses: [地址]
routing_word:
  patterns: ['(?:星期|周)[一二三四五六日天]|[上下中]午|[年月日于在]|写道|寫道']
  matches: [星期三]
  misses: [被盗]
blank_subject:
  patterns: ['\(无主题\)']
  matches: [(无主题)]
  misses: [主题]
