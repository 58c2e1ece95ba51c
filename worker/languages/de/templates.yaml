# Translated from en/templates.yaml by a model. No native speaker has checked it.
greeting: Guten Tag,
greeting_name: Guten Tag {first_name},
sign_off: |
  Mit freundlichen Grüßen
  Ihr Kundenservice
anything_else: >
  Falls das Ihre Frage nicht beantwortet, antworten Sie einfach, und wir sehen es uns noch einmal an.
holding_refund: >
  Vielen Dank für Ihre Nachricht. Unser Team muss diese Anfrage prüfen, daher haben wir sie weitergeleitet.
  Es ist noch nichts entschieden. Sobald eine Entscheidung vorliegt, schreiben wir Ihnen hier.
holding_security: >
  Vielen Dank für Ihre Nachricht. Da es um die Sicherheit Ihres Kontos geht, haben wir sie als dringend an
  unser Team weitergeleitet, das Ihnen hier antworten wird. Bitte senden Sie uns keine Passwörter, Codes
  oder vollständigen Kartennummern.
holding_outage: >
  Vielen Dank für Ihre Meldung. Wir bedauern die Störung und haben Ihre Nachricht als dringend an unser Team
  weitergeleitet, das Ihnen hier antworten wird.
holding_bug: >
  Vielen Dank für Ihre Meldung, und entschuldigen Sie die Umstände. Wir haben sie zur Prüfung an unser Team
  weitergeleitet, das Ihnen hier antworten wird.
holding_not_helped: >
  Es tut uns leid, dass das nicht geholfen hat. Ihre Nachricht liegt jetzt bei unserem Team, das Ihnen hier
  antworten wird.
holding_thanks: >
  Vielen Dank für Ihre Rückmeldung. Unser Team liest Ihre Nachricht und antwortet Ihnen hier, falls noch etwas
  offen ist.
holding_also: Auch unser Team liest Ihre Nachricht und antwortet Ihnen hier, falls noch etwas nötig ist.
feature_noted: >
  Vielen Dank für Ihren Vorschlag. Er steht jetzt auf der Liste, die unser Produktteam liest. Ob und wann er
  umgesetzt wird, können wir nicht zusagen. Wenn Sie bis dahin etwas brauchen, antworten Sie einfach.
holding_handover: >
  Vielen Dank für Ihre Nachricht. Damit Sie die richtige Antwort erhalten, haben wir sie an unser Team
  weitergeleitet, das Ihnen hier antworten wird.
holding_follow_up: >
  Vielen Dank für Ihre Nachricht. Wir haben sie Ihrer offenen Anfrage hinzugefügt, die noch bei unserem Team
  liegt. Sie erhalten die Antwort hier.
holding_rest: >
  Den Rest Ihrer Nachricht haben wir an unser Team weitergeleitet, das Ihnen hier antworten wird.
holding_subscription: Unser Team kümmert sich um Ihr Abonnement und antwortet Ihnen hier.
holding_closed: Unser Team ist gerade nicht im Dienst und ab dem {date} um {time} wieder da.
article_intro: 'Unser Hilfeartikel „{title}“ behandelt das:'
article_more: Das ist nur ein Auszug. Im ganzen Artikel geht es weiter.
article_link: 'Zum ganzen Artikel: {url}'
article_source: Mehr dazu in unserem Hilfeartikel „{title}“.
which_topic: |
  Vielen Dank für Ihre Nachricht. Damit wir richtig antworten: Um welches dieser Themen geht es?

  {options}
topic_option: '- {title}'
tell_us_more: >
  Vielen Dank für Ihre Nachricht. Können Sie uns etwas genauer schildern, was Sie tun möchten und was dabei
  passiert?
empty_ticket: >
  Vielen Dank für Ihre Nachricht. Wir konnten darin keine Frage finden. Wobei können wir Ihnen helfen? Falls
  es um eine Bestellung geht, nennen Sie bitte die Bestellnummer.
order_needed: >
  Vielen Dank für Ihre Nachricht. Können Sie uns die Bestellnummer nennen, damit wir das prüfen können?
