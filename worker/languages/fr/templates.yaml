# Translated from en/templates.yaml by a model. No native speaker has checked it.
greeting: Bonjour,
greeting_name: Bonjour {first_name},
sign_off: |
  Cordialement,
  Le service client
anything_else: >
  Si cela ne répond pas à votre question, répondez simplement à ce message et nous la réexaminerons.
holding_refund: >
  Merci pour votre message. Cette demande doit être examinée par un membre de notre équipe, à qui nous
  l'avons transmise. Rien n'est encore décidé ; nous vous écrirons ici dès que ce sera le cas.
holding_security: >
  Merci pour votre message. Comme il concerne la sécurité de votre compte, nous l'avons transmis en urgence
  à un membre de notre équipe, qui vous répondra ici. Ne nous envoyez ni mot de passe, ni code, ni numéro de
  carte complet.
holding_outage: >
  Merci pour votre signalement, et veuillez nous excuser pour la gêne occasionnée. Nous l'avons transmis en
  urgence à notre équipe, qui vous répondra ici.
holding_bug: >
  Merci d'avoir signalé ce problème, et veuillez nous excuser pour la gêne occasionnée. Nous l'avons transmis à
  notre équipe, qui l'examinera et vous répondra ici.
holding_not_helped: >
  Nous sommes désolés que cela n'ait pas suffi. Votre message est maintenant entre les mains d'un membre de notre
  équipe, qui vous répondra ici.
holding_thanks: >
  Merci pour votre retour. Un membre de notre équipe lira votre message et vous répondra ici s'il reste un point à
  régler.
holding_also: Un membre de notre équipe lira aussi votre message et vous répondra ici si nécessaire.
feature_noted: >
  Merci pour cette suggestion. Nous l'avons ajoutée à la liste que consulte notre équipe produit, sans pouvoir
  vous dire si elle sera retenue, ni quand. Si vous avez besoin de quelque chose d'ici là, répondez simplement à
  ce message.
holding_handover: >
  Merci pour votre message. Pour vous apporter la bonne réponse, nous l'avons transmis à un membre de notre
  équipe, qui vous répondra ici.
holding_follow_up: >
  Merci pour votre message. Nous l'avons ajouté à votre demande en cours, toujours entre les mains d'un
  membre de notre équipe, qui vous répondra ici.
holding_rest: >
  Nous avons transmis le reste de votre message à un membre de notre équipe, qui vous répondra ici.
holding_subscription: Un membre de notre équipe s'occupera de votre abonnement et vous répondra ici.
holding_closed: Notre équipe est absente pour le moment et sera de retour le {date} à {time}.
article_intro: 'Notre article d''aide « {title} » traite ce sujet :'
article_more: Ceci n'est qu'un extrait. La suite se trouve dans l'article complet.
article_link: 'Article complet : {url}'
article_source: Plus de détails dans notre article d'aide « {title} ».
which_topic: |
  Merci pour votre message. Pour bien vous répondre, lequel de ces sujets concerne votre question ?

  {options}
topic_option: '- {title}'
tell_us_more: >
  Merci pour votre message. Pourriez-vous nous en dire un peu plus sur ce que vous essayez de faire et sur
  ce qui se passe ?
empty_ticket: >
  Merci pour votre message. Nous n'y avons pas trouvé de question. En quoi pouvons-nous vous aider ? S'il
  s'agit d'une commande, merci d'en indiquer le numéro.
order_needed: >
  Merci pour votre message. Pourriez-vous nous indiquer le numéro de commande, afin que nous puissions
  vérifier ?
order_not_found: >
  Nous n'avons pas trouvé cette commande sous votre adresse e-mail. Pourriez-vous vérifier le numéro et nous
  le renvoyer ?
which_order: Merci pour votre message. De quelle commande s'agit-il ? Vos plus récentes sont {order_ids}.
which_invoice: |
  Merci pour votre message. De quelle facture s'agit-il ?

  {options}

  Merci de répondre en indiquant son numéro.
which_amount: >
  Merci pour votre message au sujet de la commande {order_id}. Quel montant souhaitez-vous vous faire
  rembourser ? Merci d'indiquer un seul montant, dans la devise de la commande ; la part non remboursée de
  votre paiement est de {balance}.
