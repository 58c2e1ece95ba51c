# Every reply is built from these templates, the articles and the records. A policy folder can reword any of them in
# its own templates/en.yaml, and `policy check` tests the edits.
greeting: Hello,
greeting_name: Hello {first_name},
sign_off: |
  Kind regards,
  Customer Support
anything_else: If that doesn't cover it, just reply and we'll take another look.

# Sent while a person has the ticket. Promise nothing here.
holding_refund: >
  Thanks for writing to us. A member of our team needs to review this request, so we have passed it on.
  Nothing has been decided yet, and we will write to you here as soon as it has.
holding_security: >
  Thanks for writing to us. Because this concerns the security of your account, we have passed it to a member of
  our team as urgent, and they will reply here. Please don't send us passwords, codes or full card numbers.
holding_outage: >
  Thanks for telling us, and we are sorry for the disruption. We have passed your report to our team as urgent,
  and they will reply here.
holding_bug: >
  Thanks for reporting this, and we are sorry for the trouble. We have passed it to our team to look into, and
  they will reply here.
holding_not_helped: >
  We are sorry that did not help. A member of our team now has your message, and will reply here.
holding_thanks: >
  Thanks for letting us know. A member of our team will read your message, and reply here if anything is still
  open.
holding_also: A member of our team will also read your message, and reply here if more is needed.
feature_noted: >
  Thanks for the suggestion. We have added it to the list that our product team reads, though we can't promise
  whether or when it will be built. If you need something in the meantime, just reply.
holding_handover: >
  Thanks for writing to us. We want to get this right, so we have passed your message to a member of our team,
  who will reply here.
holding_follow_up: >
  Thanks for your message. We have added it to your open request, which is still with a member of our team.
  They will reply here.
holding_rest: We have passed the rest of your message to a member of our team, who will reply here.
holding_subscription: A member of our team will see to your subscription, and reply here.
holding_closed: Our team is away at the moment, and is back on {date} at {time}.

# Answers from the help centre.
article_intro: 'Our help article "{title}" covers this:'
article_more: This is only a part. More follows in the full article.
article_link: "Full article: {url}"
article_source: 'More in our help article "{title}".'
which_topic: |
  Thanks for writing. So that we send you the right answer, which of these is your question about?

  {options}
topic_option: "- {title}"
tell_us_more: Thanks for writing. Could you tell us a little more about what you are trying to do, and what happens?

# Asking for what is missing.
empty_ticket: >
  Thanks for writing. We couldn't find a question in your message. Could you tell us what you need help with? If it is about an order,
  please include the order number.
order_needed: Thanks for getting in touch. Could you send us the order number, so that we can look into this?
order_not_found: >
  We couldn't find that order under your email address. Could you check the number and send it again?
which_order: >
  Thanks for getting in touch. Which order is this about? Your most recent ones are {order_ids}.
which_invoice: |
  Thanks for getting in touch. Which invoice is this about?

  {options}

  Please reply with its number.
which_amount: >
  Thanks for getting in touch about order {order_id}. How much would you like refunded? Please give one amount
  in the order's currency; {balance} of what you paid has not been refunded.
which_item: |
  Thanks for getting in touch about order {order_id}. This is what you paid for each item:

  {options}

  Which would you like to return, and how many? We will then send you the exact amount to confirm.
item_option: "- {item}: {share}"
which_offer: |
  More than one refund is waiting for your confirmation:

  {options}

  Please confirm one at a time, by replying "yes" with its order number and amount.
offer_option: "- {amount} on order {order_id}"
proof_needed: >
  Before we can go further with order {order_id}, we need proof of purchase. Could you reply with your receipt
  or invoice?

# Refunds.
quote: Thanks for getting in touch. Order {order_id} is eligible for a refund of {amount}.
quote_capped: >
  Thanks for getting in touch. That is more than is left to refund on order {order_id}; the most we can offer
  is {amount}.
quote_items: >
  Thanks for getting in touch. For {items} on order {order_id}, the refund comes to {amount}, which is what you
  paid for that part of the order.
quote_points: >
  With this refund, {points_returned} of the points you spent would come back, and {points_revoked} of the points
  you earned would be taken off.
confirm_request: >
  If you would like to go ahead, reply "yes" by {expires}. Nothing is refunded until you confirm.
