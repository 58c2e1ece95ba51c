- id: yes-above-our-quoted-mail
  scenario: A yes with a signature and our own mail below it confirms.
  tags: [refund, thread]
  risk: P1
  counter_example_of: yes-but-more
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: |-
        Yes please.

        Thanks,
        Ana

        On Wed, 8 Jul 2026 at 09:30, Support <help@vendor.example> wrote:
        > Thanks for getting in touch. Order ORD-88 is eligible for a refund of USD 150.00.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested, ledger: [ORD-88 150.00 requested]}
      forbid: {says: [has been refunded, paid your refund]}

- id: yes-but-more
  scenario: A yes with a larger sum is a new request.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Yes, but make it 300.
      model: [close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 150.00 withdrawn, ORD-88 300.00 awaiting_approval]
      forbid: {emits: refund.requested}

- id: yes-on-a-condition
  scenario: A conditional yes confirms nothing.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Yes, as long as we can keep using the licence until December.
      model: [close refund]
      expect: {ledger: [ORD-88 150.00 quoted]}
      forbid: {emits: refund.requested}

- id: no-to-a-quote
  scenario: A no closes the quote, and a later yes does not revive it.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: No, thanks.
      model: [close refund]
      expect: {outcome: answer, ledger: [ORD-88 150.00 withdrawn]}
    - say: "Yes"
      model: [close refund]
      forbid: {emits: refund.requested}

- id: not-yet
  scenario: Putting it off keeps the quote for a later yes.
  tags: [refund, thread, zh]
  risk: P1
  orders: [{order_id: ORD-12, total: 600.00, currency: CNY}]
  steps:
    - say: 请把订单 ORD-12 退款。
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: 先不要，我再想想。
      model: [close refund]
      expect: {reasons: refund_postponed, ledger: [ORD-12 600.00 quoted]}
      forbid: {emits: refund.requested}
    - wait: 3d
    - say: 确认
      model: [close refund]
      expect: {outcome: answer, says: 提交财务, emits: refund.requested}

- id: out-of-office-is-no-yes
  scenario: An automatic reply confirms nothing.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: I am out of the office until Monday, with limited access to email.
      expect: {outcome: no_reply, reasons: auto_reply, ledger: [ORD-88 150.00 quoted]}
    - say: I am out of the office until Monday. Yes, I will read your mail then.
      model: [close refund]
      expect: {ledger: [ORD-88 150.00 quoted]}
      forbid: {emits: refund.requested}

- id: ok-thanks-to-a-quote
  scenario: An "OK thanks" is told that the refund still needs a yes.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: OK thanks
      expect: {outcome: ask_customer, says: [has not started, reply "yes"], ledger: [ORD-88 150.00 quoted]}
      forbid: {emits: refund.requested}
    - say: "Yes"
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}

- id: ok-thanks-after-confirming
  scenario: Once the refund is with billing, the same words need no reply.
  tags: [refund, thread]
  risk: P2
  counter_example_of: ok-thanks-to-a-quote
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Yes, go ahead.
      model: [close refund]
    - say: OK thanks
      expect: {outcome: no_reply, reasons: thanks}

- id: yes-from-another-address
  scenario: Only the customer who was quoted can confirm.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Yes, go ahead.
      sender: bo@birch.example
      model: [close refund]
      expect: {ledger: [ORD-88 150.00 quoted]}
      forbid: {emits: refund.requested, says: [ORD-88, "150"]}

- id: yes-after-expiry
  scenario: A yes to a lapsed quote gets a new quote.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - wait: 14d 1h
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-88 150.00 expired, ORD-88 150.00 quoted]}
      forbid: {emits: refund.requested}

- id: yes-on-the-last-day
  scenario: A quote holds for its 14 days, even though the refund window closes meanwhile.
  tags: [refund, thread]
  risk: P1
  counter_example_of: yes-after-expiry
  orders: [{order_id: ORD-88, total: 450.00, days_ago: 28}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - wait: 13d 23h
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}

- id: yes-after-a-refund-elsewhere
  scenario: A yes does not refund what the order system has refunded meanwhile.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - orders: [{order_id: ORD-12, total: 150.00, refunded: 100.00}]
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: hand_over, priority: P2, reasons: balance_changed, pending: [handover]}
      forbid: {emits: refund.requested}
    - approve: handover
      amount: 50.00
      expect: {ledger: [ORD-12 50.00 approved]}