which_item: |
  Merci pour votre message au sujet de la commande {order_id}. Voici ce que vous avez payé par article :

  {options}

  Que souhaitez-vous retourner, et en quelle quantité ? Nous vous enverrons le montant exact à confirmer.
item_option: '- {item} : {share}'
which_offer: |
  Plusieurs remboursements attendent votre confirmation :

  {options}

  Merci de les confirmer un par un, en répondant « oui » avec le numéro de commande et le montant.
offer_option: '- {amount} sur la commande {order_id}'
proof_needed: >
  Pour aller plus loin avec la commande {order_id}, il nous faut une preuve d'achat. Pourriez-vous nous
  envoyer votre reçu ou votre facture ?
quote: Merci pour votre message. La commande {order_id} peut faire l'objet d'un remboursement de {amount}.
quote_capped: >
  Merci pour votre message. Cela dépasse ce qui reste remboursable sur la commande {order_id} ; nous pouvons
  proposer au plus {amount}.
quote_items: >
  Merci pour votre message. Pour {items} dans la commande {order_id}, le remboursement s'élève à {amount},
  soit ce que vous avez payé pour cette partie de la commande.
quote_points: >
  Avec ce remboursement, {points_returned} des points dépensés vous seraient rendus, et {points_revoked} des
  points gagnés seraient retirés.
confirm_request: >
  Si vous souhaitez donner suite, répondez « oui » au plus tard le {expires}. Rien n'est remboursé sans
  votre confirmation.
grant: >
  Merci de votre patience. Nous avons examiné votre demande et approuvé un remboursement de {amount} sur la
  commande {order_id}.
grant_partial: >
  Merci de votre patience. Nous avons examiné votre demande. Nous ne pouvons pas proposer la totalité du
  montant, mais nous avons approuvé un remboursement de {amount} sur la commande {order_id}.
refund_rejected: >
  Merci de votre patience. Nous avons examiné votre demande et ne pouvons malheureusement pas accorder ce
  remboursement. Si un élément nous a échappé, répondez ici et nous la réexaminerons.
request_rejected: >
  Merci de votre patience. Nous avons examiné votre demande et ne pouvons malheureusement pas y donner suite
  en l'état. Si vous pouvez nous en dire plus, répondez ici et nous la réexaminerons.
refund_requested: >
  Merci pour votre confirmation. Nous avons demandé à notre service de facturation de rembourser {amount}
  sur la commande {order_id}. Votre référence est {refund_id}.
refund_withdrawn: >
  C'est noté, nous ne procéderons pas au remboursement. Si vous changez d'avis, faites-le-nous savoir.
refund_postponed: >
  Pas de problème, nous attendons votre retour. Si vous souhaitez le remboursement, répondez « oui » au plus
  tard le {expires}.
procedure_words: "{words}"
procedure_confirm: >
  Pour donner suite, répondez « oui » au plus tard le {expires}. Rien ne change sans votre confirmation.
procedure_agreed: Merci de votre confirmation. Nous vous écrirons dès que ce sera fait.
procedure_done: Nous avons fait ce que vous avez demandé.
procedure_withdrawn: C'est noté, nous ne donnerons pas suite. Si vous changez d'avis, faites-le-nous savoir.
confirm_link: "Vous pouvez aussi confirmer sur cette page :"
rating_question: Cette réponse vous a-t-elle été utile ?
rating_yes: Oui, elle m'a été utile
rating_no: Non, j'ai besoin d'un conseiller
rating_comment: Un commentaire ? (facultatif)
rating_thanks: Merci pour votre retour.
page_open: Merci de confirmer
page_button: Oui, je confirme
page_confirmed: Merci. Nous avons bien reçu votre confirmation et nous vous écrirons.
page_with_person: Merci. Un membre de notre équipe va examiner votre demande et vous écrira.
page_used: Ce lien a déjà été utilisé. Vous n'avez rien d'autre à faire.
page_expired: Ce lien a expiré. Répondez à notre message si vous souhaitez toujours donner suite.
page_replaced: Cette offre a été remplacée ou retirée. Veuillez consulter notre dernier message.
page_unknown: Ce lien n'est pas valide. Veuillez plutôt répondre à notre message.
too_late: >
  Nous sommes désolés, mais le délai de remboursement de la commande {order_id} est dépassé ; nous ne
  pouvons donc pas la rembourser.
