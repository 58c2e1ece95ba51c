# See en/amounts.yaml for what each list is.
money_before:
  patterns: ['(退[款还回费我]?|返还|[赔补]偿?|金额|[付花扣收][了款费]|支付|[总售原差]价|价格|费用|改[成为到])[给我们了是为约共的大概]{0,4}[ :=~]{0,3}$']
  matches: [请退款]
  misses: [电话]
money_after:
  patterns: ['^退[给还回]']
  matches: [退给我]
  misses: [个]
joins_sums:
  patterns: ['^,? ?(加上?|不是|或者?) ?$']
  matches: [加上]
  misses: [的]
free_end:
  patterns: ['^ ?([。、]|[吧吗呢啊就给到的了左整退即可才和多](?![个件台条]))']
  matches: [给我]
  misses: [个]
not_money_before:
  patterns: ['(版本|积分|用户|数量|人数|行数|条数|记录|数据|次数|调用|请求)[^\n.,。]{0,4}$']
  matches: [积分]
  misses: [退款]
cents:
  patterns: ['^美分']
  matches: [美分]
  misses: [美元]
range:
  patterns: ['^ ?[到至] ?$']
  matches: [到]
  misses: [和]
describes:
  patterns: ['([付花扣收买退][了款费的]|支付了?|实付|[总售原单标]价|价[格值]|金额|不是)[是为我们 ]{0,3}$']
  matches: [付了]
  misses: [还有]
# Between a number and its currency: "200多元".
or_so:
  patterns: ['^[多余来]']
  matches: [多元]
  misses: [元]
# Tenths after the unit: "99块9".
tenths:
  patterns: ['(?<=[块元塊])[1-9一二两三四五六七八九]([毛角]|(?![\d\u4e00-\u9fff])|(?=[的吧给就了]))']
  matches: [99块9]
  misses: [99块9个]
# These look like money and mean something else.
idiom:
  patterns: ['^(一块|一刀|[千万百]+|万.*)$']
  matches: [一块]
  misses: [一百块]
# Said of yuan, and loosely of any other currency.
loose_unit:
  patterns: ['^(?!.*(人民[币幣]|¥|rmb|cny)).*(?<![美欧歐日港加澳韩坡])[元圆块塊]']
  matches: [100元]
  misses: [100美元]
