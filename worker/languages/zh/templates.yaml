# 所有回复都由这些模板、条款和记录组成。修改后请运行 `policy check`。
greeting: 您好，
sign_off: |
  祝好，
  客户支持团队
anything_else: 如果以上内容没有解决您的问题，请直接回复，我们会继续为您跟进。

# 人工处理期间发送，请勿在此作出任何承诺。
holding_refund: 感谢您的来信。这项申请需要由我们的同事审核，我们已经转交。目前尚未有结论，一有结果我们会在此回复您。
holding_security: 感谢您的来信。此事涉及账户安全，我们已加急转交同事处理，他们会在此回复您。请不要向我们发送密码、验证码或完整卡号。
holding_handover: 感谢您的来信。为了给您准确的答复，我们已将您的问题转交同事处理，他们会在此回复您。
holding_follow_up: 感谢您的留言。我们已将它补充到您的请求中，同事仍在处理，他们会在此回复您。

# 询问缺少的信息。
empty_ticket: 我们收到了您的来信，但没有看到具体的问题。请问您需要什么帮助？如与订单有关，请附上订单号。
order_needed: 感谢您的来信。为方便查询，能否提供一下订单号？
order_not_found: 我们在您的邮箱名下没有找到这个订单。能否请您核对订单号后再发给我们？
which_order: 感谢您的来信。请问您指的是哪个订单？您最近的订单有：{order_ids}。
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
too_late: 很抱歉，订单 {order_id} 已超过退款期限，无法办理退款。
nothing_left: 我们核对了订单 {order_id}，您提到的部分已包含在之前的退款或退款申请中，没有可再退的金额。
not_paid: 我们没有查到订单 {order_id} 已完成付款的记录，因此无法办理退款。

# 退款进度。
status_offered: 订单 {order_id} 的 {amount} 退款正在等待您确认，尚未发起。
status_awaiting_approval: 订单 {order_id} 的退款申请仍在由我们的同事审核。
status_requested: 我们已于 {date} 将订单 {order_id} 的 {amount} 退款申请提交财务，目前尚未收到付款通知。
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