order_not_found: >
  Wir konnten diese Bestellung unter Ihrer E-Mail-Adresse nicht finden. Können Sie die Nummer prüfen und
  noch einmal senden?
which_order: Vielen Dank für Ihre Nachricht. Um welche Bestellung geht es? Ihre letzten sind {order_ids}.
which_invoice: |
  Vielen Dank für Ihre Nachricht. Um welche Rechnung geht es?

  {options}

  Bitte antworten Sie mit ihrer Nummer.
which_amount: >
  Vielen Dank für Ihre Nachricht zur Bestellung {order_id}. Welchen Betrag möchten Sie erstattet bekommen?
  Bitte nennen Sie einen Betrag in der Währung der Bestellung; von Ihrer Zahlung sind {balance} noch nicht
  erstattet.
which_item: |
  Vielen Dank für Ihre Nachricht zur Bestellung {order_id}. Das haben Sie je Artikel bezahlt:

  {options}

  Was möchten Sie zurückgeben, und wie viele? Wir senden Ihnen dann den genauen Betrag zur Bestätigung.
item_option: '- {item}: {share}'
which_offer: |
  Mehr als eine Erstattung wartet auf Ihre Bestätigung:

  {options}

  Bitte bestätigen Sie jede einzeln, indem Sie mit „ja“, der Bestellnummer und dem Betrag antworten.
offer_option: '- {amount} für Bestellung {order_id}'
proof_needed: >
  Bevor wir die Bestellung {order_id} weiter bearbeiten können, brauchen wir einen Kaufnachweis. Können Sie
  uns Ihren Beleg oder Ihre Rechnung senden?
quote: >
  Vielen Dank für Ihre Nachricht. Für die Bestellung {order_id} ist eine Erstattung von {amount} möglich.
quote_capped: >
  Vielen Dank für Ihre Nachricht. Das ist mehr, als bei der Bestellung {order_id} noch erstattet werden
  kann; wir können höchstens {amount} anbieten.
quote_items: >
  Vielen Dank für Ihre Nachricht. Für {items} aus der Bestellung {order_id} beträgt die Erstattung {amount}.
  So viel haben Sie für diesen Teil der Bestellung bezahlt.
quote_points: >
  Mit dieser Erstattung bekämen Sie {points_returned} der eingelösten Punkte zurück, und {points_revoked}
  der gesammelten Punkte würden abgezogen.
confirm_request: >
  Wenn Sie das möchten, antworten Sie bis zum {expires} mit „ja“. Ohne Ihre Bestätigung wird nichts
  erstattet.
grant: >
  Vielen Dank für Ihre Geduld. Wir haben Ihre Anfrage geprüft und eine Erstattung von {amount} für die
  Bestellung {order_id} genehmigt.
grant_partial: >
  Vielen Dank für Ihre Geduld. Wir haben Ihre Anfrage geprüft. Den vollen Betrag können wir nicht anbieten,
  haben aber eine Erstattung von {amount} für die Bestellung {order_id} genehmigt.
refund_rejected: >
  Vielen Dank für Ihre Geduld. Wir haben Ihre Anfrage geprüft und können diese Erstattung leider nicht
  anbieten. Falls wir noch etwas wissen sollten, antworten Sie hier, und wir prüfen erneut.
request_rejected: >
  Vielen Dank für Ihre Geduld. Wir haben Ihre Anfrage geprüft und können ihr in dieser Form leider nicht
  nachkommen. Wenn Sie uns mehr dazu sagen können, antworten Sie hier, und wir prüfen erneut.
refund_requested: >
  Vielen Dank für Ihre Bestätigung. Wir haben unsere Buchhaltung gebeten, {amount} für die Bestellung
  {order_id} zu erstatten. Ihre Referenz lautet {refund_id}.
refund_withdrawn: >
  Verstanden, wir führen die Erstattung nicht durch. Falls Sie es sich anders überlegen, sagen Sie uns
  einfach Bescheid.
