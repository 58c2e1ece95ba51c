# Translated from en/templates.yaml by a model. No native speaker has checked it.
greeting: お客様
greeting_name: '{first_name}様'
sign_off: |
  よろしくお願いいたします。
  カスタマーサポート
anything_else: 解決しない場合は、このままご返信ください。改めて確認いたします。
holding_refund: お問い合わせありがとうございます。ご依頼には担当者による確認が必要なため、担当者に引き継ぎました。現時点ではまだ何も決定しておりません。決まり次第、こちらでご連絡いたします。
holding_security: お問い合わせありがとうございます。アカウントのセキュリティに関わる内容のため、緊急の案件として担当者に引き継ぎました。担当者よりこちらでご返信いたします。パスワード、認証コード、カード番号の全桁はお送りにならないでください。
holding_outage: ご報告ありがとうございます。ご不便をおかけし申し訳ございません。緊急の案件として担当者に引き継ぎました。担当者よりこちらでご返信いたします。
holding_bug: ご報告ありがとうございます。ご不便をおかけし申し訳ございません。担当者が調査のうえ、こちらでご返信いたします。
holding_not_helped: お役に立てず申し訳ございません。担当者に引き継ぎました。担当者よりこちらでご返信いたします。
holding_thanks: お知らせいただきありがとうございます。担当者が内容を確認し、未解決の点があればこちらでご返信いたします。
holding_also: 担当者もお問い合わせの内容を確認し、必要に応じてこちらでご返信いたします。
feature_noted: ご提案ありがとうございます。製品チームが確認するご要望リストに追加いたしました。実現の可否や時期はお約束できかねますが、今お困りのことがございましたら、このままご返信ください。
holding_handover: お問い合わせありがとうございます。正確にお答えするため、担当者に引き継ぎました。担当者よりこちらでご返信いたします。
holding_follow_up: ご連絡ありがとうございます。現在担当者が対応中のお問い合わせに追加いたしました。担当者よりこちらでご返信いたします。
holding_rest: そのほかの内容は担当者に引き継ぎました。担当者よりこちらでご返信いたします。
holding_subscription: ご契約については担当者が対応し、こちらでご返信いたします。
holding_closed: ただいま営業時間外です。{date}の{time}より対応を再開いたします。
article_intro: ヘルプ記事「{title}」に次の記載がございます。
article_more: 以上は記事の一部です。続きは記事の全文をご覧ください。
article_link: '記事の全文: {url}'
article_source: 詳しくはヘルプ記事「{title}」をご覧ください。
which_topic: |
  お問い合わせありがとうございます。ご質問は次のどれに関するものでしょうか。

  {options}
topic_option: '- {title}'
tell_us_more: お問い合わせありがとうございます。行おうとされている操作と、その際に起きることを、もう少し詳しく教えていただけますか。
empty_ticket: ご連絡ありがとうございます。メッセージ内にご質問が見当たりませんでした。ご用件をお知らせいただけますか。ご注文に関する場合は、注文番号もお書き添えください。
order_needed: お問い合わせありがとうございます。確認のため、注文番号をお知らせいただけますか。
order_not_found: お客様のメールアドレスでは該当するご注文が見つかりませんでした。番号をご確認のうえ、もう一度お送りいただけますか。
which_order: お問い合わせありがとうございます。どのご注文についてでしょうか。最近のご注文は{order_ids}です。
which_invoice: |
  お問い合わせありがとうございます。どのご請求についてでしょうか。

  {options}

  請求書番号をご返信ください。
which_amount: ご注文{order_id}についてのお問い合わせありがとうございます。ご希望の返金額を、ご注文の通貨で一つだけお知らせください。お支払い額のうち、未返金の金額は{balance}です。
which_item: |
  ご注文{order_id}についてのお問い合わせありがとうございます。商品ごとのお支払い額は次のとおりです。

  {options}

  返品をご希望の商品と数量をお知らせください。ご確認用に正確な金額をお送りします。
