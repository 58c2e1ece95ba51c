# 所有回复都由这些模板、条款和记录组成。修改后请运行 `policy check`。
greeting: 您好，
greeting_name: "{first_name}，您好："
sign_off: |
  祝好，
  客户支持团队
anything_else: 如果以上内容没有解决您的问题，请直接回复，我们会继续为您跟进。

# 人工处理期间发送，请勿在此作出任何承诺。
holding_refund: 感谢您的来信。这项申请需要由我们的同事审核，我们已经转交。目前尚未有结论，一有结果我们会在此回复您。
holding_security: 感谢您的来信。此事涉及账户安全，我们已加急转交同事处理，他们会在此回复您。请不要向我们发送密码、验证码或完整卡号。
holding_outage: 感谢您的反馈，给您带来不便，我们深表歉意。我们已加急转交同事处理，他们会在此回复您。
holding_bug: 感谢您反馈这个问题，给您带来不便，我们深表歉意。我们已转交同事排查，他们会在此回复您。
holding_not_helped: 很抱歉之前的答复没能帮到您。我们已将您的留言转交同事处理，他们会在此回复您。
holding_thanks: 感谢您告知我们。同事会查看您的留言，如仍有未解决的事项，会在此回复您。
holding_also: 同事也会查看您的来信，如有需要补充的内容，会在此回复您。
feature_noted: 感谢您的建议。我们已将它列入产品团队会查看的建议清单，但无法承诺是否或何时实现。如果您现在需要帮助，直接回复即可。
holding_handover: 感谢您的来信。为了给您准确的答复，我们已将您的问题转交同事处理，他们会在此回复您。
holding_follow_up: 感谢您的留言。我们已将它补充到您的请求中，同事仍在处理，他们会在此回复您。

# 询问缺少的信息。
empty_ticket: 我们收到了您的来信，但没有看到具体的问题。请问您需要什么帮助？如与订单有关，请附上订单号。
order_needed: 感谢您的来信。为方便查询，能否提供一下订单号？
order_not_found: 我们在您的邮箱名下没有找到这个订单。能否请您核对订单号后再发给我们？
which_order: 感谢您的来信。请问您指的是哪个订单？您最近的订单有：{order_ids}。
which_invoice: |
  感谢您的来信。请问您指的是哪张账单？

  {options}

  请回复账单编号。
which_amount: 感谢您就订单 {order_id} 与我们联系。请问您希望退多少？请按订单币种告知一个金额；该订单实付金额中尚有 {balance} 未退。
which_item: |
  感谢您就订单 {order_id} 与我们联系。每件商品的实付金额如下：

  {options}

  请问您要退哪一件商品，数量是多少？收到回复后，我们会告知准确金额，请您确认后再办理。
item_option: "- {item}：{share}"
which_offer: |
  目前有多笔退款等待您确认：

  {options}

  请逐笔确认，回复“确认”并注明订单号和金额。
offer_option: "- 订单 {order_id}：{amount}"
proof_needed: 继续处理订单 {order_id} 之前，我们需要购买凭证。能否请您回复收据或发票？

# 退款。
quote: 感谢您的来信。订单 {order_id} 符合退款条件，可退金额为 {amount}。
quote_capped: 感谢您的来信。您提出的金额超过了订单 {order_id} 的剩余可退金额，最多可退 {amount}。
quote_items: 感谢您的来信。订单 {order_id} 中的 {items} 可退 {amount}，即这部分商品的实付金额。
quote_points: 办理这笔退款后，您抵扣的积分将退回 {points_returned} 分，订单获得的积分将扣回 {points_revoked} 分。
confirm_request: 如需办理，请在 {expires} 前回复“确认”。在您确认之前，我们不会发起退款。
grant: 感谢您的耐心等待。经审核，订单 {order_id} 的退款申请已获批准，金额为 {amount}。
grant_partial: 感谢您的耐心等待。经审核，我们无法按您申请的金额全额退款，但已批准为订单 {order_id} 退款 {amount}。
refund_rejected: 感谢您的耐心等待。很抱歉，经审核，我们无法办理这笔退款。如有其他情况需要说明，请直接回复，我们会再次核实。
request_rejected: 感谢您的耐心等待。很抱歉，根据现有信息，我们无法处理这项请求。如能补充更多情况，请直接回复，我们会再次核实。
refund_requested: 感谢您的确认。我们已将订单 {order_id} 的 {amount} 退款申请提交财务，参考编号为 {refund_id}。
refund_withdrawn: 好的，我们不会办理这笔退款。如果您改变主意，请随时告诉我们。
refund_postponed: 没问题，我们等您的消息。如需退款，请在 {expires} 前回复“确认”。
procedure_words: "{words}"
procedure_confirm: 如需办理，请在 {expires} 前回复“确认”。在您确认之前，我们不会做任何更改。
procedure_agreed: 感谢您的确认。办理完成后我们会再通知您。
procedure_done: 您的请求已办理完成。
procedure_withdrawn: 好的，我们不会办理。如果您改变主意，请随时告诉我们。
confirm_link: 您也可以在此页面确认：
rating_question: 这个回复对您有帮助吗？
rating_yes: 有帮助
rating_no: 没有，我需要人工帮助
rating_comment: 还有什么要补充的吗？（选填）
rating_thanks: 感谢您的反馈。
page_open: 请确认
page_button: 确认办理
page_confirmed: 谢谢。我们已收到您的确认，稍后会与您联系。
page_with_person: 谢谢。我们的同事会核实后与您联系。
page_used: 此链接已使用，您无需再做任何操作。
page_expired: 此链接已过期。如仍需办理，请回复我们的消息。
page_replaced: 此方案已被替换或撤回，请查看我们最新的消息。
page_unknown: 此链接无效，请直接回复我们的消息。
too_late: 很抱歉，订单 {order_id} 已超过退款期限，无法办理退款。
nothing_left: 我们核对了订单 {order_id}，您提到的部分已包含在之前的退款或退款申请中，没有可再退的金额。
not_paid: 我们没有查到订单 {order_id} 已完成付款的记录，因此无法办理退款。