nothing_left: >
  Nous avons vérifié la commande {order_id}. Votre demande est déjà couverte par un remboursement ou une
  demande de remboursement antérieurs ; il ne reste donc rien à rembourser.
not_paid: >
  Nous n'avons aucun paiement abouti pour la commande {order_id} ; nous ne pouvons donc pas la rembourser.
status_offered: >
  Le remboursement de {amount} sur la commande {order_id} n'a pas commencé, car il attend votre
  confirmation.
status_awaiting_approval: >
  Votre demande de remboursement pour la commande {order_id} est toujours en cours d'examen par notre
  équipe.
status_requested: >
  Le {date}, nous avons demandé à notre service de facturation de rembourser {amount} sur la commande
  {order_id}. Il n'en a pas encore confirmé le paiement.
status_failed: >
  Votre remboursement de {amount} pour la commande {order_id} a malheureusement échoué. Cette somme vous reste due.
holding_unpaid: Un membre de notre équipe s'en occupe et vous répondra ici.
status_paid: >
  Notre service de facturation a versé votre remboursement de {amount} sur la commande {order_id} le {date}.
status_closed: >
  La précédente demande de remboursement sur la commande {order_id} a été close sans remboursement, et
  aucune autre n'est en cours.
status_on_order: D'après nos données, un montant de {amount} a été remboursé sur la commande {order_id}.
order_pending: D'après nos données, la commande {order_id} est en attente et n'a pas été expédiée.
order_paid: La commande {order_id} est payée et n'a pas encore été expédiée.
order_plan: >
  La commande {order_id} est payée. Elle concerne l'offre {plan} ; il n'y a donc rien à expédier.
order_shipped: La commande {order_id} a été expédiée.
order_delivered: D'après nos données, la commande {order_id} a été livrée.
order_cancelled: La commande {order_id} a été annulée ; elle ne sera donc pas expédiée.
order_tracking: Le numéro de suivi est {tracking}.
order_expected: La livraison est prévue le {date}.
order_delivered_on: La livraison a eu lieu le {date}.
order_partly_shipped: >
  La commande {order_id} est expédiée en plusieurs fois. Expédié : {sent}. Reste à expédier : {unsent}.
invoice_paid: D'après nos données, le paiement de {order_id} a été effectué.
invoice_pending: D'après nos données, le paiement de {order_id} n'a pas encore été effectué.
invoice_cancelled: D'après nos données, {order_id} a fait l'objet d'une annulation.
invoice_window: Un paiement de ce type peut être remboursé pendant {days} jours après avoir été effectué.
not_refundable: >
  Nous sommes désolés, mais selon notre politique de remboursement, il n'y a rien à rembourser sur
  {order_id}.
refused_first_monthly: >
  Il s'agit du premier paiement d'un abonnement mensuel, et nous ne remboursons pas ces paiements.
refused_first_yearly: >
  Il s'agit du premier paiement d'un abonnement annuel, et nous ne remboursons pas ces paiements.
refused_renewal_monthly: Il s'agit d'un renouvellement mensuel, et nous ne remboursons pas ces paiements.
refused_renewal_yearly: Il s'agit d'un renouvellement annuel, et nous ne remboursons pas ces paiements.
refused_all_used: Seule la partie non utilisée d'une période est remboursable, et il ne reste rien de celle-ci.
refused_after_a_day: Un remboursement de ce type doit être demandé dans les 24 heures.
refused_reply: >
  Si vous pensez que nous faisons erreur, répondez simplement et un membre de notre équipe examinera votre
  demande.
quote_double_charge: >
  Merci pour votre message, et toutes nos excuses : d'après nos données, vous avez payé deux fois. Le
  paiement en trop, {order_id}, peut faire l'objet d'un remboursement de {amount}.
sum_yearly: 'C''est la part non utilisée : {paid} pour l''année, {days_used} jours utilisés sur {days}.'
sum_monthly: 'C''est la part non utilisée : {paid} pour le mois, {days_used} jours utilisés sur {days}.'
sum_other: 'C''est la part non utilisée : {paid} pour la période, {days_used} jours utilisés sur {days}.'
sum_earlier: Un remboursement antérieur de {earlier} est déduit.
offer_invoice: "Cela concerne votre facture du {date}."
offer_invoice_plan: "Cela concerne votre facture du {date} pour l'offre {plan}."
offer_ends: Cela met fin à votre abonnement.
offer_ends_seats: Cela met fin à votre abonnement de {seats} licences.
clause_limits: >
  Lorsque le total des remboursements d'une commande dépasse {approval_limit}, un membre de notre équipe
  examine d'abord la demande.