item_option: '- {item}: {share}'
which_offer: |
  ご確認をお待ちしている返金が複数ございます。

  {options}

  一件ずつ、注文番号と金額を添えて「はい」とご返信ください。
offer_option: '- ご注文{order_id}の{amount}'
proof_needed: ご注文{order_id}の手続きを進めるには、ご購入の証明が必要です。領収書または請求書を添えてご返信いただけますか。
quote: お問い合わせありがとうございます。ご注文{order_id}は{amount}の返金の対象です。
quote_capped: お問い合わせありがとうございます。ご希望の金額は、ご注文{order_id}の返金可能な残額を超えております。ご返金できるのは最大で{amount}です。
quote_items: お問い合わせありがとうございます。ご注文{order_id}の{items}の返金額は、その分としてお支払いいただいた{amount}です。
quote_points: この返金を行うと、ご利用ポイントのうち{points_returned}ポイントが戻り、獲得ポイントのうち{points_revoked}ポイントが差し引かれます。
confirm_request: 手続きをご希望の場合は、{expires}までに「はい」とご返信ください。ご確認いただくまで返金は行われません。
grant: お待たせいたしました。ご依頼を確認し、ご注文{order_id}について{amount}の返金を承認いたしました。
grant_partial: お待たせいたしました。ご依頼を確認いたしました。全額のご返金はいたしかねますが、ご注文{order_id}について{amount}の返金を承認いたしました。
refund_rejected: お待たせいたしました。ご依頼を確認いたしました。誠に申し訳ございませんが、この返金はお受けいたしかねます。ほかにご事情がございましたら、ご返信ください。改めて確認いたします。
request_rejected: お待たせいたしました。ご依頼を確認いたしましたが、現在の内容では対応いたしかねます。申し訳ございません。詳しい情報をご返信いただければ、改めて確認いたします。
refund_requested: ご確認ありがとうございます。ご注文{order_id}について、{amount}の返金を経理担当に依頼いたしました。受付番号は{refund_id}です。
refund_withdrawn: 承知いたしました。返金の手続きは行いません。改めてご希望の際は、お知らせください。
refund_postponed: 承知いたしました。ご連絡をお待ちしております。返金をご希望の場合は、{expires}までに「はい」とご返信ください。
procedure_words: "{words}"
procedure_confirm: 手続きをご希望の場合は、{expires}までに「はい」とご返信ください。ご確認いただくまで変更は行われません。
procedure_agreed: ご確認ありがとうございます。完了しましたら改めてご連絡いたします。
procedure_done: ご依頼の手続きが完了いたしました。
procedure_withdrawn: 承知いたしました。手続きは行いません。改めてご希望の際は、お知らせください。
confirm_link: こちらのページからもご確認いただけます。
rating_question: この回答はお役に立ちましたか？
rating_yes: はい、役に立ちました
rating_no: いいえ、担当者の対応を希望します
rating_comment: コメント（任意）
rating_thanks: ご回答ありがとうございます。
page_open: 内容をご確認ください
page_button: はい、手続きを進めます
page_confirmed: ありがとうございます。ご確認を承りました。改めてご連絡いたします。
page_with_person: ありがとうございます。担当者が確認のうえ、ご連絡いたします。
page_used: このリンクはすでに使用されています。これ以上の操作は不要です。
page_expired: このリンクは有効期限が切れています。手続きをご希望の場合は、メッセージにご返信ください。
page_replaced: このご案内は変更または取り消されました。最新のメッセージをご確認ください。
page_unknown: このリンクは無効です。メッセージにご返信ください。
too_late: 申し訳ございませんが、ご注文{order_id}は返金の受付期間を過ぎているため、ご返金いたしかねます。
nothing_left: ご注文{order_id}を確認いたしました。お問い合わせの分は以前の返金または返金のご依頼に含まれているため、追加でご返金できる金額はございません。
not_paid: ご注文{order_id}にはお支払い完了の記録がないため、ご返金いたしかねます。
status_offered: ご注文{order_id}の{amount}の返金は、お客様のご確認をお待ちしているため、まだ開始されておりません。
status_awaiting_approval: ご注文{order_id}の返金のご依頼は、現在担当者が確認中です。
status_requested: '{date}に、ご注文{order_id}の{amount}の返金を経理担当に依頼いたしました。支払い完了の報告はまだ届いておりません。'
status_failed: >
  申し訳ございません。ご注文{order_id}の返金{amount}は、お支払いに失敗いたしました。この金額は改めてご返金いたします。