# 退款进度。
status_offered: 订单 {order_id} 的 {amount} 退款正在等待您确认，尚未发起。
status_awaiting_approval: 订单 {order_id} 的退款申请仍在由我们的同事审核。
status_requested: 我们已于 {date} 将订单 {order_id} 的 {amount} 退款申请提交财务，目前尚未收到付款通知。
status_failed: >
  很抱歉，订单 {order_id} 的 {amount} 退款未能成功到账，这笔款项我们仍会退还给您。
holding_unpaid: 同事会跟进处理，并在此回复您。
status_paid: 财务已于 {date} 支付订单 {order_id} 的退款 {amount}。
status_closed: 订单 {order_id} 之前的退款申请已关闭，未发生退款，目前也没有其他进行中的退款。
status_on_order: 记录显示订单 {order_id} 已退款 {amount}。

# 订单进度。
order_pending: 记录显示订单 {order_id} 仍在待处理状态，尚未发货。
order_paid: 订单 {order_id} 已付款，尚未发货。
order_plan: 订单 {order_id} 已付款。该订单为 {plan} 套餐，无需发货。
order_shipped: 订单 {order_id} 已发货。
order_delivered: 记录显示订单 {order_id} 已送达。
order_cancelled: 订单 {order_id} 已取消，不会发货。
order_tracking: 物流单号为 {tracking}。
order_expected: 预计送达日期为 {date}。
order_delivered_on: 送达日期为 {date}。
order_partly_shipped: 订单 {order_id} 分批发货。已发货：{sent}。待发货：{unsent}。

holding_rest: 您来信中的其余事项已转交同事处理，他们会在此回复您。
holding_subscription: 我们的同事会处理您的订阅，并在此回复您。
holding_closed: 我们的团队目前不在工作时间，将于 {date} {time} 恢复办公。

# 来自帮助中心的答复。
article_intro: 帮助文章《{title}》对此有说明：
article_more: 以上只是部分内容，其余请见文章全文。
article_link: 文章全文：{url}
article_source: 详见帮助文章《{title}》。
which_topic: |
  感谢您的来信。为了给您准确的答复，请问您的问题与以下哪一项有关？

  {options}
topic_option: "- {title}"
tell_us_more: 感谢您的来信。能否再具体说明一下您想做什么，以及遇到了什么情况？

# 账单与订阅。
invoice_paid: 我们的记录显示 {order_id} 已付款。
invoice_pending: 我们的记录显示 {order_id} 尚未付款。
invoice_cancelled: 我们的记录显示 {order_id} 已取消。
invoice_window: 此类付款可在付款后 {days} 天内申请退款。
not_refundable: 很抱歉，根据我们的退款政策，{order_id} 没有可退的金额。
refused_first_monthly: 这是月付套餐的首次付款，此类付款不予退款。
refused_first_yearly: 这是年付套餐的首次付款，此类付款不予退款。
refused_renewal_monthly: 这是月付套餐的续费，此类付款不予退款。
refused_renewal_yearly: 这是年付套餐的续费，此类付款不予退款。
refused_all_used: 只有计费周期中未使用的部分可以退款，而该周期已没有剩余。
refused_after_a_day: 此类退款须在 24 小时内申请。
refused_reply: 如果您认为我们的判断有误，请直接回复，我们的同事会为您核实。
quote_double_charge: 感谢您的来信。很抱歉，我们的记录显示您重复付款了。多付的一笔（{order_id}）可退款 {amount}。
sum_yearly: 这是未使用的部分：全年费用 {paid}，{days} 天中已使用 {days_used} 天。
sum_monthly: 这是未使用的部分：当月费用 {paid}，{days} 天中已使用 {days_used} 天。
sum_other: 这是未使用的部分：本期费用 {paid}，{days} 天中已使用 {days_used} 天。
sum_earlier: 此前已退的 {earlier} 已从中扣除。
offer_invoice: "对应的是您 {date} 的账单。"
offer_invoice_plan: "对应的是您 {date} 的 {plan} 套餐账单。"
offer_ends: 您的订阅将随之终止。
offer_ends_seats: 您的 {seats} 个席位的订阅将随之终止。

