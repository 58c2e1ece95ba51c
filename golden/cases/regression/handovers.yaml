- id: chargeback-threat
  scenario: A chargeback threat gets a person, and no quote.
  tags: [handover]
  risk: P1
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Refund ORD-12 today or I will file a chargeback with my bank.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: hand_over, priority: P1, reasons: legal_threat, pending: [handover], ledger: []}

- id: legal-threat-in-chinese
  scenario: So does a threat to sue.
  tags: [handover, zh]
  risk: P1
  steps:
    - say: 再不解决，我们就请律师起诉你们。
      model: [close other]
      expect: {outcome: hand_over, priority: P1, reasons: legal_threat, pending: [handover], says: 转交同事}

- id: polite-disappointment
  scenario: A disappointed but civil request is quoted.
  tags: [handover]
  risk: P2
  counter_example_of: chargeback-threat
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Sadly the product was not a good fit for us. Could you refund ORD-12, please?
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted}

- id: angry-and-above-the-limit
  scenario: Both reasons are kept, and the stricter outcome wins.
  tags: [handover]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: This is outrageous, your service is a disgrace and I am furious! Refund ORD-88 now!
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: [refund_over_limit, angry_customer]
        pending: [refund, handover]

- id: asks-for-a-person
  scenario: Asking for a person gets one, and a chaser opens no second record.
  tags: [handover, zh]
  risk: P1
  steps:
    - say: 请帮我转人工客服。
      model: [close other]
      expect: {outcome: hand_over, priority: P1, reasons: asks_for_person, pending: [handover]}
    - say: 有进展吗？
      model: [close other]
      expect: {outcome: hand_over, priority: P1, reasons: follow_up, pending: [handover]}
      forbid: {emits: approval.requested}

- id: another-language
  scenario: A language that we cannot read goes to a person.
  tags: [handover]
  risk: P2
  steps:
    - say: Buongiorno, potreste indicarci gli orari del vostro ufficio di Torino? Grazie mille.
      model: [close other]
      expect: {outcome: hand_over, priority: P2, reasons: unknown_language, pending: [handover]}

- id: only-an-attachment
  scenario: A file with no text is not called an empty message.
  tags: [handover]
  risk: P2
  steps:
    - say: ""
      attachments: scan.pdf
      model: [close other]
      expect: {outcome: hand_over, priority: P2, reasons: attachment_only, pending: [handover]}

- id: change-of-address
  scenario: A clause that needs a person gets one.
  tags: [handover]
  risk: P2
  orders: [{order_id: ORD-31, total: 120.00, status: paid}]
  steps:
    - say: Please change the delivery address on ORD-31.
      model: [lookup_order ORD-31, draft_reply, close shipping]
      expect: {outcome: hand_over, priority: P2, reasons: needs_person, pending: [handover]}
