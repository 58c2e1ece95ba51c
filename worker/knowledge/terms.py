"""Turns English and Chinese text into comparable terms for the policy search."""

import re

from worker.understanding.plain import HAN, plain

_STOP_WORDS = """
    a an the and or but if so of to in on at by for from with about as into up out is are was were be been
    am do does did doing have has had can could will would should may might must i me my we us our you your
    it its they them their this that these those there here what which who when where how why please pls hi
    hello hey thanks thank just also still any some all more no not don't can't i'm i'd i've we're we'd
    we've it's what's you're i'll we'll want wanted like need needs know tell let wondering wonder curious
    question quick possible able way get getting got go make use using offer provide available option help
    guys team kindly exactly usually normally typically generally actually really currently roughly someone
    explain see look looking check try trying give happen happens work works mean one thing something
    anything somewhere much many than then too very will ask asking steps best currently take takes ok okay
    own now instead yet again ever right good two three four five few several new another other last next
    usual standard typical please after before until during put come comes came keep has given customer
    customers company workspace business's us we'd there's where's how's case cases find allowed ones each
    every under again long per first does doesn't both between via able anyone info information detail
    guide details current future actual above certain allow summarise summarize confirm advise
    """
_STOP = frozenset(_STOP_WORDS.split())
_HAN_STOP = re.compile(
    "请问|你们|我们|你好|您好|谢谢|麻烦|一下|可不可以|能不能|是不是|有没有|可以|是否|能否|怎么样|怎么办|怎么"
    "|怎样|如何|什么|哪里|哪儿|哪些"
    "|一般|通常|大概|需要|支持|提供|想要|了解|咨询|知道|如果|的话|这个|那个|还是|或者|以及|进行|操作|时候"
    "|一定|必须|之内|想问|问下|请教|另外|顺便|帮忙"
    "|大约|应该|没有|哪家|哪个|贵公司"
    "|之后|以后|自己|贵司|问题|办法|告知|使用"
    "|信息|规则|方法|查看|已经|现在|目前|一个|公司|团队|直接|具体|到底|其中|这边"
    "|[看弄做找得用能我你您的了吗呢吧啊呀是在有要想能会请"
    "和与及或把给就都也还才该从到去哪个些这那被让对里后问]"
)
# Everyday support words that mean the same. The first of each line stands for the rest.
_SAME = """
refund|return|money back|money-back|send it back|send something back|send back|reimburse|reimbursement
refund|send them back|sending them back|go back|refundable
refund|退款|退货|退钱|退费|退回|退还|返还|退
policy|terms|guarantee|政策|规定
ship|deliver|delivery|shipment|dispatch|postage|发货|配送|送达|送到|寄到|寄送|到货|发出|快递|邮寄|送货|收货|寄|送|发到|发往
track|物流|追踪|跟踪
duration|how long|how soon|how fast|how quickly|how many days|timeframe|turnaround|lead time
duration|timeline|多久|多长时间|几天|多少天|时效|几个工作日
cost|how much|price|pricing|fee|多少钱|费用|价格
coupon|discount|voucher|promo code|promo|promotion|优惠券|折扣|优惠码|代金券|优惠|券
point|loyalty|reward|积分
invoice|receipt|发票|收据
change|update|edit|modify|switch|amend|修改|更改|变更|更新|更换|改成|改为|换成|改
enable|turn on|turning on|set up|setup|configure|activate|开启|启用|配置|设置|开通|打开
2fa|two-factor|two factor|mfa|multi-factor|two-step|两步验证|双重验证|二次验证|双因素|双重认证
sso|single sign-on|single sign on|单点登录
member|colleague|teammate|coworker|user|people|employee|同事|成员|用户|员工
seat|licence|license|席位|坐席|许可证
plan|tier|套餐
subscription|订阅
cancel|cancellation|terminate|unsubscribe|turn off|switch off|关闭|关掉|取消|退订
close|delete|deletion|注销|删除|销户
account|账户|账号|帐号|帐户
international|abroad|overseas|country|海外|国外|境外|国际|国家
international|canada|mexico|brazil|australia|new zealand|india|japan|china
international|singapore|korea|germany|france|spain|italy|norway|sweden|switzerland|netherlands|ireland|poland|europe|asia|africa
international|新加坡|日本|韩国|美国|英国|德国|法国|加拿大|澳大利亚|澳洲|欧洲|东南亚
express|expedite|overnight|next-day|next day|rush|faster|quicker|加急|次日达
pay|payment|paid|付款|支付
annual|yearly|年付|按年
add|增加|添加|新增|加
remove|reduce|减少|移除
duty|customs|tariff|关税
limit|maximum|max|cap|上限|限额|限制
item|product|device|hardware|设备|硬件|商品|产品|东西
order|purchase|parcel|package|包裹|订单|下单
address|地址
download|下载
export|导出
data|数据
card|visa|mastercard|amex|信用卡|银行卡
transfer|wire|转账|汇款
tax|vat|税号
prorated|pro rata|pro-rated|按比例
renew|renewal|auto-renew|auto-renewal|自动续费|续费|续订
process|procedure|流程|步骤
phone|telephone|手机号|电话|联系方式
ios|iphone|ipad
store|host|kept|located|存储|存放
approval|approve|sign-off|审批|审核
damage|snapped|shattered|crushed|裂|broken|cracked|smashed|dented|损坏|破损|坏|碎
replace|replacement|exchange|换货|换一台|换一个
ship|freight|in the mail|by mail|post|go out|goes out|arrive|arrival|派送|运输|运送|出货|出库|发|能到|收到
carrier|courier|哪家快递|什么快递|dhl|ups|fedex|usps|dpd|快递公司|物流公司|承运商|顺丰|京东
collect|pick up|pickup|pick-up|collection|自提|自取|提货
weekend|saturday|sunday|周末|周六|周日|双休日
holiday|节假日|假期|春节|国庆
sign|signature|签收|代收|签字
insurance|insure|保险|保价|投保
bulk|volume|large|大批量|批量|大量
free|包邮|免运费|免邮|免费
open|unbox|unsealed|拆封|拆开|开封|拆过|拆了
packaging|包装
pay|cover|bear|承担|负责
site|office|branch|location|门店|分公司|办公室|办事处
split|separate|分开|分别|拆分|分批
international|香港|澳门|台湾|港澳台|泰国|越南|马来西亚|印度|中东|巴西
international|uk|usa|eu|uae|dubai|hong kong|taiwan|israel|turkey|chile|argentina|denmark|finland|portugal
remaining|unused|rest|leftover|剩余|剩下|没用完
duration|交期|周期|多快
cost|手续费
item|unit|goods|kit|equipment|reader|scanner|terminal|sensor|printer|机器|货物
upgrade|升级
deadline|time limit|期限|时间限制|时限|多少天内|多少天之内|几天内|几天之内|多久内|多久之内
deadline|how long do i have|how long do we have|how many days do i have|how many days do we have
cutoff|cut-off|cut off|截单
extra|additional
trial|试用
postcode|pincode|zip code|postal code|邮编
choose|select|指定
redirect|reroute|改送|改寄
wrong|incorrect|写错|填错|发错
downgrade|降级
invite|invitation|邀请
monthly|月付|按月
annual|年费|包年
"""
# No list holds every place: "deliver to Pune" asks what "deliver abroad" does.
_DESTINATION = re.compile(
    r"((?i:\b(?:ship|deliver|send|post|courier|carrier)\w*)(?: \w+){0,4}? (?:to|in)) (?:the )?"
    r"[A-Z][a-z]+(?: [A-Z][a-z]+)?"
)
_SUFFIX = re.compile(r"(?<=[a-z]{3})(?:ing|ed|ly|(?<!s)s)$")


