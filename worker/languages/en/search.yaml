stop_words:
  # Say nothing about the subject of a question.
  words: >-
    a an the and or but if so of to in on at by for from with about as into up out is are was were be been am do
    does did doing have has had having can could will would should may might must i me my we us our you your it its
    they them their this that these those there here what which who when where how why please pls hi hello hey
    thanks thank just also still any some all not don't can't i'm im i'd i've ive we're we'd we've it's what's
    you're i'll we'll want wanted like need needs know tell let wondering wonder curious question quick possible
    able way get getting got go help kindly exactly usually normally actually really currently someone explain
    look looking try trying tried thing something anything somewhere much many than then too very ask asking ok
    okay now yet ever he she him her his regards assistance guidance anyone anybody advise doesn't isn't won't
    didn't there's that's

same:
  # Everyday support words that mean the same. The first of each group stands for the rest.
  groups:
    - refund, money back, money-back, reimburse, reimbursement, refundable, return, send back, send it back, send something back, send them back
    - ship, deliver, delivery, shipment, dispatch, postage
    - carrier, courier
    - approval, approve, sign-off
    - open, unbox, unsealed
    - deadline, time limit
    - point, loyalty, reward
    - collect, pick up, pickup
    - express, expedite, overnight, next-day, next day
    - international, abroad, overseas, canada, mexico, brazil, australia, india, japan, china, singapore, germany, france, spain, italy
    - damage, cracked, smashed, dented, shattered
    - cost, price, pricing, fee, how much
    - coupon, voucher, promo code, discount code
    - invoice, receipt
    - annual, yearly, annually
    - monthly, month to month, month by month
    - prorated, pro rata, pro-rated
    - plan, tier
    - seat, licence, license
    - member, colleague, teammate, coworker, co-worker, employee
    - admin, administrator
    - transfer, wire transfer
    - tax, vat
    - trial, evaluation
    - login, log in, logged in, logging in, log on, logon, sign in, sign-in, signed in, signing in, log into, sign into
    - logout, log out, logged out, sign out, signed out
    - 2fa, two-factor, two factor, mfa, multi-factor, two-step, second factor
    - sso, single sign-on, single sign on
    - enable, turn on, turning on, switch on, activate
    - disable, turn off, turning off, switch off, deactivate
    - configure, set up, setting up, setup
    - change, modify, amend, alter
    - delete, erase, wipe
    - restore, recover, undelete
    - email, e-mail
    - image, picture, photo
    - site, website
    - csv, spreadsheet
    - webhook, callback
    - timezone, time zone
    - color, colour
    - organization, organisation
    - customize, customise

furniture:
  # Opens a paragraph that belongs to the site, not to the article.
  patterns:
    - '(?:was|is) this (?:article|page|answer|guide) (?:helpful|useful)'
    - 'did this (?:article |page )?(?:answer your question|help)'
    - '\d+ out of \d+ found this helpful'
    - '(?:©|copyright (?:©|\(c\)|\d{4})).{0,120}$'
  matches: ["Was this article helpful? Yes / No", "© 2026 Acme Ltd"]
  misses: [This article explains exports, Copyright claims go to our legal team]

other_articles:
  # A heading over links to other pages.
  patterns: ['(?:related|similar|recently viewed) (?:articles|pages|links|topics|resources|guides)|see also|table of contents|on this page']
  matches: [Related articles, See also]
  misses: [Related records]

request:
  # Asks us to do something, which no explanation does.
  patterns:
    - '\b(?:(?:can|could|would|will) (?:you|somebody|someone)(?: on your \w+)?(?: please| kindly)?|please|kindly) (?!please|kindly|help|advise|assist|tell|explain|let|confirm|guide|show|point|clarify|provide|suggest|give|see|note|share|walk|ship|deliver|how|what|where)\w+'
  matches: ["Can you rename our team?", Please merge these two projects, "Could someone on your end reprint the label?"]
  misses: ["Can you tell me where the export is?", Please advise, "Could you please explain seats?"]