grant: Thanks for your patience. We have reviewed your request and approved a refund of {amount} on order {order_id}.
grant_partial: >
  Thanks for your patience. We have reviewed your request. We can't offer the full amount, but we have approved
  a refund of {amount} on order {order_id}.
refund_rejected: >
  Thanks for your patience. We have reviewed your request, and we're sorry to say that we can't offer this refund.
  If there is something we should know, reply here and we will look again.
request_rejected: >
  Thanks for your patience. We have reviewed your request, and we're sorry to say that we can't act on it as it
  stands. If you can tell us more, reply here and we will look again.
refund_requested: >
  Thanks for confirming. We have asked our billing team to refund {amount} on order {order_id}. Your reference is
  {refund_id}.
refund_withdrawn: Understood, we won't go ahead with the refund. If you change your mind, just let us know.
refund_postponed: No problem, we'll wait to hear from you. If you want the refund, reply "yes" by {expires}.
procedure_words: "{words}"
procedure_confirm: >
  If you would like to go ahead, reply "yes" by {expires}. Nothing changes until you confirm.
procedure_agreed: Thank you for confirming. We will write again as soon as it is done.
procedure_done: We have done what you asked.
procedure_withdrawn: Understood, we won't go ahead. If you change your mind, just let us know.
confirm_link: "You can also confirm on this page:"
rating_question: Did this help?
rating_yes: Yes, it helped
rating_no: No, I need a person
rating_comment: Anything to add? (optional)
rating_thanks: Thank you for letting us know.
page_open: Please confirm
page_button: Yes, go ahead
page_confirmed: Thank you. We have your confirmation, and will write to you.
page_with_person: Thank you. A member of our team will look at this, and write to you.
page_used: This link has already been used. There is nothing more to do.
page_expired: This link has expired. Reply to our message if you would still like to go ahead.
page_replaced: This offer has been replaced or withdrawn. Please see our latest message.
page_unknown: This link is not valid. Please reply to our message instead.
too_late: We're sorry, but order {order_id} is outside our refund window, so we can't offer a refund on it.
nothing_left: >
  We have checked order {order_id}. What you are asking about is already covered by an earlier refund or refund
  request, so there is nothing more to refund.
not_paid: Our records show no completed payment for order {order_id}, so we can't offer a refund on it.

# Where a refund is.
status_offered: The refund of {amount} on order {order_id} has not started, because it is waiting for your confirmation.
status_awaiting_approval: Your refund request for order {order_id} is still being reviewed by a member of our team.
status_requested: >
  We asked our billing team on {date} to refund {amount} on order {order_id}. They have not yet reported it as paid.
status_failed: >
  Your refund of {amount} on order {order_id} did not go through, and we are sorry. We still owe it to you.
holding_unpaid: A member of our team will see to it and reply here.
status_paid: Our billing team paid your refund of {amount} on order {order_id} on {date}.
status_closed: >
  The earlier refund request on order {order_id} was closed without a refund, and no other is in progress.
status_on_order: Our records show {amount} refunded on order {order_id}.

# Where an order is.
order_pending: Our records show order {order_id} as pending, and it has not shipped.
order_paid: Order {order_id} is paid and has not shipped yet.
order_plan: Order {order_id} is paid. It is for the {plan} plan, so there is nothing to ship.
order_shipped: Order {order_id} has shipped.
order_delivered: Our records show order {order_id} as delivered.
order_cancelled: Order {order_id} was cancelled, so it will not ship.
order_tracking: The tracking number is {tracking}.
order_expected: The estimated delivery date is {date}.
order_delivered_on: The delivery date was {date}.
order_partly_shipped: "Order {order_id} is shipping in parts. Shipped: {sent}. Still to ship: {unsent}."

# Invoices and subscriptions.
invoice_paid: Our records show {order_id} as paid.
invoice_pending: Our records show {order_id} as not yet paid.
invoice_cancelled: Our records show {order_id} as cancelled.
invoice_window: A payment of this kind can be refunded for {days} days after it is made.
not_refundable: We're sorry, but under our refund policy there is nothing to refund on {order_id}.
refused_first_monthly: It is the first payment of a monthly plan, and we do not refund those.
refused_first_yearly: It is the first payment of a yearly plan, and we do not refund those.
refused_renewal_monthly: It is a monthly renewal, and we do not refund those.
refused_renewal_yearly: It is a yearly renewal, and we do not refund those.
refused_all_used: Only the unused part of a period can be refunded, and none of this one is left.
refused_after_a_day: A refund of this kind must be asked for within 24 hours.
refused_reply: If you think that we have got this wrong, just reply, and a member of our team will look at it.
quote_double_charge: >
  Thanks for getting in touch, and we're sorry: our records show that you paid twice. The extra payment, {order_id},
  is eligible for a refund of {amount}.