refund_postponed: >
  Kein Problem, wir warten auf Ihre Rückmeldung. Wenn Sie die Erstattung möchten, antworten Sie bis zum
  {expires} mit „ja“.
procedure_words: "{words}"
procedure_confirm: >
  Wenn Sie das möchten, antworten Sie bis zum {expires} mit „ja“. Ohne Ihre Bestätigung ändert sich nichts.
procedure_agreed: Vielen Dank für Ihre Bestätigung. Wir melden uns, sobald es erledigt ist.
procedure_done: Wir haben Ihren Auftrag ausgeführt.
procedure_withdrawn: >
  Verstanden, wir führen das nicht durch. Falls Sie es sich anders überlegen, sagen Sie uns Bescheid.
confirm_link: "Sie können auch auf dieser Seite bestätigen:"
rating_question: Hat Ihnen das geholfen?
rating_yes: Ja, das hat geholfen
rating_no: Nein, ich brauche persönliche Hilfe
rating_comment: Möchten Sie etwas ergänzen? (optional)
rating_thanks: Vielen Dank für Ihre Rückmeldung.
page_open: Bitte bestätigen
page_button: Ja, ausführen
page_confirmed: Vielen Dank. Ihre Bestätigung ist eingegangen, und wir melden uns bei Ihnen.
page_with_person: Vielen Dank. Jemand aus unserem Team sieht sich das an und meldet sich bei Ihnen.
page_used: Dieser Link wurde bereits verwendet. Sie müssen nichts weiter tun.
page_expired: Dieser Link ist abgelaufen. Antworten Sie auf unsere Nachricht, wenn Sie das noch möchten.
page_replaced: Dieses Angebot wurde ersetzt oder zurückgezogen. Bitte lesen Sie unsere letzte Nachricht.
page_unknown: Dieser Link ist ungültig. Bitte antworten Sie stattdessen auf unsere Nachricht.
too_late: >
  Die Erstattungsfrist für die Bestellung {order_id} ist leider abgelaufen, daher können wir keine
  Erstattung anbieten.
nothing_left: >
  Wir haben die Bestellung {order_id} geprüft. Ihr Anliegen ist bereits durch eine frühere Erstattung oder
  Erstattungsanfrage abgedeckt, daher gibt es nichts mehr zu erstatten.
not_paid: >
  Laut unseren Unterlagen gibt es für die Bestellung {order_id} keine abgeschlossene Zahlung, daher können
  wir keine Erstattung anbieten.
status_offered: >
  Die Erstattung von {amount} für die Bestellung {order_id} hat noch nicht begonnen, weil Ihre Bestätigung
  aussteht.
status_awaiting_approval: >
  Ihre Erstattungsanfrage zur Bestellung {order_id} wird noch von unserem Team geprüft.
status_requested: >
  Wir haben unsere Buchhaltung am {date} gebeten, {amount} für die Bestellung {order_id} zu erstatten. Sie
  hat die Zahlung noch nicht gemeldet.
status_failed: >
  Ihre Erstattung von {amount} für die Bestellung {order_id} ist leider fehlgeschlagen. Der Betrag steht Ihnen weiterhin zu.
holding_unpaid: Jemand aus unserem Team kümmert sich darum und antwortet Ihnen hier.
status_paid: >
  Unsere Buchhaltung hat Ihre Erstattung von {amount} für die Bestellung {order_id} am {date} ausgezahlt.
status_closed: >
  Die frühere Erstattungsanfrage zur Bestellung {order_id} wurde ohne Erstattung geschlossen, und es läuft
  keine weitere.
status_on_order: Laut unseren Unterlagen wurden für die Bestellung {order_id} {amount} erstattet.
order_pending: Laut unseren Unterlagen ist die Bestellung {order_id} noch offen und nicht versandt.
order_paid: Die Bestellung {order_id} ist bezahlt und noch nicht versandt.
order_plan: >
  Die Bestellung {order_id} ist bezahlt. Sie betrifft den Tarif {plan}, daher wird nichts versandt.
