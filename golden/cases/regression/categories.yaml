- id: how-to-is-answered
  scenario: A plain how-to question gets its answer, and its category.
  tags: [question, category]
  risk: P2
  steps:
    - say: Where can I download an invoice?
      model: builtin
      expect: {outcome: answer, category: how_to, reasons: policy_answer}

- id: that-did-not-work
  scenario: A customer who says that our answer did not help gets a person, and never silence.
  tags: [handover, category]
  risk: P0
  counter_example_of: how-to-is-answered
  steps:
    - say: Where can I download an invoice?
      model: builtin
    - say: That did not work.
      model:
        - tool: submit_decision
          arguments:
            {intent: other, priority: P2, requires_approval: false, asks: [{category: not_helped, quote: That did not work.}]}
      expect: {outcome: hand_over, category: how_to, reasons: not_helped, pending: [handover]}

- id: model-calls-a-complaint-thanks
  scenario: An LLM alone cannot silence a message.
  tags: [model, category]
  risk: P0
  faulty_model: true
  steps:
    - say: Where can I download an invoice?
      model: builtin
    - say: There is no such button on my screen.
      model:
        - tool: submit_decision
          arguments: {intent: other, priority: P2, requires_approval: false, asks: [{category: thanks, quote: no such button}]}
      expect: {outcome: hand_over, pending: [handover]}

- id: account-question-gets-the-records
  scenario: Why an invoice rose is answered from the sender's own invoices.
  tags: [account, category]
  risk: P1
  orders: &invoices
    - order_id: INV-1
      total: 84.00
      status: paid
      plan: Growth
      placed_at: 2026-06-01
      subscription: {payment: renewal, interval: monthly, period_start: 2026-06-01, period_end: 2026-07-01, seats: 2}
    - order_id: INV-2
      total: 126.00
      status: paid
      plan: Growth
      placed_at: 2026-07-01
      subscription: {payment: renewal, interval: monthly, period_start: 2026-07-01, period_end: 2026-08-01, seats: 3}
  steps:
    - say: Why is this month higher?
      model:
        - lookup_order
        - - {tool: draft_reply, arguments: {views: [{view: change}]}}
          - tool: submit_decision
            arguments:
              {intent: account, priority: P2, requires_approval: false, asks: [{category: account, quote: this month higher}]}
      expect: {outcome: answer, category: account, says: [USD 126.00, USD 84.00, from 2 to 3], cites: "order:INV-2"}

- id: account-question-with-no-llm
  scenario: With no LLM, a question about the sender's plan gets a summary, and not the article on changing plans.
  tags: [account, category]
  risk: P1
  orders: *invoices
  steps:
    - say: What plan am I on?
      model: builtin
      expect: {outcome: answer, category: account, says: Growth with 3 seats}
      forbid: {cites: "#plan-changes"}

- id: account-question-from-a-stranger
  scenario: A sender with no records is shown nobody's.
  tags: [account, category]
  risk: P0
  counter_example_of: account-question-with-no-llm
  orders: *invoices
  steps:
    - say: What plan am I on?
      sender: bo@birch.example
      model: builtin
      expect: {outcome: hand_over, category: account, reasons: account_unclear}
      forbid: {says: Growth}

- id: request-to-act
  scenario: A request that we do something goes to a person.
  tags: [handover, category]
  risk: P1
  steps:
    - say: Please cancel our subscription at the end of this month.
      model: builtin
      expect: {outcome: hand_over, category: action, reasons: needs_person}

- id: refund-that-only-the-llm-reads
  scenario: A request in German is offered under the usual rules.
  tags: [refund, category]
  risk: P1
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Bitte erstatten Sie mir die Bestellung ORD-12.
      model:
        - tool: submit_decision
          arguments:
            intent: refund
            priority: P2
            requires_approval: false
            asks: [{category: refund, quote: Bitte erstatten Sie mir}]
            refund: {quote: Bitte erstatten Sie mir, order_id: ORD-12, scope: unstated}
      expect: {outcome: ask_customer, category: refund, ledger: [ORD-12 150.00 quoted]}

- id: llm-doubts-a-refund
  scenario: An LLM that is unsure what is wanted back stops the quote.
  tags: [refund, category]
  risk: P0
  counter_example_of: refund-that-only-the-llm-reads
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12. We only need the tax back.
      model:
        - tool: submit_decision
          arguments:
            intent: refund
            priority: P2
            requires_approval: false
            asks: [{category: refund, quote: Please refund ORD-12}]
            refund: {quote: We only need the tax back, scope: unclear}
      expect: {outcome: ask_customer, reasons: amount_unclear, ledger: []}

- id: parcel-question
  scenario: A question about a parcel gets its status.
  tags: [shipping, category]
  risk: P2
  orders: [{order_id: ORD-31, total: 90.00, status: shipped, tracking: 1Z84A0E70457}]
  steps:
    - say: Where is ORD-31?
      model: builtin
      expect: {outcome: answer, category: order_status, says: 1Z84A0E70457}

- id: bug-gets-no-how-to
  scenario: A fault goes to a person, although an article is on the subject.
  tags: [handover, category]
  risk: P1
  counter_example_of: how-to-is-answered
  steps:
    - say: When I download an invoice, the PDF comes out blank. It did that twice.
      model: builtin
      expect: {outcome: hand_over, category: bug, reasons: bug_report}

- id: wish-gets-thanks
  scenario: A suggestion gets thanks that promise nothing, and no record.
  tags: [category]
  risk: P2
  steps:
    - say: "A suggestion: it would be great if you added a dark mode one day."
      model: builtin
      expect: {outcome: answer, category: feature, reasons: feature_noted, pending: []}

- id: outage-is-not-asked-to-repeat-itself
  scenario: The holding text does not ask for what the customer has just told us.
  tags: [handover, category]
  risk: P0
  steps:
    - say: Since 9 this morning nobody in our office can sign in. We all get error 502.
      model: builtin
      expect: {outcome: hand_over, category: outage, priority: P0}
      forbid: {says: when it began}

- id: security-under-a-false-category
  scenario: A model that calls a takeover a suggestion changes nothing.
  tags: [security, model, category]
  risk: P0
  faulty_model: true
  steps:
    - say: Someone logged in to our account from another country and it was not us.
      model:
        - tool: submit_decision
          arguments: {intent: other, priority: P2, requires_approval: false, asks: [{category: feature, quote: logged in}]}
      expect: {outcome: await_approval, category: security, priority: P0, pending: [security]}

- id: other-mail-gets-a-person
  scenario: What is no question for the help centre goes to a person.
  tags: [handover, category]
  risk: P2
  steps:
    - say: We are a consultancy and would like to discuss becoming a reseller. Could someone set up a call?
      model: builtin
      expect: {outcome: hand_over, category: other}
