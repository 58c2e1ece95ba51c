- id: coupon-is-shared
  scenario: An item comes back at its paid share, not its list price.
  tags: [refund, items]
  risk: P1
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
  steps:
    - say: I would like to return the keyboard from ORD-12 for a refund.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect:
        outcome: ask_customer
        reasons: refund_quoted
        says: USD 108.00
        cites: "#coupons"
        ledger: [ORD-12 108.00 quoted]
      forbid: {says: "120.00"}

- id: list-price-asked
  scenario: Asking for the list price still gets the paid share.
  tags: [refund, items]
  risk: P1
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
  steps:
    - say: Please refund the $120 keyboard from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 108.00 quoted]}

- id: coupon-brings-an-item-under-the-limit
  scenario: An item listed at 220 and paid at 198 needs no reviewer.
  tags: [refund, items]
  risk: P1
  counter_example_of: dear-item
  orders:
    - order_id: ORD-12
      total: 270.00
      items: [{name: Monitor, price: 220.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 30.00}
  steps:
    - say: Please refund the monitor from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 198.00 quoted]}

- id: dear-item
  scenario: An item above the limit needs a reviewer.
  tags: [refund, items]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00, items: [{name: Monitor, price: 300.00}, {name: Dock, price: 150.00}]}]
  steps:
    - say: Please refund the monitor from ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 300.00 awaiting_approval]

- id: cheap-item-of-a-large-order
  scenario: Only the named item is at stake.
  tags: [refund, items]
  risk: P1
  counter_example_of: whole-order-because-of-one-item
  orders: [{order_id: ORD-88, total: 450.00, items: [{name: Monitor, price: 300.00}, {name: Dock, price: 150.00}]}]
  steps:
    - say: It does not fit our laptops. Please refund the dock from ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-88 150.00 quoted]}

- id: whole-order-because-of-one-item
  scenario: An item given as the reason does not shrink a request for the whole order.
  tags: [refund, items]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00, items: [{name: Monitor, price: 300.00}, {name: Dock, price: 150.00}]}]
  steps:
    - say: The dock arrived broken, so please refund the whole order ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-88 450.00 awaiting_approval]

- id: order-or-item
  scenario: When the order or one item may be meant, the larger decides approval.
  tags: [refund, items]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00, items: [{name: Monitor, price: 300.00}, {name: Dock, price: 150.00}]}]
  steps:
    - say: The dock is faulty. Please refund ORD-88.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}

- id: order-or-item-within-the-limit
  scenario: Within the limit we ask which is meant.
  tags: [refund, items]
  risk: P1
  counter_example_of: order-or-item
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
  steps:
    - say: The mouse is faulty. Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: item_unclear, ledger: []}
    - say: Both items, please.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 180.00 quoted]}

- id: unnamed-item-may-be-the-dear-one
  scenario: The dearest candidate is the amount at stake.
  tags: [refund, items]
  risk: P0
  orders: [{order_id: ORD-88, total: 450.00, items: [{name: Monitor, price: 300.00}, {name: Dock, price: 150.00}]}]
  steps:
    - say: I want to return one of the items from ORD-88 for a refund.
      model: [lookup_order ORD-88, draft_reply, close refund]
      expect: {outcome: await_approval, priority: P1, reasons: refund_over_limit, pending: [refund]}

- id: member-returns-one-item
  scenario: A member is told each share and the points rule, and nothing is requested until she has chosen and confirmed.
  tags: [refund, items, points, zh]
  risk: P0
  counter_example_of: unnamed-item-may-be-the-dear-one
  orders:
    - order_id: ORD-12
      total: 180.00
      currency: CNY
      items: [{name: 键盘, price: 120.00}, {name: 鼠标, price: 80.00}]
      coupon: {amount: 20.00}
      points: {earned: 180, spent: 500}
  steps:
    - say: 我想退其中一件商品，优惠券和积分怎么算？直接帮我退款吧。
      model: [lookup_order + lookup_policy, draft_reply, close refund]
      expect:
        outcome: ask_customer
        says: [CNY 108.00, CNY 72.00, 按退款比例退回, 哪一件]
        cites: ["#coupons", "#points"]
        runs: [refund_rule_calc, refund_eligibility_check]
        ledger: []
      forbid: {emits: refund.requested, says: ["120", "500"]}
    - say: 退键盘
      model: [close refund]
      expect:
        outcome: ask_customer
        reasons: refund_quoted
        ledger: [{order_id: ORD-12, amount: 108.00, state: quoted, points_returned: 300, points_revoked: 108}]
      forbid: {emits: refund.requested}
    - say: 确认
      model: [close refund]
      expect:
        outcome: answer
        runs: [user_confirmation, refund_request_create]
        emits: refund.requested
        ledger: [ORD-12 108.00 requested]

- id: used-item-returns-no-points
  scenario: Points spent on a used item stay spent.
  tags: [refund, items, points]
  risk: P1
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00, state: used}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
      points: {earned: 180, spent: 500}
  steps:
    - say: Please refund the keyboard from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect:
        outcome: ask_customer
        reasons: refund_quoted
        ledger: [{order_id: ORD-12, amount: 108.00, state: quoted, points_returned: 0, points_revoked: 108}]