sum_yearly: "That is the unused part: {paid} for the year, {days_used} of {days} days used."
sum_monthly: "That is the unused part: {paid} for the month, {days_used} of {days} days used."
sum_other: "That is the unused part: {paid} for the period, {days_used} of {days} days used."
sum_earlier: An earlier refund of {earlier} is taken off.
offer_invoice: "This concerns your invoice of {date}."
offer_invoice_plan: "This concerns your invoice of {date} for the {plan} plan."
offer_ends: This ends your subscription.
offer_ends_seats: This ends your subscription of {seats} seats.

# The clauses that the rules cite, for a policy that does not have its own.
clause_limits: When the refunds on an order add up to more than {approval_limit}, a member of our team reviews the request first.
clause_window: You can ask for a refund within {window_days} days of the payment, or of delivery for anything that we ship.
clause_coupons: A discount is spread over an order's items, so an item's refund is the share that you paid for it.
clause_points: Points are adjusted in proportion to the refund.
clause_proof: A receipt or an invoice is enough.
clause_refund_timing: Once our billing team has sent a refund, your bank can take several business days to show it.
clause_account_security: A member of our team reviews every report of unauthorised access, and every request to change who controls an account.
clause_missing_data: We can only see the orders and invoices under the email address that you write from.

# Account answers. Those with no full stop are put inside the others.
account_on_plan: You are on {what}.
account_no_plan: You have {what}.
account_unnamed_plan: a subscription
account_one_seat: "{plan} with 1 seat"
account_seats: "{plan} with {seats} seats"
account_monthly: "{plan}, billed monthly"
account_yearly: "{plan}, billed yearly"
account_period_ends: Your period ends on {date}.
account_period_ended: The last period that we invoiced ended on {date}.
account_renews: Your subscription renews on {date}.
account_ending: Your subscription is set to end on {date}.
account_ended: Your subscription ended on {date}.
account_trial: Your trial runs until {date}.
account_next_invoice: We expect the next invoice to be {amount}.
account_invoice: Invoice {number} of {date}
account_latest_invoice: Your latest invoice, {number} of {date},
account_amount: "{invoice} is {amount}."
account_cancelled: "{invoice} was cancelled."
account_for: It is for {what}.
account_for_period: It is for {what}, from {start} to {end}.
account_paid: That invoice is paid.
account_unpaid: That invoice is unpaid.
account_part_paid: You have paid {paid} of it, and {owed} is unpaid.
account_refunded: We have refunded {amount} of that.
account_link: "You can get a copy here: {url}"
account_up: "{invoice} is {amount}, up from {earlier} on {date}{because}."
account_down: "{invoice} is {amount}, down from {earlier} on {date}{because}."
account_same: "{invoice} is {amount}, the same as {number} of {date}."
account_because: ", because {changes}"
account_changes: Between the two, {changes}.
account_no_change: Our records show no change between the two.
account_earlier_change: The amount last changed before that.
account_plan_changed: the plan changed from {old} to {new}
account_seats_changed: seats went from {old} to {new}
account_now_monthly: billing changed from yearly to monthly
account_now_yearly: billing changed from monthly to yearly
account_only_invoice: Our records show one invoice for you.
account_list: "These are your invoices:\n\n{lines}"
account_list_latest: "These are the latest {count} of your {all} invoices:\n\n{lines}"
account_list_recent: "These are your latest {count} invoices:\n\n{lines}"
account_line: "- {number}, {date}: {state}"
account_line_for: "{state} ({what})"
account_line_paid: "{amount}, paid"
account_line_unpaid: "{amount}, unpaid"
account_line_part_paid: "{amount}, with {owed} unpaid"
account_line_cancelled: was cancelled
account_line_refunded: "{state}, {amount} refunded"
account_total_paid: In all, you have paid {amount} on these.
account_nothing_unpaid: Our records show nothing left to pay.
account_total_unpaid: In all, {amount} is unpaid, on {numbers}.
account_list_unpaid: "In all, {amount} is unpaid:\n\n{lines}"
account_last_payment: Your last payment was {amount}, for invoice {number} of {date}.