def _stem(word: str) -> str:
    word = _SUFFIX.sub("", re.sub(r"ies$", "y", word.removesuffix("'s")))
    return re.sub(r"(?<=[a-z]{3})e$|(?<=([a-z]))\1$", "", word) if len(word) > 3 else word


COST, DURATION = "cost", "duration"
VAGUE = frozenset(map(_stem, (COST, DURATION, "change", "send", "add", "enable", "address")))
"""A question that holds only these does not say what it is about."""
_MEANING = {
    (word if " " in word or "-" in word else _stem(word)): _stem(line.partition("|")[0])
    for line in _SAME.split("\n")
    for word in line.split("|")
    if word
}
_PHRASES = sorted((word for word in _MEANING if not re.fullmatch("[a-z0-9]+", word)), key=len, reverse=True)
_PIECE = re.compile(
    rf"({'|'.join(_PHRASES)})(?:(?<![a-z])|(?![a-z]))|{_HAN_STOP.pattern}|([a-z0-9]+(?:'[a-z]+)?)|([{HAN}])"
)


def terms(text: str) -> dict[str, str]:
    """Each meaningful term, with a word that it stands for. Unlisted Chinese goes in pairs of characters."""
    found: dict[str, str] = {}
    run, run_end = "", 0
    for piece in _PIECE.finditer(_DESTINATION.sub(r"\1 abroad", plain(text)).lower()):
        phrase, word, character = piece.groups()
        if not character or piece.start() != run_end:
            found |= _pairs(run)
            run = ""
        if character:
            run, run_end = run + character, piece.end()
        elif phrase:
            found[_MEANING[phrase]] = phrase
        elif word and word not in _STOP and not word.isdigit():
            stem = _stem(word[:40])
            found[_MEANING.get(stem, stem)] = word
    return found | _pairs(run)


def _pairs(run: str) -> dict[str, str]:
    return {run[at : at + 2]: run[at : at + 2] for at in range(max(len(run) - 1, bool(run)))}