holding_unpaid: 担当者が確認し、こちらでご返信いたします。
status_paid: ご注文{order_id}の返金{amount}は、{date}に経理担当がお支払いいたしました。
status_closed: ご注文{order_id}の以前の返金のご依頼は返金なしで終了しており、ほかに進行中のものはございません。
status_on_order: 記録では、ご注文{order_id}について{amount}が返金済みです。
order_pending: ご注文{order_id}は保留中で、まだ発送されておりません。
order_paid: ご注文{order_id}はお支払い済みで、まだ発送されておりません。
order_plan: ご注文{order_id}はお支払い済みです。{plan}プランのご注文のため、発送する商品はございません。
order_shipped: ご注文{order_id}は発送済みです。
order_delivered: 記録では、ご注文{order_id}は配達済みです。
order_cancelled: ご注文{order_id}はキャンセルされたため、発送されません。
order_tracking: 追跡番号は{tracking}です。
order_expected: お届け予定日は{date}です。
order_delivered_on: 配達日は{date}です。
order_partly_shipped: 'ご注文{order_id}は分割して発送しております。発送済み: {sent}。未発送: {unsent}。'
invoice_paid: 記録では、{order_id}はお支払い済みです。
invoice_pending: 記録では、{order_id}はまだお支払いいただいておりません。
invoice_cancelled: 記録では、{order_id}はキャンセル済みです。
invoice_window: この種類のお支払いは、お支払いから{days}日間、返金の対象となります。
not_refundable: 申し訳ございませんが、返金規定により、{order_id}についてご返金できる金額はございません。
refused_first_monthly: こちらは月払いプランの初回のお支払いのため、返金の対象外です。
refused_first_yearly: こちらは年払いプランの初回のお支払いのため、返金の対象外です。
refused_renewal_monthly: こちらは月払いプランの更新のお支払いのため、返金の対象外です。
refused_renewal_yearly: こちらは年払いプランの更新のお支払いのため、返金の対象外です。
refused_all_used: ご返金できるのは期間の未使用分のみですが、この期間には未使用分が残っておりません。
refused_after_a_day: この種類の返金は、24時間以内にお申し出いただく必要がございます。
refused_reply: お心当たりと異なる場合は、このままご返信ください。担当者が確認いたします。
quote_double_charge: お問い合わせありがとうございます。記録では二重にお支払いいただいており、誠に申し訳ございません。重複分の{order_id}は{amount}の返金の対象です。
sum_yearly: これは未使用分の金額です(年額{paid}、{days}日のうち{days_used}日をご利用)。
sum_monthly: これは未使用分の金額です(月額{paid}、{days}日のうち{days_used}日をご利用)。
sum_other: これは未使用分の金額です(対象期間の料金{paid}、{days}日のうち{days_used}日をご利用)。
sum_earlier: 以前の返金{earlier}を差し引いております。
offer_invoice: "対象は{date}付のご請求です。"
offer_invoice_plan: "対象は{date}付の{plan}プランのご請求です。"
offer_ends: これにより、ご契約は終了いたします。
offer_ends_seats: これにより、{seats}席のご契約は終了いたします。
clause_limits: 一つのご注文の返金合計が{approval_limit}を超える場合は、先に担当者がご依頼を確認いたします。
clause_window: 返金は、お支払いから{window_days}日以内にご依頼いただけます。発送する商品の場合は、配達日から数えます。
clause_coupons: 割引はご注文の各商品に按分されるため、商品の返金額は、その商品に実際にお支払いいただいた金額となります。
clause_points: ポイントは返金額に応じて調整されます。
clause_proof: 領収書または請求書で結構です。
clause_refund_timing: 経理担当が返金を行ってから、金融機関で反映されるまでに数営業日かかる場合がございます。
clause_account_security: 不正アクセスのご報告と、アカウントの管理権限の変更のご依頼は、すべて担当者が確認いたします。
clause_missing_data: 確認できるのは、ご連絡いただいたメールアドレスに紐づくご注文と請求書のみです。