asks_trouble:
  patterns:
    - '\b(?:error|fail\w*|crash\w*|stuck|stopped|bug|broken|declined|rejected|wrong|incorrect)\b'
    - '(?:n.t|\bnot|\bnever) (?:work|load|arriv|receiv|go[t ]|show|sync|open|being)'
  matches: [SSO fails since this morning, The link doesn't work]
  misses: ["How does SSO work?"]

tells_trouble:
  # An article with none of this describes how things go when all is well.
  patterns:
    - '<asks_trouble>|\b(?:troubleshoot\w*|problems?|issues?|fix\w*|unable|can.?t|cannot|if you|vulnerab\w+|exception)\b'
  matches: [Troubleshooting, "If you see a blank page, reload."]
  misses: [An admin can add seats under Settings.]

asks_cost:
  patterns: ['\bhow much (?:is|are|does|do|would|will|for)\b|\bwhat(?:.s| is| are) the (?:price|cost)']
  matches: ["How much is an extra seat?"]
  misses: ["How much storage is included?"]

tells_cost:
  patterns: ['[$€£¥%]|\b(?:usd|eur|gbp|costs?|prices?|pricing|fees?|free)\b']
  matches: [A pack costs $75.]
  misses: [New seats are charged pro rata.]

asks_time:
  patterns: ['\bhow (?:long|soon|many (?:days|weeks|months))\b|\btime limit\b|\bwhen (?:do|does|will)\b.*\bexpire']
  matches: ["How long does it take?"]
  misses: ["How do I export?"]

tells_time:
  patterns: ['\b(?:second|minute|hour|day|week|month|year)s?\b|\b(?:immediately|at once|until|never|forever)\b']
  matches: [It takes 3 business days.]
  misses: [Go to Settings.]

problem_heading:
  patterns: ['^(?:problem|question|symptom|issue|cause|environment|abstract|summary|error|diagnosing)s?\b.{0,14}$']
  matches: [Problem description, Symptoms]
  misses: [Resolving the problem]

solution_heading:
  patterns: ['^(?:answer|solution|resolution|resolving|remediation|workaround|fix)(?:e?s)?\b.{0,16}$']
  matches: [Resolution, Resolving the problem]
  misses: [Fixed fees]

asks_how:
  patterns: ['\b(?:how|where) (?:to|(?:do|can|would|should) (?:i|we))\b|\bsteps\b|\bhow\?|\b(?:want|need|like|trying) to (?!know|understand|ask)']
  matches: ["How do I export?", "Where can we change it?", I want to add a seat]
  misses: ["How long does it take?", "How do you count visits?"]

steps_heading:
  patterns: ['(?:^|: )(?:how to|steps|instructions|procedure|set(?:ting)? ?up|get(?:ting)? started)\b']
  matches: [How to add a seat, Steps]
  misses: [Next steps, How billing works]

numbered_heading:
  # One step of several.
  patterns: ['(?:^|: )(?:step \d+\b|\d+[.)] )']
  matches: ["Step 2: Paste the code", 1. Create a link]
  misses: [2FA for admins, Steps]

trouble_heading:
  patterns: ['<asks_trouble>|\btroubleshoot|\b(?:common|known) (?:issues|problems)|\b(?:don.t|can.t|cannot) (?:see|find)']
  matches: [Common issues, The link doesn't work]
  misses: [Issue an invoice]

procedure:
  # Announces steps, in a text that has no headings to go by.
  patterns: ['(?:^|(?<=[^\d][.!?] )|(?<=[\na-z]))(?-i:To) \w[^.:\n]{3,90}:']
  matches: ["To change your address:", "It is free. To add a seat:"]
  misses: ["Set the plan to one of these:", "To be safe, export first."]

asks_whether:
  patterns: ['(?:^|\n)(?:can|could|is|are|does|do|will) (?!you (?:please|help|tell|explain))']
  matches: ["Can we pay quarterly?", "Is there an app?"]
  misses: ["How can we pay?", "Can you tell me where it is?"]
