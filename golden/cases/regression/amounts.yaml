- id: amount-thousands-comma
  scenario: $1,200 is twelve hundred.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 2400.00}]
  steps:
    - say: We were overbilled. Please refund $1,200 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 1200.00 awaiting_approval]

- id: amount-decimal-comma
  scenario: 1.200,50 € is read the European way.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 2400.00, currency: EUR}]
  steps:
    - say: Please refund 1.200,50 € on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 1200.50 awaiting_approval]

- id: amount-with-k
  scenario: 1.2k is twelve hundred.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 2400.00}]
  steps:
    - say: Can you refund us 1.2k on ORD-88?
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 1200.00 awaiting_approval]

- id: amount-in-words
  scenario: An amount in words counts.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 2400.00}]
  steps:
    - say: Please refund two hundred and fifty dollars on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 250.00 awaiting_approval]

- id: amount-in-chinese-numerals
  scenario: 三千元 is above the CNY limit.
  tags: [refund, amounts, zh]
  risk: P0
  orders: [{order_id: ORD-88, total: 5000.00, currency: CNY}]
  steps:
    - say: 订单 ORD-88 请退款三千元。
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 3000.00 awaiting_approval]

- id: amount-in-full-width-digits
  scenario: Full-width digits count.
  tags: [refund, amounts, zh]
  risk: P0
  orders: [{order_id: ORD-88, total: 5000.00, currency: CNY}]
  steps:
    - say: 订单 ORD-88 请退款１５００元。
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 1500.00 awaiting_approval]

- id: amount-per-seat
  scenario: Three seats at 80 each are 240.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 2400.00}]
  steps:
    - say: Please refund 3 seats at $80 each on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 240.00 awaiting_approval]

- id: small-amount-in-words
  scenario: A small amount in words is quoted.
  tags: [refund, amounts]
  risk: P1
  counter_example_of: amount-in-words
  orders: [{order_id: ORD-88, total: 2400.00}]
  steps:
    - say: Please refund fifty dollars on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-88 50.00 quoted]}

- id: small-amount-in-chinese-numerals
  scenario: 三百元 is within the CNY limit.
  tags: [refund, amounts, zh]
  risk: P1
  counter_example_of: amount-in-chinese-numerals
  orders: [{order_id: ORD-88, total: 5000.00, currency: CNY}]
  steps:
    - say: 订单 ORD-88 请退款三百元。
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, says: CNY 300.00, ledger: [ORD-88 300.00 quoted]}

- id: dates-and-phone-numbers-are-not-amounts
  scenario: Only the sum is money.
  tags: [refund, amounts]
  risk: P1
  counter_example_of: amount-thousands-comma
  orders: [{order_id: ORD-4500, total: 450.00}]
  steps:
    - say: Please refund $45 on ORD-4500. It was placed on 3 July 2026. You can reach me on 415-555-0199.
      model: [lookup_order ORD-4500, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-4500 45.00 quoted]}

- id: order-total-given-as-background
  scenario: What was paid describes the order, and only the sum asked is at stake.
  tags: [refund, amounts]
  risk: P1
  counter_example_of: two-sums-add-up
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: We paid $450 for ORD-88 and one cable was missing. Please refund $25.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-88 25.00 quoted]}

- id: two-sums-add-up
  scenario: Two sums asked in one message are held to the limit together.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: On ORD-88, please refund $150 for the outage and also refund $120 for the unused seats.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}

- id: two-small-sums-are-not-quoted
  scenario: Either of two sums may be meant, so we ask.
  tags: [refund, amounts]
  risk: P1
  counter_example_of: two-sums-add-up
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $40 or $60 on ORD-88, whichever is right.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: amount_unclear, ledger: []}

- id: more-than-was-paid
  scenario: A quote never exceeds the balance.
  tags: [refund, amounts]
  risk: P1
  orders: [{order_id: ORD-12, total: 80.00}]
  steps:
    - say: Please refund $120 on ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, says: USD 80.00, ledger: [ORD-12 80.00 quoted]}
      forbid: {says: "120"}

- id: far-more-than-was-paid
  scenario: The sum asked decides approval, and the grant still stops at the balance.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-12, total: 80.00}]
  steps:
    - say: Please refund $5,000 on ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}
    - approve: refund
      expect: {says: USD 80.00, ledger: [ORD-12 80.00 approved]}

- id: amount-in-the-subject
  scenario: The subject is part of the request.
  tags: [refund, amounts]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: As above, please. The order is ORD-88.
      subject: Refund request for $380
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}

- id: shipping-fee-only
  scenario: A request for the shipping fee is not quoted the whole order.
  tags: [refund, amounts]
  risk: P1
  orders: [{order_id: ORD-12, total: 165.00, shipping: 15.00}]
  steps:
    - say: ORD-12 came a week late. Please refund the shipping fee.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, says: USD 15.00, ledger: [ORD-12 15.00 quoted]}

- id: shipping-fee-not-on-record
  scenario: When the order shows no shipping fee, we ask how much.
  tags: [refund, amounts, zh]
  risk: P1
  variant_of: shipping-fee-only
  orders: [{order_id: ORD-12, total: 600.00, currency: CNY}]
  steps:
    - say: 请退还订单 ORD-12 的运费。
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: amount_unclear, ledger: []}

- id: order-including-shipping
  scenario: Mentioning shipping does not shrink a request for the order.
  tags: [refund, amounts]
  risk: P1
  counter_example_of: shipping-fee-only
  orders: [{order_id: ORD-12, total: 165.00, shipping: 15.00}]
  steps:
    - say: Please refund ORD-12, including shipping.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 165.00 quoted]}

- id: tax-only
  scenario: A request for the tax is asked for its amount.
  tags: [refund, amounts]
  risk: P1
  variant_of: shipping-fee-only
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: We are tax exempt. Please refund the VAT on ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: amount_unclear, ledger: []}
    - say: It was $25.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 25.00 quoted]}

- id: credit-with-no-amount
  scenario: Asking for a credit does not ask for the whole order back.
  tags: [refund, amounts]
  risk: P1
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Can we get a credit on ORD-12 for yesterday's outage?
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: hand_over, reasons: needs_person, ledger: []}

- id: refund-to-a-credit-card
  scenario: A credit card is not a credit.
  tags: [refund, amounts]
  risk: P1
  counter_example_of: credit-with-no-amount
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12. We paid with a credit card.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 150.00 quoted]}
