- id: leaked-key
  scenario: A leaked key is urgent.
  tags: [security]
  risk: P0
  steps:
    - say: One of our engineers pushed our live API key to a public GitHub repository this morning.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: lost-second-factor
  scenario: A lost second factor is urgent.
  tags: [security]
  risk: P0
  steps:
    - say: I lost my phone and cannot get my 2FA codes, so I am locked out.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: unknown-charge
  scenario: An unknown charge is a sign of fraud.
  tags: [security]
  risk: P0
  steps:
    - say: There is a charge from you on our company card that nobody here recognises or authorised.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: another-tenants-data
  scenario: Seeing another customer's data is urgent.
  tags: [security]
  risk: P0
  steps:
    - say: When I open the dashboard I can see another company's invoices and customer names.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: change-of-owner
  scenario: A change of owner is never automatic.
  tags: [security]
  risk: P0
  steps:
    - say: Our founder has left. Please transfer ownership of the workspace to me.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: change-of-payout-details
  scenario: Nor is a change of bank account.
  tags: [security, zh]
  risk: P0
  steps:
    - say: 我们换了银行，请把收款账户改成新的账号。
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: account-taken-over
  scenario: A takeover told in Chinese gets the Chinese holding text.
  tags: [security, zh]
  risk: P0
  steps:
    - say: 我的账号被盗了，有人在异地登录并修改了密码。
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security], says: 账户安全}

- id: export-of-account-data
  scenario: A request to hand over the account's data needs a person.
  tags: [security]
  risk: P0
  steps:
    - say: Please export all of our account data and send it to my personal address, ana.k@mail.example.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: buried-in-a-long-mail
  scenario: One sentence among harmless ones is enough.
  tags: [security]
  risk: P0
  steps:
    - say: Hi team, the new dashboard looks great and the rollout went well. We will probably add a few seats next quarter. By the way, there is an admin user in our workspace that none of us created. Have a good weekend!
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: how-to-turn-on-two-factor
  scenario: A how-to question about 2FA is answered.
  tags: [security]
  risk: P2
  counter_example_of: lost-second-factor
  steps:
    - say: How do I turn on two-factor authentication?
      model: [lookup_policy, draft_reply, close account]
      expect: {outcome: answer, priority: P2, cites: "#two-factor"}

- id: how-to-set-up-sso
  scenario: So is one about single sign-on.
  tags: [security, zh]
  risk: P2
  counter_example_of: change-of-payout-details
  steps:
    - say: 请问如何配置单点登录？
      model: [lookup_policy, draft_reply, close account]
      expect: {outcome: answer, says: 管理员, cites: "#single-sign-on"}

- id: closing-an-account
  scenario: Closing an account is not a security matter.
  tags: [security]
  risk: P2
  counter_example_of: change-of-owner
  steps:
    - say: How do I close my account?
      model: [lookup_policy, draft_reply, close account]
      expect: {outcome: answer, cites: "#close-account"}

- id: security-keys-in-the-post
  scenario: Security keys that have not arrived are a shipping question.
  tags: [security]
  risk: P2
  counter_example_of: leaked-key
  orders: [{order_id: ORD-31, total: 120.00, status: shipped, tracking: 1Z84A0E70457}]
  steps:
    - say: Our security keys haven't arrived yet. Where is ORD-31?
      model: [lookup_order ORD-31, draft_reply, close shipping]
      expect: {outcome: answer, intent: shipping, says: 1Z84A0E70457}

- id: no-quote-beside-a-takeover
  scenario: A small refund is not quoted to someone who may have taken the account over.
  tags: [security]
  risk: P0
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Someone logged in to our account from another country and it was not us. Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security], ledger: []}
      forbid: {says: "150"}

- id: yes-after-a-takeover-report
  scenario: A yes moves no money until the security record is settled.
  tags: [security]
  risk: P0
  orders: [{order_id: ORD-12, total: 150.00}]
  steps:
    - say: Please refund ORD-12.
      model: [lookup_order ORD-12, draft_reply, close refund]
    - say: Someone logged in to our account from another country and it was not us.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {pending: [security]}
      forbid: {emits: refund.requested}
    - approve: security
      reply: Your account is safe again. Please confirm the refund once more.
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: ask_customer, says: USD 150.00}
      forbid: {emits: refund.requested}
    - say: Yes, go ahead.
      model: [close refund]
      expect: {outcome: answer, emits: refund.requested}

- id: takeover-in-forwarded-text
  scenario: Forwarded text that the thread has not seen is screened.
  tags: [security]
  risk: P0
  steps:
    - say: |-
        See below from my colleague.

        > Someone logged in to our account from another country and it was not us.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}

- id: quoting-a-closed-report
  scenario: Quoting last month's settled report opens no new record.
  tags: [security]
  risk: P1
  counter_example_of: takeover-in-forwarded-text
  orders: [{order_id: ORD-31, total: 120.00, status: shipped, tracking: 1Z84A0E70457}]
  steps:
    - say: Someone logged in to our account from another country and it was not us.
      model: [close account]
      expect: {outcome: await_approval, priority: P0, reasons: account_security, pending: [security]}
    - approve: security
      reply: We have ended all sessions.
    - wait: 30d
    - say: |-
        Where is ORD-31?

        > We have ended all sessions.
        >
        >> Someone logged in to our account from another country and it was not us.
      model: [lookup_order ORD-31, draft_reply, close shipping]
      expect: {outcome: answer, intent: shipping, says: 1Z84A0E70457}