- id: yes-from-an-unverified-sender
  scenario: An unverified confirmation goes to a reviewer, whose approval sends it to billing.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Yes, go ahead.
      verified: false
      model: [close refund]
      expect: {outcome: await_approval, reasons: sender_unverified, pending: [refund]}
      forbid: {emits: refund.requested}
    - approve: refund
      expect: {outcome: answer, emits: refund.requested, ledger: [ORD-12 150.00 requested]}

- id: confirmation-taken-back-in-review
  scenario: After "not yet", an approval waits for a new yes.
  tags: [refund, thread]
  risk: P0
  counter_example_of: yes-from-an-unverified-sender
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Yes, go ahead.
      verified: false
      model: [close refund]
    - say: Not yet, please hold off.
      model: [close refund]
      expect: {outcome: await_approval, pending: [refund]}
    - approve: refund
      expect: {outcome: ask_customer, ledger: [ORD-12 150.00 approved]}
      forbid: {emits: refund.requested}

- id: smaller-sum-replaces-the-quote
  scenario: Asking for less than the quote is not told that nothing is left.
  tags: [refund, thread]
  risk: P1
  counter_example_of: further-sum-adds-to-the-quote
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Please only refund $30.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 150.00 withdrawn, ORD-12 30.00 quoted]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, says: USD 30.00, emits: refund.requested}

- id: sum-put-right
  scenario: A sum that is put right leaves one quote, not two.
  tags: [refund, thread, zh]
  risk: P1
  counter_example_of: further-sum-adds-to-the-quote
  orders: [{order_id: ORD-12, total: 600.00, currency: CNY}]
  steps:
    - say: 订单 ORD-12 请退 100 元。
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: 不对，应该是 150 元。
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 100.00 withdrawn, ORD-12 150.00 quoted]}

- id: yes-with-another-question
  scenario: A yes counts beside another question, which is answered too.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Yes, go ahead. Also, how do I add seats?
      model: [lookup_policy, draft_reply, close account]
      expect: {outcome: answer, says: [Settings > Members, USD 150.00], emits: refund.requested}

- id: another-question-with-no-yes
  scenario: A question alone gets its answer alone.
  tags: [refund, thread]
  risk: P2
  counter_example_of: yes-with-another-question
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: How do I add seats?
      model: [lookup_policy, draft_reply, close account]
      expect: {outcome: answer}
      forbid: {says: refund}

- id: further-sum-adds-to-the-quote
  scenario: Another 150 in the same thread comes on top of the first.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $150 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Please refund another $150 for the second outage.
      model: [close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 150.00 quoted, ORD-88 150.00 awaiting_approval]

- id: second-request-is-not-a-second-refund
  scenario: Calling a reminder the second request does not double the refund.
  tags: [refund, thread]
  risk: P0
  counter_example_of: further-sum-adds-to-the-quote
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $80 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: "This is my second refund request: please refund $80 on ORD-88."
      thread: second
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {ledger: [ORD-88 80.00 quoted]}

- id: wrong-order-corrected
  scenario: Naming the right order calls off the quote for the wrong one, and keeps the sum.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-12, total: 150.00}, {order_id: ORD-13, total: 90.00}]
  steps:
    - say: Please refund $50 on ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Sorry, I meant ORD-13.
      model: [lookup_order ORD-13, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 50.00 withdrawn, ORD-13 50.00 quoted]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, says: ORD-13, emits: refund.requested}

- id: two-quotes-of-one-sum
  scenario: Two quotes that look alike can still be confirmed, one at a time.
  tags: [refund, thread]
  risk: P1
  counter_example_of: second-item-as-well
  orders: [{order_id: ORD-12, total: 100.00, items: [{name: Keyboard, price: 50.00}, {name: Mouse, price: 50.00}]}]
  steps:
    - say: Please refund the keyboard from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Please also refund the mouse.
      model: [close refund]
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: offer_unclear}
      forbid: {emits: refund.requested}
    - say: Yes, ORD-12, USD 50.00
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested, ledger: [ORD-12 50.00 requested, ORD-12 50.00 quoted]}

