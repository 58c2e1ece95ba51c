# See en/requests.yaml for what each list is.
money_back:
  patterns: ['(退款|退钱|退费|退还|退回|退货|退掉|返还|退(?![出订休步化换群格款钱费还回货掉职職社勤]|会(?!员)|[^。]{0,20}[ぁ-ゖ]))(?!政策|规则|流程|期限|条件|进度|状态|到账|了吗|过)']
  matches: [请退款, 退键盘]
  misses: [退出登录, 退款政策, 退会方法, 退席するには]
asking:
  patterns: ['请(?!问)|麻烦|烦请|帮我们?|给我们?|我?们?(想要?|要求?|需要|希望)|申请|直接|能不能|可以']
  matches: [麻烦]
  misses: [请问]
whole:
  patterns: ['全额|全部|全款|整单|整个|所有|(包括|包含|含)运费']
  matches: [全额]
  misses: [部分]
shipping:
  patterns: ['[运邮]费|快递费|配送费']
  matches: [运费]
  misses: [快递]
unused:
  patterns: ['(未使用|没用完?|剩余|剩下)的?(部分|时间|月份|天数)|按比例']
  matches: [未使用的部分]
  misses: [剩下的键盘]
duplicate:
  patterns: ['重复(扣[款费]?|支付|收费|付款)?的?(那?一?笔)?']
  matches: [重复扣款]
  misses: [扣款]
one_of_two:
  patterns: ['其中一笔|第二笔']
  matches: [其中一笔]
  misses: [两笔]
latest:
  patterns: ['最近一[笔次]|最新']
  matches: [最近一笔]
  misses: [上个月]
monthly:
  patterns: ['月付|包月|月费']
  matches: [月付套餐]
  misses: [上个月]
yearly:
  patterns: ['年付|包年|年费']
  matches: [年付套餐]
  misses: [去年]
more:
  patterns: ['再|也|另外']
  matches: [再退]
  misses: [请退]
instead:
  patterns: ['改[成为到]|[搞说写]错了?|不对|应该是']
  matches: [写错了]
  misses: [只退]
only:
  patterns: ['只']
  matches: [只退]
  misses: [再退]
"and":
  patterns: ['以及|[和与及、]']
  matches: [和]
  misses: [或]
neutral:
  patterns: ['订单号?|发票|账单|订阅|续费|款项|原路|一下|尽快|办理|处理|[你您]好|好的|谢谢|抱歉|我们?|[这那][个笔]?|[把将的了吧吗里是]']
  matches: [原路]
  misses: [一半]
joint:
  patterns: ['(?<=[^ -~]),|(?<=@order),|(?<=@item),|(?<=@amount),(?=[^ -~])']
  matches: ['买错了,请退款']
  misses: [请退款]
cancels:
  patterns: ['(?<!忘了)(?<!忘记)(?<!已)(?<!已经)(取消|注销)']
  matches: [并取消订阅]
  misses: [忘了取消]
ends:
  patterns: ['(取消|注销)了?(订阅|续费|套餐)|忘[了记]取消']
  matches: [请取消订阅]
  misses: [取消两个席位]
charged_twice:
  patterns: ['重复(扣|支付|收|付)|[扣收付]了?[款费]?了?两[次笔遍]']
  matches: [扣了两次]
  misses: [问了两次]
for_staff:
  patterns: ['如果(?!可以|方便)|要是|假如|否则|除非|余额|代金券|银行卡|别的卡|支付宝|微信|换货|补发']
  matches: [如果没发货]
  misses: [如果可以]
qualifies:
  patterns: ['除了|以外|扣除|减去|一半|分之|每|留[下着]|保留|其[他余中]|部分|差价|算了|不[用要]?退|<money_back>|^\W*(但|不过|只|或者)']
  matches: [除了]
  misses: [买错了]
part_of_plan:
  patterns: ['席位|用户|成员|许可|附加|降级']
  matches: [减少了两个用户]
  misses: [没有用过]
part_of_it:
  patterns: ['税|[运邮务]费|押金|多[扣收付]|优惠|折扣|降价|少[了发]|漏发|宕机|席位|[\d一两三四五六几]+个?(天|周|月)']
  matches: [多扣了]
  misses: [续费]
