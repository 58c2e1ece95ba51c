- id: unused-part-of-a-year
  scenario: All of a subscription's unused time is offered by the day.
  tags: [refund, subscription]
  risk: P0
  counter_example_of: some-seats-are-not-the-whole
  orders:
    - &year
      order_id: INV-1
      status: paid
      total: 180.00
      days_ago: 20
      plan: Team
      subscription: {payment: renewal, interval: yearly, period_start: 2026-06-18T00:00:00Z, period_end: 2027-06-18T00:00:00Z, seats: 20}
  steps:
    - say: Please refund the unused time.
      model: &reads [lookup_order INV-1, close refund]
      expect: {outcome: ask_customer, ledger: [INV-1 170.13 quoted]}

- id: some-seats-are-not-the-whole
  scenario: A request for two of twenty seats goes to a person.
  tags: [refund, subscription]
  risk: P0
  orders: [*year]
  steps:
    - say: Two colleagues have left. Can we get a prorated refund?
      model: *reads
      expect: {outcome: hand_over, reasons: needs_person, ledger: []}

- id: only-refundable-invoice-is-not-the-one-meant
  scenario: With two subscriptions and no invoice named, the customer is asked which.
  tags: [refund, subscription]
  risk: P0
  orders:
    - *year
    - &month
      order_id: INV-2
      status: paid
      total: 9.00
      days_ago: 21
      plan: Solo
      subscription: {payment: renewal, interval: monthly, period_start: 2026-06-17T00:00:00Z, period_end: 2026-07-17T00:00:00Z}
  steps:
    - say: Please refund the renewal.
      model: [lookup_order, close refund]
      expect: {outcome: ask_customer, reasons: order_unclear, says: USD 9.00, ledger: []}

- id: equal-invoices-are-no-double-charge
  scenario: Nobody has claimed a double charge, so the other invoice is not offered.
  tags: [refund, subscription]
  risk: P0
  orders: [*year, {<<: *year, order_id: INV-3}]
  steps:
    - say: We have shut one office. Please refund INV-1.
      model: *reads
      expect: {outcome: hand_over, ledger: []}

- id: year-that-was-changed-later
  scenario: After a change, the unused part may already be credit.
  tags: [refund, subscription]
  risk: P0
  orders:
    - *year
    - order_id: INV-4
      status: paid
      total: 0
      subscription: {payment: change, interval: monthly, period_start: 2026-07-03T00:00:00Z, period_end: 2026-08-03T00:00:00Z}
  steps:
    - say: Please refund the unused part of INV-1.
      model: *reads
      expect: {outcome: hand_over, reasons: needs_person, ledger: []}

- id: disputed-refusal
  scenario: A refusal that the customer's words may dispute is a person's to give.
  tags: [refund, subscription]
  risk: P1
  orders: [*month]
  steps:
    - say: I had already left in May and you billed me anyway. Please refund INV-2.
      model: [lookup_order INV-2, close refund]
      expect: {outcome: hand_over, reasons: disputes_refusal, ledger: []}

- id: bare-request-is-refused-with-its-reason
  scenario: A bare request is refused at once, and a reply to that reaches a person.
  tags: [refund, subscription]
  risk: P1
  counter_example_of: disputed-refusal
  orders: [*month]
  steps:
    - say: Please refund INV-2.
      model: [lookup_order INV-2, close refund]
      expect: {outcome: answer, reasons: refund_not_eligible, says: 7 days}
    - say: But nobody warned us.
      model: [close refund]
      expect: {outcome: hand_over, reasons: disputes_refusal}