order_shipped: Die Bestellung {order_id} wurde versandt.
order_delivered: Laut unseren Unterlagen wurde die Bestellung {order_id} zugestellt.
order_cancelled: Die Bestellung {order_id} wurde storniert und wird daher nicht versandt.
order_tracking: Die Sendungsnummer lautet {tracking}.
order_expected: Die Lieferung erfolgt voraussichtlich am {date}.
order_delivered_on: Die Zustellung erfolgte am {date}.
order_partly_shipped: >
  Die Bestellung {order_id} wird in Teilen geliefert. Versandt: {sent}. Noch ausstehend: {unsent}.
invoice_paid: Laut unseren Unterlagen ist {order_id} bezahlt.
invoice_pending: Laut unseren Unterlagen ist {order_id} noch nicht bezahlt.
invoice_cancelled: Laut unseren Unterlagen wurde {order_id} storniert.
invoice_window: Eine Zahlung dieser Art kann bis {days} Tage nach der Zahlung erstattet werden.
not_refundable: Nach unseren Erstattungsbedingungen gibt es für {order_id} leider nichts zu erstatten.
refused_first_monthly: >
  Es handelt sich um die erste Zahlung eines Monatsabonnements, und solche Zahlungen erstatten wir nicht.
refused_first_yearly: >
  Es handelt sich um die erste Zahlung eines Jahresabonnements, und solche Zahlungen erstatten wir nicht.
refused_renewal_monthly: >
  Es handelt sich um eine monatliche Verlängerung, und solche Zahlungen erstatten wir nicht.
refused_renewal_yearly: Es handelt sich um eine jährliche Verlängerung, und solche Zahlungen erstatten wir nicht.
refused_all_used: Erstattet wird nur der ungenutzte Teil eines Zeitraums, und von diesem ist nichts mehr übrig.
refused_after_a_day: Eine Erstattung dieser Art muss innerhalb von 24 Stunden beantragt werden.
refused_reply: >
  Falls wir uns Ihrer Meinung nach irren, antworten Sie einfach, und jemand aus unserem Team sieht es sich an.
quote_double_charge: >
  Vielen Dank für Ihre Nachricht, und entschuldigen Sie bitte: Laut unseren Unterlagen haben Sie doppelt
  bezahlt. Für die zusätzliche Zahlung, {order_id}, ist eine Erstattung von {amount} möglich.
sum_yearly: 'Das ist der ungenutzte Anteil: {paid} für das Jahr, {days_used} von {days} Tagen genutzt.'
sum_monthly: 'Das ist der ungenutzte Anteil: {paid} für den Monat, {days_used} von {days} Tagen genutzt.'
sum_other: 'Das ist der ungenutzte Anteil: {paid} für den Zeitraum, {days_used} von {days} Tagen genutzt.'
sum_earlier: Eine frühere Erstattung von {earlier} wird abgezogen.
offer_invoice: "Es geht um Ihre Rechnung vom {date}."
offer_invoice_plan: "Es geht um Ihre Rechnung vom {date} für den Tarif {plan}."
offer_ends: Damit endet Ihr Abonnement.
offer_ends_seats: Damit endet Ihr Abonnement mit {seats} Plätzen.
clause_limits: >
  Übersteigen die Erstattungen zu einer Bestellung insgesamt {approval_limit}, prüft unser Team die Anfrage
  zuerst.
clause_window: >
  Sie können eine Erstattung innerhalb von {window_days} Tagen nach der Zahlung beantragen, bei versandter
  Ware ab der Zustellung.
clause_coupons: >
  Ein Rabatt wird auf die Artikel einer Bestellung verteilt. Erstattet wird daher der Anteil, den Sie für
  den Artikel bezahlt haben.
clause_points: Punkte werden im Verhältnis zur Erstattung angepasst.
clause_proof: Ein Beleg oder eine Rechnung genügt.
clause_refund_timing: >
  Nachdem unsere Buchhaltung eine Erstattung angewiesen hat, kann es einige Werktage dauern, bis Ihre Bank
  sie anzeigt.
