# See en/requests.yaml for what each list is.
money_back:
  patterns: ['(退款|退钱|退费|退还|退回|退货|退掉|返还|退(?![出订休步化换群格款钱费还回货掉职職社勤]|会(?!员)|[^。]{0,20}[ぁ-ゖ]))(?!政策|规则|流程|期限|条件|进度|状态|到账|了吗|过)']
  matches: [请退款, 退键盘]
  misses: [退出登录, 退款政策, 退会方法, 退席するには]
maybe_money_back:
  patterns: ['[赔补]偿|赔']
  matches: [赔偿]
  misses: [退出]
open_ended:
  patterns: ['[赔补]偿|赔']
  matches: [补偿]
  misses: [退款]
opening:
  patterns: ['请(?!问)|麻烦|烦请|帮我们?|帮忙|给我们?|我?们?(想要?|要求?|需要|希望)|申请|直接|必须|赶紧|<may_i>']
  matches: [麻烦]
  misses: [请问]
may_i:
  patterns: ['能不能|可不可以|能否|可否|可以|能']
  matches: [能不能]
  misses: [请]
commands:
  patterns: ['^退(?!款|货)']
  matches: [退键盘]
  misses: [退款很慢]
plain_demand:
  patterns: ['(请|帮我|我要|麻烦)(把.{0,20})?退']
  matches: [请退款]
  misses: [请查一下退款]
general_question:
  patterns: ['怎么|如何|多久|多长|什么|哪|为何|是否|会.{0,8}吗|支持|几天|了吗|了没']
  matches: [怎么退款]
  misses: [请退款]
refusal:
  patterns: ['(不[要用需想必是]?要?|别|无需|没有?)(给我|帮我|申请|想|要)*$']
  matches: [我不想]
  misses: [我想]
supposing:
  patterns: ['如果(?!可以|方便)|要是|假如|万一|否则|不然|除非|(?<!可以)(?<!方便)的话']
  matches: [如果没发货]
  misses: [如果可以]
clause_break:
  patterns: ['所以|因此|因为|但是?|不过|然后|。']
  matches: [所以]
  misses: [订单]
end:
  patterns: ['因为|由于|谢谢|多谢|感谢|(并且?|然后|同时|顺便)(帮我)?(取消|关闭|注销|停)']
  matches: [因为]
  misses: [键盘]
whole_order:
  patterns: ['整单|整个订单|全部|所有']
  matches: [整单]
  misses: [全额]
whole:
  patterns: ['全额|全部|全款|整单|整个|整笔|所有|全都?']
  matches: [全额]
  misses: [部分]
all:
  patterns: ['都']
  matches: [都]
  misses: [只]
order:
  patterns: ['订单号?|訂單|[这那]一?单|发票|账单|订阅|续费|会员|套餐']
  matches: [订单]
  misses: [关税]
pronoun:
  patterns: ['它们?']
  matches: [它]
  misses: [我]
an_item:
  patterns: ['商品|东西']
  matches: [商品]
  misses: [订单]
charge:
  patterns: ['款项|扣款|扣费|费用|金额|货款|钱|款']
  matches: [扣款]
  misses: [关税]
latest:
  patterns: ['最近一?[笔次]?|最新|上一[笔次]']
  matches: [最近一笔]
  misses: [上个月]
shipping:
  patterns: ['[运邮]费|快递费|配送费']
  matches: [运费]
  misses: [快递]
with_shipping:
  patterns: ['(包括|包含|含|连同)<shipping>(在内)?']
  matches: [含运费]
  misses: [运费]
unused:
  patterns: ['(未使用|没用完?|剩余|剩下)的?(部分|时间|月份|时长|天数|几个月)|按比例']
  matches: [未使用的部分]
  misses: [剩下的键盘]
duplicate:
  patterns: ['重复(扣[款费]?|支付|收[费取]|付款)?的?(那?一?笔)?']
  matches: [重复扣款]
  misses: [扣款]
one_of_two:
  patterns: ['(其中|多扣的那?)一?笔|第二笔']
  matches: [其中一笔]
  misses: [两笔]
partial:
  patterns: ['部分']
  matches: [部分]
  misses: [全部]
instead_of:
  patterns: ['而?不是 ?@amount']
  matches: [不是@amount]
  misses: [是@amount]
"and":
  patterns: ['以及|还有|加上|[和与及跟、]']
  matches: [和]
  misses: [或]
"or":
  patterns: ['或者?|还是']
  matches: [或者]
  misses: [和]
neutral:
  patterns:
    - 原路|(到|至)(我们?的?)?原(支付|付款)?(账户|方式|卡)|一下|尽快|马上|立即|现在|办理|处理|安排|进行|操作|[你您]好|[你您]们?|我们?|[这那][个笔次]?|昨天|今天|本月|这个月|自动|年度
    - 里面?|[把将给的了吧吗呢啊中里就只再也还先整]|另外|损坏|坏掉?的
  matches: [原路]
  misses: [一半]
answer:
  patterns: ['改[成为到]|换成|应该是|不对|[搞说写]错了?|不好意思|抱歉|就?是|要|好的']
  matches: [改成]
  misses: [为什么]
arithmetic:
  patterns: ['扣除|减去|扣掉|一半|[一二三四]分之|百分之|算了']
  matches: [扣除]
  misses: [退款]
multiplies:
  patterns: ['每|各|乘|加上']
  matches: [每个]
  misses: [一共]
narrows:
  patterns: ['除了|以外|之外|留[下着]|保留|自留|其[他余]|剩[下余]|部分|其中|差价|按比例|不用?退']
  matches: [除了]
  misses: [全部]
afterthought:
  patterns: ['^\W*(但|不过|只|或者|还有)']
  matches: [只退一个]
  misses: [谢谢]
part:
  patterns: ['税|[运邮续务装]费(?<!续费)|快递费|滞纳金|押金|多[扣收付]|优惠|折扣|降价|少[了发]|漏发|宕机|故障|席位|有一[个件]']
  matches: [手续的服务费, 多扣了]
  misses: [续费]
overcharge:
  patterns: ['多[扣收付]了?我?们?的? ?@amount']
  matches: [多扣了@amount]
  misses: [付了@amount]
charged_twice:
  patterns: ['重复(扣|支付|收|付)|[扣收付]了?[款费]?了?两[次笔遍]']
  matches: [扣了两次]
  misses: [问了两次]
not_returned:
  patterns: ['留[下着]|保留|自留|不[要用]?退|没有?问题|(?<!不)(正常|满意|[很挺]好)|买了|订了|购买']
  matches: [没问题]
  misses: [坏了]
faulty:
  patterns: ['坏|损|故障|不能用|用不了|(?<!没)有问题']
  matches: [坏了]
  misses: [没有问题]
keeps:
  patterns: ['留[下着]|不[要用]?退|(?<!不)保留|自留|没有?问题']
  matches: [留着]
  misses: [坏了]
contrast:
  patterns: ['但是?|不过']
  matches: [但是]
  misses: [和]
the_order_itself:
  patterns: ['把(订单)? ?@order ?退']
  matches: [请把订单 @order 退款]
  misses: [退键盘]
as_well:
  patterns: ['也|另外|还有|一起|一并']
  matches: [鼠标也是]
  misses: [鼠标]
one_more:
  patterns: ['再退|另外退|还[要想]退|也[要想]?退']
  matches: [再退]
  misses: [请退]
swaps:
  patterns: ['改[成为]|换成|[搞说写]错']
  matches: [写错了]
  misses: [只退]
corrects:
  patterns: ['<swaps>|改到|只[退要想]|不对|应该是']
  matches: [只退]
  misses: [再退]
