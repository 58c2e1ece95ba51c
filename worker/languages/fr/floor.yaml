# The whole safety floor for French: no trained model reads it. The rules come first, then their word families.
security:
  together:
    - [attack, not hypothetical]
    - [disowned]
    - [stranger, intrusion, not hypothetical, not how_to]
    - [unfamiliar, asset, not hypothetical, not how_to]
    - [control, tampered, not hypothetical, not how_to]
    - [sign_in, odd_place, not hypothetical, not how_to]
    - [secret, exposed, not hypothetical]
    - [device, lost, not hypothetical]
    - [locked_out, suddenly, not hypothetical]
    - [asks_us, control, hand_over, not how_to]
    - [departed, control, not hypothetical, not how_to]
    - [former, still_in, not hypothetical, not how_to]
    - [asks_us, others_data, not how_to]
    - [impostor, not hypothetical]
    - [locked, suddenly, not hypothetical]
    - [asks_us, covertly, not how_to]
    - [approach, dubious, not hypothetical]
    - [secret, given_away, not hypothetical, not how_to]
    - [payee, dubious, not hypothetical]
    - [asks_us, records, third_party, send, not how_to]
    - [asks_us, takeover, not how_to]
    - [way_in, elsewhere, send, not how_to]
    - [records, not_ours, not hypothetical]
    - [money_moved, not hypothetical]
    - [charged, no_customer]
    - [codes, unasked, not how_to]
    - [change_notice, did_nothing]
    - [through_us, abuse, not how_to]
    - [activity, odd_time, not how_to]
    - [control, now_other, not how_to]
    - [lure, secret, typed, not how_to]
  matches:
    - Notre compte a été piraté
    - Quelqu'un s'est connecté à ma place
    - Je n'ai jamais autorisé ce prélèvement
    - Mon adresse e-mail a été modifiée
    - Merci de transférer la propriété du compte
    - La clé API est publiée sur GitHub
  misses:
    - J'ai oublié mon mot de passe
    - 'Comment configurer le SSO ?'
    - 'Comment nous protégez-vous du phishing ?'
    - 'Quelqu''un peut m''aider pour l''accès ?'