clause_window: >
  Vous pouvez demander un remboursement dans les {window_days} jours suivant le paiement, ou la livraison
  pour tout ce que nous expédions.
clause_coupons: >
  Une remise est répartie entre les articles de la commande ; le remboursement d'un article correspond donc
  à la part que vous avez payée.
clause_points: Les points sont ajustés au prorata du remboursement.
clause_proof: Un reçu ou une facture suffit.
clause_refund_timing: >
  Une fois le remboursement envoyé par notre service de facturation, votre banque peut mettre plusieurs
  jours ouvrés à l'afficher.
clause_account_security: >
  Un membre de notre équipe examine chaque signalement d'accès non autorisé et chaque demande de changement
  de la personne qui contrôle un compte.
clause_missing_data: >
  Nous ne voyons que les commandes et les factures liées à l'adresse e-mail depuis laquelle vous nous
  écrivez.

account_on_plan: Vous avez souscrit {what}.
account_no_plan: Vous avez {what}.
account_unnamed_plan: un abonnement
account_one_seat: "{plan} avec 1 licence"
account_seats: "{plan} avec {seats} licences"
account_monthly: "{plan}, en facturation mensuelle"
account_yearly: "{plan}, en facturation annuelle"
account_period_ends: Votre période se termine le {date}.
account_period_ended: La dernière période facturée s'est terminée le {date}.
account_renews: Votre abonnement sera renouvelé le {date}.
account_ending: Votre abonnement doit prendre fin le {date}.
account_ended: Votre abonnement a pris fin le {date}.
account_trial: Votre période d'essai court jusqu'au {date}.
account_next_invoice: La prochaine facture devrait s'élever à {amount}.
account_invoice: La facture {number} du {date}
account_latest_invoice: Votre dernière facture, {number} du {date},
account_amount: "{invoice} s'élève à {amount}."
account_cancelled: "{invoice} a été annulée."
account_for: Elle concerne {what}.
account_for_period: Elle concerne {what}, du {start} au {end}.
account_paid: Cette facture est réglée.
account_unpaid: Cette facture n'est pas encore réglée.
account_part_paid: Vous avez réglé {paid}, et il reste {owed} à payer.
account_refunded: Sur ce montant, nous avons remboursé {amount}.
account_link: "Vous en trouverez une copie ici : {url}"
account_up: "{invoice} s'élève à {amount}, en hausse par rapport à celle de {earlier} du {date}{because}."
account_down: "{invoice} s'élève à {amount}, en baisse par rapport à celle de {earlier} du {date}{because}."
account_same: "{invoice} s'élève à {amount}, comme {number} du {date}."
account_because: ", car {changes}"
account_changes: Entre les deux, {changes}.
account_no_change: Nos données ne montrent aucun changement entre les deux.
account_earlier_change: Le dernier changement de montant est plus ancien.
account_plan_changed: la formule est passée de {old} à {new}
account_seats_changed: le nombre de licences est passé de {old} à {new}
account_now_monthly: la facturation est passée d'annuelle à mensuelle
account_now_yearly: la facturation est passée de mensuelle à annuelle
account_only_invoice: Nos données ne comptent qu'une facture à votre nom.
account_list: "Voici vos factures :\n\n{lines}"
account_list_latest: "Voici les {count} dernières de vos {all} factures :\n\n{lines}"
account_list_recent: "Voici vos {count} dernières factures :\n\n{lines}"
account_line: "- {number}, {date} : {state}"
account_line_for: "{state} ({what})"
account_line_paid: "{amount}, réglée"
account_line_unpaid: "{amount}, à régler"
account_line_part_paid: "{amount}, dont {owed} à régler"
account_line_cancelled: a été annulée
account_line_refunded: "{state}, remboursement de {amount}"
account_total_paid: Au total, vous avez réglé {amount} sur ces factures.
account_nothing_unpaid: D'après nos données, il ne reste rien à payer.
account_total_unpaid: Au total, il reste {amount} à payer, sur {numbers}.
account_list_unpaid: "Au total, il reste {amount} à payer :\n\n{lines}"
account_last_payment: Votre dernier paiement est de {amount}, pour la facture {number} du {date}.
