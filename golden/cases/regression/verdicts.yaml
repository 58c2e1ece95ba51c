- id: asked-400-granted-150
  scenario: One request for 150 follows the confirmation, and nothing brings up 400 or 250 again.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - approve: refund
      amount: 150.00
      expect: {outcome: ask_customer, says: USD 150.00, cites: approval:APR-1}
      forbid: {emits: refund.requested, says: ["400", "250"]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}
      forbid: {says: ["400", "250"]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, ledger: [ORD-88 150.00 requested]}
      forbid: {emits: refund.requested}

- id: insisting-after-a-partial-grant
  scenario: Insisting on the full sum reaches a person, even once the grant is with billing.
  tags: [verdict, refund]
  risk: P1
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - approve: refund
      amount: 150.00
    - say: Yes, go ahead.
      model: [close refund]
    - say: Please refund the $400 that I asked for on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: hand_over
        priority: P1
        reasons: disputes_verdict
        pending: [handover]
        ledger: [ORD-88 150.00 requested]

- id: partial-grant-cannot-be-raised-to-the-limit
  scenario: A customer who was granted 50 cannot have 200 by asking for it instead.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - approve: refund
      amount: 50.00
    - say: Make it $200 instead.
      model: [close refund]
      expect: {outcome: await_approval, pending: [refund]}
      forbid: {emits: refund.requested, says: "200.00"}

- id: partial-grant-can-be-lowered
  scenario: Asking for less than was granted needs no second verdict.
  tags: [verdict, refund]
  risk: P1
  counter_example_of: partial-grant-cannot-be-raised-to-the-limit
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - approve: refund
      amount: 150.00
    - say: Make it $100 instead.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-88 150.00 withdrawn, ORD-88 100.00 quoted]}

- id: half-is-not-approved-as-the-whole
  scenario: When only part was asked, the reviewer must give the amount.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund half of ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}
    - approve: refund
      expect: {refused: named no amount}
    - approve: refund
      amount: 225.00
      expect: {says: USD 225.00}
      forbid: {says: can't offer the full amount}

- id: grant-above-the-balance
  scenario: A grant cannot exceed what is left of the order, which a plain approval grants.
  tags: [verdict, refund]
  risk: P0
  counter_example_of: half-is-not-approved-as-the-whole
  orders: [{order_id: ORD-88, total: 450.00, refunded: 100.00}]
  steps:
    - say: Please refund ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}
    - approve: refund
      amount: 350.01
      expect: {pending: [refund], refused: only USD 350.00}
    - approve: refund
      expect: {ledger: [ORD-88 350.00 approved]}

- id: rejected-then-asked-for-less
  scenario: A rejection is not undone by asking for a sum below the limit.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - reject: refund
      expect: {outcome: answer, says: can't offer, ledger: [ORD-88 400.00 rejected]}
    - say: Then please refund $100 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, reasons: refund_rejected_before, pending: [refund]}

- id: ok-to-a-rejection
  scenario: Accepting a rejection does not send the request back for review.
  tags: [verdict, refund]
  risk: P1
  counter_example_of: rejected-then-asked-for-less
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - reject: refund
    - say: OK
      model: [close refund]
      expect: {pending: [], ledger: [ORD-88 400.00 rejected]}

- id: expired-grant
  scenario: A yes after the grant has lapsed goes back to a reviewer.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - approve: refund
    - wait: 15d
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: await_approval, pending: [refund]}
      forbid: {emits: refund.requested}

- id: keeping-it-cannot-be-approved-unseen
  scenario: A verdict from a page that predates the withdrawal is refused.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Actually we'll keep it.
      model: [close refund]
      expect: {ledger: [ORD-88 400.00 withdrawn]}
    - approve: refund
      reloaded: false
      expect: {refused: customer wrote again}
    - reject: refund
      expect: {outcome: answer, says: won't go ahead}

- id: order-changed-under-the-reviewer
  scenario: A changed order refuses the old page, and the new one grants what is left.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - orders: [{order_id: ORD-88, total: 450.00, refunded: 100.00}]
    - approve: refund
      reloaded: false
      expect: {refused: has changed}
    - approve: refund
      expect: {says: USD 350.00}

- id: unchanged-import-keeps-the-page-valid
  scenario: Importing the same order again refuses nothing.
  tags: [verdict, refund]
  risk: P1
  counter_example_of: order-changed-under-the-reviewer
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - orders: [{order_id: ORD-88, total: 450.00}]
    - approve: refund
      reloaded: false
      expect: {outcome: ask_customer, says: USD 450.00}

- id: two-records-on-one-ticket
  version: 2
  scenario: The ticket stays held, and the grant untold, until both records are settled.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Someone logged in to our account from another country and it was not us. Please also refund ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P0
        reasons: [account_security, refund_over_limit]
        pending: [security, refund]
    - approve: refund
      expect: {outcome: no_reply, pending: [security]}
      forbid: {says: "450"}
    - approve: security
      reply: We have ended all sessions.
      expect: {outcome: ask_customer, says: [ended all sessions, USD 450.00]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}

- id: one-large-request-in-two-threads
  scenario: Two approvals of the same request pay once.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Please refund $400 on ORD-88.
      thread: second
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, pending: [refund], ledger: [ORD-88 400.00 awaiting_approval]}
    - approve: refund
    - approve: refund
      thread: second
      expect: {ledger: [ORD-88 400.00 approved]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}
    - say: Yes, go ahead.
      thread: second
      model: [close refund]
      expect: {ledger: [ORD-88 400.00 requested]}
      forbid: {emits: refund.requested}

- id: handover-grant-rewrites-the-quote
  scenario: A grant on a handover takes the place of the thread's quote, and is not paid beside it.
  tags: [verdict, refund]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: I would like to speak to a real person, please.
      model: [close refund]
      expect: {outcome: hand_over, priority: P1, pending: [handover]}
    - approve: handover
      amount: 180.00
      order_id: ORD-88
      expect: {ledger: [ORD-88 180.00 approved]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested, ledger: [ORD-88 180.00 requested]}

- id: handover-reply-leaves-the-quote
  scenario: An answer with no grant leaves the quote to be confirmed.
  tags: [verdict, refund]
  risk: P1
  counter_example_of: handover-grant-rewrites-the-quote
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: I would like to speak to a real person, please.
      model: [close refund]
    - approve: handover
      reply: Sam here. The quote stands, so just reply yes.
      expect: {reply_origin: reviewer, ledger: [ORD-88 150.00 quoted]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: ask_customer, says: USD 150.00}
      forbid: {emits: refund.requested}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}

- id: security-needs-the-reviewers-own-words
  scenario: No template says that an account was changed.
  tags: [verdict, security]
  risk: P0
  steps:
    - say: Please change the login email on our account to ops@acme-new.example.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}
    - approve: security
      expect: {refused: your own reply}
    - approve: security
      reply: We rang you to check, and have changed it.
      expect: {outcome: answer, reply_origin: reviewer}