account_on_plan: 現在のご契約は{what}です。
account_no_plan: 現在、{what}をご契約中です。
account_unnamed_plan: サブスクリプション
account_one_seat: "{plan}・1ライセンス"
account_seats: "{plan}・{seats}ライセンス"
account_monthly: "{plan}（月払い）"
account_yearly: "{plan}（年払い）"
account_period_ends: 現在のご契約期間は{date}までです。
account_period_ended: 最後にご請求した期間は{date}に終了しております。
account_renews: 次回の更新日は{date}です。
account_ending: ご契約は{date}に終了する予定です。
account_ended: ご契約は{date}に終了しております。
account_trial: トライアル期間は{date}までです。
account_next_invoice: 次回のご請求額は{amount}の見込みです。
account_invoice: "{date}付の請求書{number}"
account_latest_invoice: 最新の請求書{number}（{date}付）
account_amount: "{invoice}の金額は{amount}です。"
account_cancelled: "{invoice}は取り消されております。"
account_for: 内容は{what}です。
account_for_period: 内容は{what}で、対象期間は{start}から{end}までです。
account_paid: お支払い済みです。
account_unpaid: まだお支払いいただいておりません。
account_part_paid: "{paid}はお支払い済みで、{owed}が未払いです。"
account_refunded: そのうち{amount}を返金済みです。
account_link: "請求書の写しはこちらです: {url}"
account_up: "{invoice}の金額は{amount}で、{date}付の{earlier}より増えております{because}。"
account_down: "{invoice}の金額は{amount}で、{date}付の{earlier}より減っております{because}。"
account_same: "{invoice}の金額は{amount}で、{date}付の{number}と同額です。"
account_because: （理由：{changes}）
account_changes: 変更点は、{changes}です。
account_no_change: 記録では、この2件の間に変更はございません。
account_earlier_change: 金額が最後に変わったのは、それより前です。
account_plan_changed: "{old}から{new}へのプラン変更"
account_seats_changed: ライセンス数の{old}から{new}への変更
account_now_monthly: 年払いから月払いへの変更
account_now_yearly: 月払いから年払いへの変更
account_only_invoice: 記録にある請求書は1件です。
account_list: "請求書は次のとおりです。\n\n{lines}"
account_list_latest: "全{all}件の請求書のうち、最新の{count}件は次のとおりです。\n\n{lines}"
account_list_recent: "最新の請求書{count}件は次のとおりです。\n\n{lines}"
account_line: "- {number}（{date}）：{state}"
account_line_for: "{state}（{what}）"
account_line_paid: "{amount}、お支払い済み"
account_line_unpaid: "{amount}、未払い"
account_line_part_paid: "{amount}、うち{owed}が未払い"
account_line_cancelled: 取り消し済み
account_line_refunded: "{state}、{amount}を返金済み"
account_total_paid: これらのお支払い合計は{amount}です。
account_nothing_unpaid: 記録では、未払いのご請求はございません。
account_total_unpaid: 未払いの合計は{amount}（{numbers}）です。
account_list_unpaid: "未払いの合計は{amount}です。\n\n{lines}"
account_last_payment: 直近のお支払いは、{date}付の請求書{number}の{amount}です。