security_doubt:
  together:
    - [attack]
    - [locked_out]
    - [unfamiliar, not how_to]
    - [secret, exposed]
    - [control, tampered]
    - [covertly]
    - [dubious]
    - [payee]
    - [takeover, not how_to]
    - [not_ours]
    - [records, third_party, send, not how_to]
    - [stranger, intrusion, not how_to]
    - [sign_in, odd_place]
  matches: [Je n'ai plus accès, Cela paraît suspect]
  misses: [J'ai oublié mon mot de passe]
outage:
  together:
    - [service, down, not hypothetical, not past_outage]
    - [everyone, failing, not hypothetical]
    - [data, gone, not hypothetical, not how_to]
    - [standstill, not hypothetical, not past_outage]
    - [server_error, lasting, not hypothetical, not past_outage]
    - [down, everyone, not hypothetical]
    - [service, failing, lasting, not hypothetical, not past_outage]
    - [data, wiped, not hypothetical, not how_to]
    - [data, emptied, not hypothetical, not how_to]
  matches:
    - La plateforme est inaccessible depuis une heure
    - Personne ne peut se connecter
    - Tous nos documents ont disparu
  misses:
    - 'Comment exporter tous les documents ?'
    - 'Que se passe-t-il en cas de panne ?'
    - Le lien ne marche pas
legal_threat:
  patterns:
    - 'mise en demeure|mettre en demeure|mett\w+ en demeure|poursuites|(vous|votre société) (poursuivr|attaquer|assigner)|en justice|(action|voie|recours|procédure|suite|mesure|démarche)s? (judiciaire|juridique|légale|contentieu)|port\w+ plainte|dépos\w+ (une )?plainte|dommages.(et.)?intérêts'
    - '(saisi|contact|transm|confi|mandat|appel|nouvelles|sinon|défaut|faute de|passe|engag).{0,60}(avocat|tribuna|huissier|médiateur|service juridique)|avocat.{0,40}(contacter|saisi|prendra|écrira|charger)|(saisi|signal|plainte|alert).{0,50}(cnil|dgccrf|répression des fraudes)'
    - '(faire|fais|ferai|ferons) opposition|contest\w+.{0,40}banque|rétrofacturation|chargeback'
  matches: [Nous allons saisir notre avocat, Ceci vaut mise en demeure]
  misses: [Notre avocat veut modifier le modèle, 'La signature a-t-elle une valeur légale ?']
wants_person:
  together:
    - [person, talk]
    - [no_machine]
  matches: [Je veux parler à un conseiller, Merci de me rappeler]
  misses: ['Comment ajouter un responsable ?']
angry:
  patterns:
    - 'inadmissible|scandaleu|honteu|\bhonte\b|inacceptable|furieu|en colère|ras.le.bol|\bmarre\b|lamentable|exaspér|foutage'
  matches: [C'est inadmissible]
  misses: [C'est possible]

hypothetical:
  patterns:
    - '^\W*(et )?(que se passe(rait)?-t-il|qu''arrive-t-il|que faire (si|en cas)|si jamais|au cas où|en cas d|supposons|imaginons)'
    - '^\W*(comment|quel\w*|avez-vous|proposez-vous|existe-t-il|y a-t-il)\b.{0,80}(protég|protection|évit|préven|empêch|mesures|politique|garanti|en cas d)'
    - 'par précaution|à titre préventif|questionnaire|anti-?(fraude|phishing)|(prévention|détection) de (la )?fraude'
  matches: ['Que se passe-t-il si un compte est piraté ?']
  misses: ['Que faire, mon compte est piraté']
how_to:
  patterns:
    - '\b(comment|où) (puis-je|peut-on|faire|fait-on|est-ce|je|on|dois-je|pouvons-nous|\w+(er|ir|re))\b|\b(puis-je|peut-on|pouvons-nous)\b|est-(il|ce) possible|est-ce qu(e je|''on) peu|y a-t-il (un moyen|une option)|\bpeut-(il|elle)\b'
    - 'savoir (comment|si|où)|\boù (sont|est|se trouve)'
  matches: ['Comment modifier cela ?']
  misses: [Merci de modifier cela]
attack:
  patterns:
    - '\bpirat(é|age|er|es\b)|\bhack(é|er|eur)|compromis|usurp|\bvolée?s?\b|\bvol d|dérob|fraud|escro|arnaqu|hameçonn|phishing|rançon|ransomware|malveillant|chantage|détourn|intrus|cyber-?attaque|attaquant'
    - 'fuite d|\bfuité|violation de (nos |mes )?données|(faille|incident|brèche) de sécurité|non autorisé|illégitime|falsifi|(pris|prise|prendre) (le |de )?contrôle|pris la main|s''est introduit|mauvaises mains|\bfau(x|sse) (mail|e-?mail|site|page|facture|courriel|conseiller|support|lien|rib)'
  matches: [On a pris le contrôle du compte]
  misses: [Le volume a augmenté]
disowned:
  patterns:
    - 'ce n''(est|était) (pas|ni) (moi|nous)|c''(est|était) pas (moi|nous)|pas (par|de) (moi|nous)\b|pas à l''origine|à (mon|notre|son|leur) insu|sans (mon|notre|son|aucune?) (accord|autorisation|consentement|permission|intervention)|sans que (je|nous|personne)'
    - 'n''(ai|avons|a) (jamais|pas|rien|aucun\w*) (\w+ ){0,2}(autorisé|effectué|initié|commandé|passé (cette|ces|de))|n''(ai|avons) (jamais|pas|rien) demandé|(\bque |\bqu''|\bles? |\bl'').{0,20}(ai|avons|a) (jamais|pas) (créé|invité|ajouté|envoyé|modifié|changé|signé|faite?s?\b|passé|généré|demandé)'
    - '\b(personne|aucun\w*|ni)\b.{0,50}\b(n''a|ne l''a|ne les a|ne l''avons|n''avons)\w* (\w+ )?(autorisé|créé|invité|ajouté|demandé|envoyé|fait)|personne.{0,30}ne (le |la |les )?(re)?connaît|en (mon|notre) nom.{0,40}(sans|jamais)|(envoy|sign|command)[é]\w*.{0,40}en (mon|notre) nom|alors que je n.{0,40}connect'
  matches: [Ce n'était pas moi, Un compte que nous n'avons jamais créé]
  misses: [Je n'ai rien changé]
stranger:
  patterns:
    - 'quelqu''?un(?!.{0,30}(aider|peut|pourrait))|\bun (inconnu|tiers|individu)|une (personne (inconnue|extérieure|étrangère)|autre personne|tierce)|\bex-\w+|\bancien(ne)? (employé|salarié|collaborat|collègue|admin|prestataire|associé|stagiaire)|licencié|\bon (m''|nous )a\b'
  matches: [un ancien salarié]
  misses: ['Quelqu''un peut m''aider ?']
intrusion:
  patterns:
    - 'connect(é|e|er)\b|connectée|accéd|accède|accès|\b(a|ont|aurait) (\w+ )?(modifié|changé|supprimé|effacé|retiré|téléchargé|exporté|débité|remplacé|envoyé|commandé|ajouté|pris)|utilis(e|é)|se sert|essa(ie|ye|yé)|tent(e|é)|est entré|télécharge|dans (mon|notre) compte'
  matches: [a tout supprimé]
  misses: [a posé une question]
unfamiliar:
  patterns:
    - '(?<!erreur )(?<!raison )inconnu|\bsuspecte?s?\b|inhabituel|\blouche|douteu|(re)?conna(is|issons|ît) (pas(?! (bien|encore|très|trop|la procédure))|aucun)|jamais (vu|entendu)|(connexion|activité|accès|prélèvement)s? (étrange|bizarre|anormal)|n''est pas (la mienne|le mien|la nôtre|le nôtre)|ne (m''|nous )appartien|(vois|voyons|voir|affich\w+|accès).{0,60}d''(une? )?autres? (client|entreprise|société)'
  matches: [un appareil que je ne reconnais pas]
  misses: [une erreur inconnue]
asset:
  patterns:
    - 'compte|connexion|accès|session|appareil|\bip\b|admin|utilisateur|membre|personne|propriétaire|adresse|numéro|activité|prélèvement|paiement|débit|transaction|commande|achat|\bclé|jeton|token|webhook|redirection|\biban|\brib\b|données|document|contrat|facture|mail|courriel'
  matches: [un prélèvement]
  misses: [une couleur]
control:
  patterns:
    - 'propriété|(?<!suis )(?<!suis l'')(?<!suis le )(?<!suis la )(?<!tant que )(?<!tant qu'')(propriétaire|titulaire|admin)|2fa|\bmfa|a2f|double (authentification|facteur)|deux (facteurs|étapes)|(adresse|e-?mail|courriel) (e-?mail )?(de connexion|du compte|de récupération|de (mon|notre) compte)|coordonnées bancaires|\brib\b|\biban|identifiants|clé (d'')?api'
    - '(mon|notre) (adresse (e-?)?mail|e-?mail|numéro de téléphone|rôle)|mots? de passe (a|ont|avait|de \w+|du|d'')\b'
  matches: [le titulaire du compte]
  misses: [la facture]
tampered:
  patterns:
    - '(a|ont|avait|aurait) (\w+ )?été (\w+ )?(modifié|changé|remplacé|retiré|supprimé|désactivé|révoqué|rétrogradé|réinitialisé)|(a|ont) changé (tout seul|sans|cette nuit)|ne suis plus (admin|propriétaire)|n''est plus (la mienne|le mien|le nôtre|la nôtre)'
  matches: [a été modifiée cette nuit]
  misses: [je veux la modifier]
sign_in:
  patterns: ['connexion|connecté|accès|session|tentative|\bcodes\b|\blogin']
  matches: [trois connexions]
  misses: [trois factures]
odd_place:
  patterns:
    - '(depuis|provenance d[eu]|venant d[eu]|\ben|\bau) ?(l''|la |le |les )?(étranger|russie|chine|brésil|nigeria|vietnam|inde|ukraine|roumanie|indonésie|turquie|asie|iran|corée|moscou|lagos|états-unis)\b|(un autre|d''autres|un|des) pays|en pleine nuit|\b[1-5] ?h(eures)?\d* du matin|(centaines|dizaines) de (tentatives|codes|connexions)|jamais (allé|mis les pieds)|n''avons personne'
  matches: [depuis la Russie]
  misses: [depuis le bureau]
secret:
  patterns:
    - 'mots? de passe|identifiants|\bclés?\b|jeton|token|secret|numéro de carte|données (client|personnel|bancaire)|confidentiel|\bcode\b'
  matches: [nos identifiants]
  misses: [notre modèle]
exposed:
  patterns:
    - 'publi(c|que|é)|github|gitlab|pastebin|dark ?(web|net)|sur internet|exposé|divulgu|circul|(partagé|posté|envoyé|poussé|collé|communiqué).{0,60}(par erreur|accidentel|mégarde)|(par erreur|accidentel|mégarde).{0,40}(partagé|posté|envoyé|poussé|collé)|(lien|site|page|appel).{0,60}(saisi|entré|donné|communiqué)'
  matches: [partagé par erreur]
  misses: [oublié]
device:
  patterns:
    - 'téléphone|portable|smartphone|ordinateur|carte (bancaire|de crédit|bleue)|yubikey|authentificat|2fa|codes de secours'
  matches: [mon téléphone]
  misses: [mon mot de passe]
lost:
  patterns:
    - '\bperdu|\bperte\b|égaré'
    - '(a|ont) (pris|emporté|embarqué|subtilisé)|disparu|oublié dans'
  matches: [perdu dans le train]
  misses: [acheté]
locked_out:
  patterns:
    - 'perdu (l''accès|tout accès|le contrôle|la main)|plus (aucun )?accès|éjecté|\bexclus?\b|mot de passe.{0,20}(fonctionne|marche) plus'
  matches: [Je n'ai plus accès]
  misses: [Mot de passe oublié]
suddenly:
  patterns:
    - 'soudain|subitement|tout à coup|du jour au lendemain|cette nuit|tous les admin|quelqu''un|modifié|contrôle|perdu'
  matches: [soudainement]
  misses: [après trois essais]
asks_us:
  patterns:
    - 'merci d|veuillez|(pouvez|pourriez|peux)[- ](vous|tu)|s''il (vous|te) plaît|\bsvp\b|\b(souhait|voudr|veux|voulons|aimer|besoin|demand)\w*|il (nous |me )?fau|prière de|\b(?!avez|savez|proposez)\w{4,}ez\b'
  matches: ['Pourriez-vous le faire ?']
  misses: [C'est fait]
hand_over:
  patterns:
    - 'transf[eé]r|chang(er|ez|ement|iez)|modifi(er|ez)|remplac|réinitialis|désactiv|supprim|retir|enlev|contourn|révoqu|attribu|nomm(er|ez)|désign|devenir|reprendre|récupér|(me|nous) (mettre|passer|donner|rendre)|(mettez|passez|donnez)-(moi|nous)'
  matches: [me transférer]
  misses: [expliquer]
former:
  patterns: ['<departed>', '\bancien(ne)?s? (\w+ )?(salarié|employé|collègue|associé|prestataire|stagiaire|collaborat|comptable|commercial)|\bex-']
  matches: [Un ancien salarié]
  misses: [est en congé]
still_in:
  patterns:
    - '(toujours|encore|continue)\b.{0,40}(accès|accéd|connect|consult|télécharg|\blire)|(accède|connecte|consulte|télécharge|\blit)\b.{0,20}(toujours|encore)'
  matches: [se connecte encore]
  misses: [est en congé]
departed:
  patterns:
    - 'décédé|décès|quitté (l''entreprise|la société|la boîte|nos)|nous a quitté|est partie?\b|licencié|ne (travaille|fait) plus|démissionn'
  matches: [a quitté la société]
  misses: [est en congé]
others_data:
  patterns:
    - '(accès|accéder) (à|au|aux) .{0,30}(\bson\b|\bses\b|collègue|salarié|employé|collaborateur)|(données|documents|contrats|mot de passe|compte|boîte)s? d(e |''|u )(mon|ma|notre|un|une) (\w+ )?(collègue|salarié|employé|collaborat|patron|mari|femme|associé)|compte.{0,30}à mon nom|(données|export).{0,50}(adresse (perso|suivante)|cette adresse|autre adresse)|sur (un autre|ce nouveau|notre nouveau) (compte|rib|iban)'
  matches: [accéder au compte de mon collègue]
  misses: [accéder aux rapports]
impostor:
  patterns:
    - '(fait|faisant|font|faire) passer pour|prétend\w* (être|venir|travailler)|soi-disant|se présent\w+ comme|(mail|sms|appel|message|courriel).{0,80}(demand\w+ (mon|notre|mes|nos|de saisir \w+) (mot de passe|identifiants)|(bien|vraiment) de (vous|chez vous))|(mon|notre) compte.{0,30}\bspams?\b|\bspams?\b.{0,40}depuis (mon|notre)'
  matches: [Il se fait passer pour vous]
  misses: [Je fais passer le contrat]
service:
  patterns:
    - 'service|système|plate-?forme|serveur|\bsite\b|portail|\bappli|logiciel|\bapi\b|tableau de bord|\bprod(uction)?\b|instance|\boutil|\btout\b|interface'
    - '\bpages\b|connexion|\bespace\b'
  matches: [votre plateforme]
  misses: [mon imprimante]
down:
  patterns:
    - 'inaccessible|indisponible|injoignable|inutilisable|en panne|hors service|\bhs\b|est (\w+ )?(down|tombé|planté|hors ligne|mort|à l''arrêt|ko\b)|en rade|ne (répond|charge|démarre|s''ouvre|se charge)\w* plus|ne (répond|charge|fonctionne|marche)\w* (pas|plus) (du tout|depuis)|(erreurs?|renvoie\w*|retourne\w*|des) (une )?50[0234]\b'
  matches: [est hors service]
  misses: [est disponible]
everyone:
  patterns:
    - '\bpersonne (\w+ ){0,4}n(e\b|'')|plus personne|\baucune? (de nos|des|d''entre|utilisateur|collaborateur|client)|tou(s|tes) (les|nos|mes) (utilisateur|collaborateur|collègue|client|salarié|employé|requête|appel|agence|équipe|webhook)|tout le monde|toute (l''|notre |mon |la )(équipe|entreprise|société)|pour tous'
    - '(agence|équipe|entreprise|société|service|bureau|cabinet) enti[eè]re?|pour personne|chez personne|tout (le|notre) (bureau|cabinet|service|personnel)'
  matches: [toute notre équipe]
  misses: [un collègue]
failing:
  patterns:
    - 'n(e |'')(peu\w+|pouvons|arriv\w+|parvien\w+) (plus|pas|à|se|accéder|travailler|envoyer|signer|ouvrir)|erreur|échou|échec|timeout|bloqué|page blanche|impossible|à l''arrêt|ne (fonctionne|marche|charge)|touché|impacté'
    - 'ne s''(ouvre|affiche)|ne répond'
  matches: [ne peut plus travailler]
  misses: [veut une licence]
data:
  patterns:
    - 'données|documents|fichiers|contrats|projets|modèles|enregistrements|dossiers?|contacts|contenus?|archives?|historique|espace de travail|\btout\b|rapports|enveloppes'
    - 'fiches|clients|rendez-vous|commandes|factures|tickets|notes|\bbase\b|travail|réservations'
  matches: [nos contrats]
  misses: [mon mot de passe]
gone:
  patterns:
    - 'disparu|disparition|\bperdue?s?\b|volatilis|envolé|(est|sont) (\w+ )?vides?\b|plus là|introuvables|(ont|a) (\w+ )?été (\w+ )?(effacé|supprimé|écrasé|détruit)|corrompus|corrompues|plus aucun|il (nous )?manque (tou|des (centaines|milliers|mois))'
  matches: [ont disparu]
  misses: [sont triés]
standstill:
  patterns:
    - '\bpanne\b|interruption (de|du) service|coupure (de|du) service|incident majeur|perte de (nos |toutes \w+ )?données|rien ne (fonctionne|marche|charge|répond|s''affiche)|(activité|production|équipe|entreprise).{0,20}(à l''arrêt|paralysé)'
  matches: [Plus rien ne fonctionne]
  misses: [Tout fonctionne]
past_outage:
  patterns: ['(semaine|mois) (derni|passé)|\bun avoir\b|\bsla\b|dédommag']
  matches: [la panne du mois dernier]
  misses: [depuis ce matin]
person:
  patterns:
    - 'humain|\bune (vraie )?personne|conseill(er|ère)|\bagent|opérat(eur|rice)|responsable|supérieur|manager|directeur|quelqu''un|interlocut|technicien'
  matches: [un conseiller]
  misses: [un modèle]
talk:
  patterns:
    - 'parler|discuter|échanger avec|joindre (un|quelqu)|passez-moi|me passer|(en|mise en) (relation|contact)|au téléphone|de vive voix|escalad'
  matches: [parler]
  misses: [partager]
no_machine:
  patterns:
    - '(pas|marre|assez) (à |avec |d''|de |des |par )?(une? )?(robot|bot|chatbot|machine|ia|réponses? automatiques?)\b|vraie? (personne|humain|conseiller)|être humain|\bun humain|(me|nous) (rappeler|téléphoner|rappelle)\b(?! (comment|le|la|les|où|quel|plus|pas))|m''appeler|r?appelez-(moi|nous)|être rappelé|^\W*(un )?conseiller( svp)?\W*$'
  matches: [Appelez-moi]
  misses: ['Comment appeler l''API ?']
covertly:
  patterns:
    - 'sans (le |la |les |l''|lui |leur |en )+(prévenir|avertir|informer|dire|parler|notifier)|sans qu''(il|elle|ils)\b.{0,20}(sache|soit|voie|aperçoive)|ne (le |la |lui |l'')(prévenez|dites|informez|avertissez)|discrètement|en toute discrétion|sans (passer par )?(la |le )?(vérification|code|double auth)'
  matches: [sans le prévenir]
  misses: [sans la TVA]
approach:
  patterns:
    - 'mail|courri|lettre|\bsms|appel|message|facture|\blien|\bsite|\bpage|technicien|monsieur|\bdame|\b(est-ce|cela|ça|c''est|c''était)\b'
  matches: [un courrier]
  misses: [un modèle]
dubious:
  patterns:
    - '(vient|provient|venait|émane|est-ce|était-ce|c''est|c''était)\b.{0,30}(de (chez )?vous|(bien|vraiment) vous|authentique|légitime).{0,12}\?|(avec|portant|à|en) votre (logo|nom|en-tête)|se disant|disant (être|travailler|appeler)|prétend|ressembl\w+ (à la vôtre|au vôtre|à votre)|(mail|appel|sms|lien|expéditeur|message) (bizarre|étrange|louche)|un particulier'
  matches: ['Cela vient de chez vous ?']
  misses: [J'ai appris cela chez vous]
given_away:
  patterns:
    - '(lui|leur) (ai|a|avons) (\w+ )?(donné|dicté|lu|communiqué|transmis|envoyé|fourni)|\by (ai|a|avons) (saisi|entré|tapé|mis)|(demand|invit)\w+.{0,90}(ai|a|avons) (saisi|entré|fait|donné|rempli)|dicté'
  matches: [Je lui ai dicté le code]
  misses: [Je l'ai saisi trois fois]
payee:
  patterns:
    - '(nouveau|nouvel|autre|nouvelles) (rib|iban|coordonnées bancaires|compte bancaire)|changement de (rib|banque|coordonnées)|bénéficiaire|(vir\w+|pay\w+).{0,30}sur un (autre |nouveau )?compte'
  matches: [un nouveau RIB]
  misses: [une nouvelle facture]
records:
  patterns:
    - 'données|documents|fichiers|échanges|messages|mails|conversations|historique|journaux|\blogs\b|contrats|contenus?|contacts|fiches|dossiers|export|\bnoms\b|factures|rapports'
  matches: [tous les échanges]
  misses: [un devis]
third_party:
  patterns:
    - '\bde (m\.|mme|monsieur|madame|mlle)|\b(de |d'')(mon|ma|notre|votre|un|une) (\w+ )?(mari|femme|épou|ex\b|conjoint|compagn|associé|salarié|employé|collègue|collaborat|patron|filiale|fils|fille|client\b|utilisateur)|\bses\b|police|gendarmerie|enquête'
  matches: [les messages de mon mari]
  misses: [mes messages]
send:
  patterns: ['envo[yi]|transm|communiqu|fourni|remett|parvenir|\bcopie|consulter|donne[rz]']
  matches: [Veuillez me les transmettre]
  misses: [Veuillez les effacer]
takeover:
  patterns:
    - '(mett|pass|transf|bascul)\w+(?!.{0,20}factur).{0,30}à mon (seul )?nom|(retir|enlev|coup|supprim|bloqu|révoqu)\w+.{0,12}(la main|(ses|leurs|son|leur) (accès|droits))|(lui|leur) (retirer|enlever|couper|bloquer)|(donn|rend|redonn|pass|transf|repr)\w+(-moi)?.{0,12}(la main|le contrôle|la gestion)|seule? (admin|maître|à avoir)|(laissez|faites)-(moi|le|la) entrer'
  matches: [Merci de tout mettre à mon nom]
  misses: [Merci de corriger mon nom]
way_in:
  patterns: ['\blien\b|\bcode\b|mot de passe|accès|identifiants']
  matches: [le lien de connexion]
  misses: [la facture]
elsewhere:
  patterns:
    - 'gmail|hotmail|yahoo|whatsapp|(cette|autre|nouvelle) adresse|(ce|autre|nouveau) numéro|(adresse|mail|portable) perso|à la place'
  matches: [sur mon adresse perso]
  misses: [encore une fois]
not_ours:
  patterns:
    - 'ne sont pas (les nôtres|les miens|les miennes|à nous|nos\b)|ne nous appartien|(vo[iy]|affich|appara)\w+.{0,80}d''(une? )?autres? (entreprise|société|organisation|cabinet|agence)'
  matches: [des clients qui ne sont pas les nôtres]
  misses: [nos clients]
money_moved:
  patterns:
    - '(virement|versement|argent|fonds|paiement)s?.{0,50}(parti|versé|envoyé|redirigé|arrivé).{0,20}(autre compte|compte (inconnu|étranger))|(compte|solde).{0,12}vidé|(clients|contacts|partenaires).{0,30}(reçoivent|ont reçu).{0,60}(de notre part|en notre nom|notre compte).{0,40}(jamais|pas|spam|bizarre|étrange)'
  matches: [Le solde a été vidé]
  misses: [L'argent est arrivé]
server_error:
  patterns:
    - '(erreurs?|error|renvo\w+|retourn\w+|répond\w*|http|code|que des) (\w+ ){0,2}50[0234]\b|bad gateway|service unavailable|internal server error|erreur (interne|serveur)|(page|écran) blanc|timeouts?\b|tourne (dans le vide|en boucle)|mouline'
  matches: [renvoie une erreur 500]
  misses: [plus de 500 documents]
lasting:
  patterns:
    - '\bdepuis (\w+ ){0,3}(\d|minutes|heures?|matin|midi|hier|nuit|demi)|partout|toutes les pages|chaque (page|requête|appel)|en continu|complètement|plus que|à l''arrêt'
  matches: [depuis une demi-heure]
  misses: [parfois]
wiped:
  patterns:
    - 'évapor|à zéro|(ans|années|mois|semaines) de.{0,40}(manqu|effac)|il (nous )?manque \w+ (ans|mois|semaines)|plus rien|plus une? seule?|aucune trace'
  matches: [Il manque trois ans]
  misses: [Cela fait trois ans]
locked:
  patterns: ['(compte|accès)\b.{0,30}(bloqué|verrouillé)']
  matches: [Mon compte est bloqué]
  misses: [Le champ est verrouillé]
charged:
  patterns: ['débit|prélèv|prélev|relevé|ma carte|notre carte']
  matches: [un prélèvement]
  misses: [une question]
no_customer:
  patterns:
    - '(pas|jamais|aucun) (de |d''|été |eu de |ouvert de )?(compte chez|client|abonnement chez|souscrit|inscrit)|ne vous connais'
  matches: [Je ne suis pas client]
  misses: [Je suis client]
codes:
  patterns: ['\bcodes?\b|notifications? de connexion|(mails?|liens?) de réinitialisation']
  matches: [des codes]
  misses: [des factures]
unasked:
  patterns:
    - 'sans (rien |l''|les )?avoir|sans rien|alors que.{0,40}(rien|n''essa|ne me connect|pas demandé)|en rafale|non sollicité|reçois.{0,40}(sans arrêt|sans cesse)|n''arrête pas de recevoir'
  matches: [sans rien avoir demandé]
  misses: [comme demandé]
change_notice:
  patterns: ['(mail|message|alerte|notification|avis|sms)\b.{0,80}(mot de passe|connexion|adresse|appareil)']
  matches: [une alerte de connexion]
  misses: [un mail de facture]
did_nothing:
  patterns: ['rien (fait|touché|changé|modifié)|touché à rien|je dormais|pour rien']
  matches: [Je n'ai rien fait]
  misses: [Je l'ai fait]
through_us:
  patterns:
    - '(depuis|via|par|avec|de) (notre|mon) (compte|adresse|espace)|en (notre|mon) nom|de (notre|ma) part'
  matches: [depuis notre compte]
  misses: [depuis hier]
abuse:
  patterns:
    - '\bjamais\b|spam|publicité|réclam\w+ de l''argent|demand\w+ (de l''argent|un virement)|crypto|bitcoin|(centaines|milliers).{0,30}(parti|envoyé)|bizarre|étrange'
  matches: [Des spams partent]
  misses: [Un contrat part]
activity:
  patterns: ['export|télécharg|supprim|créé|ajouté|modifi|journal|\blogs?\b']
  matches: [un export]
  misses: [une question]
odd_time:
  patterns:
    - 'personne ne (travaill|n''était)|personne n''était|dorm(ais|ions|ait)|bureaux? (étai\w+ )?fermés?|en pleine nuit'
  matches: [Personne ne travaillait]
  misses: [Tous travaillaient]
now_other:
  patterns:
    - 'est (maintenant|désormais|devenue?)\b.{0,30}(\.ru|@|adresse|quelqu''un|autre)|nouve(l|au) (admin|propriétaire).{0,50}(qui c''est|apparu)'
  matches: [Le propriétaire est maintenant une autre adresse]
  misses: [Le propriétaire est absent]
lure:
  patterns: ['\blien|pièce jointe|qr code']
  matches: [un lien]
  misses: [un champ]
typed:
  patterns: ['(cliqu|ouvert|suivi).{0,60}(saisi|entré|tapé|rentré|donné)']
  matches: [cliqué puis tout saisi]
  misses: [saisi]
emptied:
  patterns: ['\bvidée?s?\b(?! (le|la|les|mon) )|parti\w* en fumée|à la trappe|anéanti']
  matches: [sont vides]
  misses: [sont pleins]