clause_account_security: >
  Unser Team prüft jede Meldung über unbefugten Zugriff und jede Bitte, zu ändern, wer über ein Konto
  verfügt.
clause_missing_data: >
  Wir sehen nur die Bestellungen und Rechnungen zu der E-Mail-Adresse, von der Sie uns schreiben.

account_on_plan: Sie nutzen {what}.
account_no_plan: Sie haben {what}.
account_unnamed_plan: ein Abonnement
account_one_seat: "{plan} mit 1 Lizenz"
account_seats: "{plan} mit {seats} Lizenzen"
account_monthly: "{plan} bei monatlicher Abrechnung"
account_yearly: "{plan} bei jährlicher Abrechnung"
account_period_ends: Ihr Abrechnungszeitraum endet am {date}.
account_period_ended: Der zuletzt abgerechnete Zeitraum endete am {date}.
account_renews: Ihr Abonnement verlängert sich am {date}.
account_ending: Ihr Abonnement ist zum {date} gekündigt.
account_ended: Ihr Abonnement endete am {date}.
account_trial: Ihre Testphase läuft bis zum {date}.
account_next_invoice: Die nächste Rechnung beträgt voraussichtlich {amount}.
account_invoice: Die Rechnung {number} vom {date}
account_latest_invoice: Ihre letzte Rechnung, {number} vom {date},
account_amount: "{invoice} beträgt {amount}."
account_cancelled: "{invoice} wurde storniert."
account_for: Sie betrifft {what}.
account_for_period: Sie betrifft {what}, vom {start} bis zum {end}.
account_paid: Die Rechnung ist bezahlt.
account_unpaid: Die Rechnung ist noch nicht bezahlt.
account_part_paid: "Davon haben Sie {paid} bezahlt; offen: {owed}."
account_refunded: Davon haben wir {amount} erstattet.
account_link: "Eine Kopie finden Sie hier: {url}"
account_up: "{invoice} beträgt {amount} und damit mehr als die {earlier} vom {date}{because}."
account_down: "{invoice} beträgt {amount} und damit weniger als die {earlier} vom {date}{because}."
account_same: "{invoice} beträgt {amount}, genau wie {number} vom {date}."
account_because: ", denn {changes}"
account_changes: "Geändert hat sich Folgendes: {changes}."
account_no_change: Unsere Unterlagen zeigen keine Änderung zwischen den beiden.
account_earlier_change: Der Betrag hat sich zuletzt davor geändert.
account_plan_changed: der Tarif wechselte von {old} zu {new}
account_seats_changed: die Zahl der Lizenzen änderte sich von {old} auf {new}
account_now_monthly: die Abrechnung wechselte von jährlich zu monatlich
account_now_yearly: die Abrechnung wechselte von monatlich zu jährlich
account_only_invoice: In unseren Unterlagen gibt es eine Rechnung für Sie.
account_list: "Das sind Ihre Rechnungen:\n\n{lines}"
account_list_latest: "Das sind die letzten {count} Ihrer {all} Rechnungen:\n\n{lines}"
account_list_recent: "Das sind Ihre letzten {count} Rechnungen:\n\n{lines}"
account_line: "- {number}, {date}: {state}"
account_line_for: "{state} ({what})"
account_line_paid: "{amount}, bezahlt"
account_line_unpaid: "{amount}, offen"
account_line_part_paid: "{amount}, davon {owed} offen"
account_line_cancelled: wurde storniert
account_line_refunded: "{state}, {amount} erstattet"
account_total_paid: Insgesamt haben Sie dafür {amount} bezahlt.
account_nothing_unpaid: Laut unseren Unterlagen ist nichts offen.
account_total_unpaid: Offen ist insgesamt ein Betrag von {amount} aus {numbers}.
account_list_unpaid: "Offen ist insgesamt ein Betrag von {amount}:\n\n{lines}"
account_last_payment: Zuletzt haben Sie {amount} für die Rechnung {number} vom {date} bezahlt.