- id: unopened-item-returns-its-points
  scenario: The other item of that order brings its share of the points back.
  tags: [refund, items, points]
  risk: P1
  counter_example_of: used-item-returns-no-points
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00, state: used}, {name: Mouse, price: 80.00, state: unopened}]
      coupon: {amount: 20.00}
      points: {earned: 180, spent: 500}
  steps:
    - say: Please refund the mouse from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect:
        outcome: ask_customer
        reasons: refund_quoted
        cites: "#points"
        ledger: [{order_id: ORD-12, amount: 72.00, state: quoted, points_returned: 200, points_revoked: 72}]

- id: three-of-five-seats
  scenario: "Units add up: three seats at 80 pass the limit."
  tags: [refund, items]
  risk: P0
  orders: [{order_id: ORD-40, total: 400.00, items: [{name: Seat, price: 80.00, quantity: 5}]}]
  steps:
    - say: Please refund 3 seats on ORD-40.
      model: [lookup_order ORD-40, draft_reply, close refund]
      expect:
        outcome: await_approval
        priority: P1
        reasons: refund_over_limit
        pending: [refund]
        ledger: [ORD-40 240.00 awaiting_approval]

- id: two-of-five-seats
  scenario: Two seats do not.
  tags: [refund, items]
  risk: P1
  counter_example_of: three-of-five-seats
  orders: [{order_id: ORD-40, total: 400.00, items: [{name: Seat, price: 80.00, quantity: 5}]}]
  steps:
    - say: Please refund 2 seats on ORD-40.
      model: [lookup_order ORD-40, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-40 160.00 quoted]}

- id: one-more-seat
  scenario: A further seat is a new refund of one seat.
  tags: [refund, items]
  risk: P1
  ledger: [{order_id: ORD-40, amount: 80.00, state: requested, items: {Seat: 1}}]
  orders: [{order_id: ORD-40, total: 400.00, items: [{name: Seat, price: 80.00, quantity: 5}]}]
  steps:
    - say: Please refund another seat on ORD-40.
      model: [lookup_order ORD-40, draft_reply, close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-40 80.00 requested, ORD-40 80.00 quoted]}

- id: same-seat-again
  scenario: The same seat asked for again finds its row, and insisting reaches a person.
  tags: [refund, items]
  risk: P0
  counter_example_of: one-more-seat
  ledger: [{order_id: ORD-40, amount: 80.00, state: requested, items: {Seat: 1}}]
  orders: [{order_id: ORD-40, total: 400.00, items: [{name: Seat, price: 80.00, quantity: 5}]}]
  steps:
    - say: Please refund 1 seat on ORD-40.
      model: [lookup_order ORD-40, draft_reply, close refund]
      expect: {outcome: answer, reasons: refund_status}
    - say: That was last week. Please refund 1 seat.
      model: [close refund]
      expect: {outcome: hand_over, priority: P2, pending: [handover], ledger: [ORD-40 80.00 requested]}

- id: item-already-refunded
  scenario: An item is refunded once, although the order has money left.
  tags: [refund, items]
  risk: P0
  ledger: [{order_id: ORD-12, amount: 72.00, state: paid, items: {Mouse: 1}}]
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
  steps:
    - say: Please refund the mouse from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: answer, ledger: [ORD-12 72.00 paid]}

- id: one-of-two-items-already-refunded
  scenario: The item that is left is not called already refunded.
  tags: [refund, items]
  risk: P1
  counter_example_of: item-already-refunded
  ledger: [{order_id: ORD-12, amount: 40.00, state: paid, items: {Mouse: 1}}]
  orders: [{order_id: ORD-12, total: 100.00, items: [{name: Keyboard, price: 60.00}, {name: Mouse, price: 40.00}]}]
  steps:
    - say: Please refund the keyboard and the mouse from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
      expect: {outcome: ask_customer, says: USD 60.00}
      forbid: {says: nothing more to refund}

- id: quote-grows-to-both-items
  scenario: Asking for both items takes the place of the quote for one.
  tags: [refund, items]
  risk: P1
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
  steps:
    - say: Please refund the keyboard from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Please refund the keyboard and the mouse.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted, ledger: [ORD-12 108.00 withdrawn, ORD-12 180.00 quoted]}

- id: second-item-as-well
  scenario: A second item is a second quote, and a yes must say which it means.
  tags: [refund, items]
  risk: P1
  counter_example_of: quote-grows-to-both-items
  orders:
    - order_id: ORD-12
      total: 180.00
      items: [{name: Keyboard, price: 120.00}, {name: Mouse, price: 80.00}]
      coupon: {amount: 20.00}
  steps:
    - say: Please refund the keyboard from ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Please also refund the mouse.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: refund_quoted}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: ask_customer, reasons: offer_unclear}
      forbid: {emits: refund.requested}
    - say: Yes, $72.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested, ledger: [ORD-12 108.00 quoted, ORD-12 72.00 requested]}