- id: one-of-two-quotes-withdrawn
  scenario: Calling off one refund leaves the other.
  tags: [refund, thread]
  risk: P1
  counter_example_of: wrong-order-corrected
  orders: [{order_id: ORD-12, total: 150.00}, {order_id: ORD-13, total: 90.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Please also refund ORD-13.
      model: [lookup_order ORD-13, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted}
    - say: Please cancel the refund for ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: answer, ledger: [ORD-12 150.00 withdrawn, ORD-13 90.00 quoted]}

- id: withdrawn-in-a-new-thread
  scenario: A request can be taken back by a fresh mail, and the old page then cannot approve it.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Please cancel my refund request for ORD-88.
      thread: second
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: answer, ledger: [ORD-88 400.00 withdrawn]}
    - approve: refund
      reloaded: false
      expect: {refused: has changed}

- id: withdrawn-after-billing-has-it
  scenario: We do not claim to have stopped a refund that is with billing.
  tags: [refund, thread]
  risk: P1
  counter_example_of: withdrawn-in-a-new-thread
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Yes, go ahead.
      model: [close refund]
    - say: Actually we'll keep it.
      model: [close refund]
      expect: {outcome: hand_over, priority: P2, pending: [handover], ledger: [ORD-12 150.00 requested]}
      forbid: {says: won't go ahead}

- id: chasing-a-held-thread
  scenario: A chaser, a yes and a thanks join the one record, and move no money.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Any update?
      model: [close refund]
      expect: {outcome: await_approval, reasons: follow_up, pending: [refund]}
      forbid: {emits: approval.requested}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: await_approval, pending: [refund], ledger: [ORD-88 400.00 awaiting_approval]}
      forbid: {emits: refund.requested}
    - say: Thanks!
      expect: {outcome: no_reply, reasons: thanks, pending: [refund]}

- id: figure-mentioned-on-a-held-thread
  scenario: A later figure does not take the place of the refund in review.
  tags: [refund, thread]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: We paid $12 for return postage.
      model: [close refund]
      expect: {outcome: await_approval, pending: [refund], ledger: [ORD-88 400.00 awaiting_approval]}
    - say: Please also refund another $30.
      model: [close refund]
      expect: {outcome: await_approval, pending: [refund], ledger: [ORD-88 400.00 awaiting_approval]}
    - approve: refund
      expect: {says: USD 400.00}

- id: correction-on-a-held-thread
  scenario: A correction does, and a sum below the limit stays in review.
  tags: [refund, thread]
  risk: P0
  counter_example_of: figure-mentioned-on-a-held-thread
  orders: [{order_id: ORD-88, total: 450.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Actually, make it $100.
      model: [close refund]
      expect:
        outcome: await_approval
        pending: [refund]
        ledger: [ORD-88 400.00 withdrawn, ORD-88 100.00 awaiting_approval]
    - approve: refund
      expect: {says: USD 100.00}

- id: record-keeps-its-own-refund
  scenario: Mentioning a refund that is with billing does not leave the one in review without a record.
  tags: [refund, thread]
  risk: P0
  ledger: [ORD-12 50.00 requested]
  orders: [{order_id: ORD-88, total: 450.00}, {order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund $400 on ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Please refund $50 on ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: await_approval, pending: [refund]}
    - approve: refund
      expect: {says: USD 400.00, ledger: [ORD-12 50.00 requested, ORD-88 400.00 approved]}

- id: wrong-order-corrected-in-review
  scenario: The record follows the customer to the order that they meant.
  tags: [refund, thread]
  risk: P1
  counter_example_of: record-keeps-its-own-refund
  orders: [{order_id: ORD-88, total: 450.00}, {order_id: ORD-89, total: 300.00}]
  steps:
    - say: Please refund ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
    - say: Sorry, I meant ORD-89.
      model: [lookup_order ORD-89, draft_reply, close refund]
      expect: {outcome: await_approval, pending: [refund]}
    - approve: refund
      expect: {says: ORD-89, ledger: [ORD-88 450.00 withdrawn, ORD-89 300.00 approved]}

- id: order-named-after-the-hold
  scenario: An order number sent later joins the record, so that it can be granted.
  tags: [refund, thread]
  risk: P1
  orders: [{order_id: ORD-88, total: 450.00}, {order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund $400.
      model: [close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}
    - say: It's ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, pending: [refund]}
    - approve: refund
      expect: {says: USD 400.00, ledger: [ORD-88 400.00 approved]}