# 规则引用的条款；政策中没有相应条款时使用。
clause_limits: 同一订单的退款累计超过 {approval_limit} 时，需先由我们的同事审核。
clause_window: 您可以在付款后 {window_days} 天内申请退款；需要发货的商品自签收之日起计算。
clause_coupons: 优惠会分摊到订单中的每件商品，因此单件商品按其实付金额退款。
clause_points: 积分按退款比例调整。
clause_proof: 收据或发票均可。
clause_refund_timing: 财务付款后，银行可能需要几个工作日才能入账。
clause_account_security: 所有未经授权的访问报告，以及变更账户控制权的请求，均由我们的同事人工审核。
clause_missing_data: 我们只能查到您来信邮箱名下的订单和账单。

account_on_plan: 您目前使用的是 {what}。
account_no_plan: 您目前有{what}。
account_unnamed_plan: 一项订阅
account_one_seat: "{plan}，1 个席位"
account_seats: "{plan}，{seats} 个席位"
account_monthly: "{plan}，按月计费"
account_yearly: "{plan}，按年计费"
account_period_ends: 当前计费周期于 {date}结束。
account_period_ended: 最近一个已出账的周期已于 {date}结束。
account_renews: 您的订阅将于 {date}续订。
account_ending: 您的订阅将于 {date}终止。
account_ended: 您的订阅已于 {date}终止。
account_trial: 您的试用期至 {date}。
account_next_invoice: 下一张账单预计为 {amount}。
account_invoice: 账单 {number}（{date}）
account_latest_invoice: 您最近的账单 {number}（{date}）
account_amount: "{invoice}金额为 {amount}。"
account_cancelled: "{invoice}已取消。"
account_for: 内容为 {what}。
account_for_period: 内容为 {what}，周期为 {start}至 {end}。
account_paid: 该账单已付清。
account_unpaid: 该账单尚未支付。
account_part_paid: 已支付 {paid}，尚有 {owed} 未付。
account_refunded: 其中 {amount} 已退款。
account_link: 账单副本：{url}
account_up: "{invoice}金额为 {amount}，高于 {date}的 {earlier}{because}。"
account_down: "{invoice}金额为 {amount}，低于 {date}的 {earlier}{because}。"
account_same: "{invoice}金额为 {amount}，与 {date}的 {number} 相同。"
account_because: ，原因是{changes}
account_changes: 两张账单之间，{changes}。
account_no_change: 我们的记录显示两张账单之间没有变化。
account_earlier_change: 金额最近一次变动发生在更早的时候。
account_plan_changed: 套餐由“{old}”变更为“{new}”
account_seats_changed: 席位数由 {old} 变为 {new}
account_now_monthly: 计费方式由按年改为按月
account_now_yearly: 计费方式由按月改为按年
account_only_invoice: 我们的记录中只有您的一张账单。
account_list: "您的账单如下：\n\n{lines}"
account_list_latest: "您共有 {all} 张账单，最近的 {count} 张如下：\n\n{lines}"
account_list_recent: "您最近的 {count} 张账单如下：\n\n{lines}"
account_line: "- {number}（{date}）：{state}"
account_line_for: "{state}（{what}）"
account_line_paid: "{amount}，已付"
account_line_unpaid: "{amount}，未付"
account_line_part_paid: "{amount}，其中 {owed} 未付"
account_line_cancelled: 账单已作废
account_line_refunded: "{state}，已退款 {amount}"
account_total_paid: 以上账单您共支付了 {amount}。
account_nothing_unpaid: 我们的记录显示您没有未付款项。
account_total_unpaid: 未付金额合计 {amount}（{numbers}）。
account_list_unpaid: "未付金额合计 {amount}：\n\n{lines}"
account_last_payment: 您最近一笔付款为 {amount}，对应 {date}的账单 {number}。
