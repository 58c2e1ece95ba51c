# The lists are explained in en/notices.yaml.
notice:
  patterns:
    - '^(ce|cet|le présent|les informations contenues dans ce) (message|courriel|e-?mail|mail)\b.{0,140}(confidentiel|exclusi|extérieur|externe|antivirus)'
    - '^si vous (n''êtes pas (le|son) destinataire|(avez reçu|recevez|l''avez reçu).{0,30}par erreur)|^toute (utilisation|diffusion|publication|reproduction|divulgation|copie).{0,160}interdite'
    - '^.{0,60}décline toute responsabilité|^.{0,50}\bau capital de\b|^(rcs|siret|siren)\b|^(pensez à l''environnement|n''imprimez ce|avant d''imprimer)'
    - '^(ne cliquez|n''ouvrez) (pas|sur aucun|aucun|jamais).{0,60}(liens?|pièces? jointes?)|^(e-?mail|message|courriel|expéditeur) externe\W*$|^vous (ne recevez|n''obtenez) pas souvent d.{0,20} de (la part de )?\S+'
    - '^nos coordonnées bancaires ne (changent|changeront|seront) (jamais|pas)|^nous ne vous demanderons jamais|^(attention|soyez vigilants?) (à la|aux?|face aux?) (fraudes?|phishing|arnaques?)\W*$'
    - '^si vous n''êtes pas à l''origine de .{0,60}(contactez|ignor|signal)|<mailing>'
  matches: [Ce message et ses pièces jointes sont confidentiels.]
  misses: [Ce message est urgent.]
mailing:
  patterns:
    - '^(cliquez ici pour |pour )?(se |vous )?(désabonner|désinscrire)(,? cliquez ici)?\W*$|^vous recevez (ce|cet) \S+ (car|parce)'
  matches: [Se désabonner]
  misses: ['Comment se désabonner ?']
heading:
  patterns: ['(avertissement|avis|mise en garde|externe)( de (confidentialité|sécurité))?']
  matches: [Avis de confidentialité]
  misses: [Compte piraté]
advice:
  patterns:
    - '^ne (communiquez|partagez|donnez) jamais|^signalez (tout|les)|^(merci de|veuillez) (le |en )?(détruire|supprimer (ce|le) message|(avertir|informer|prévenir) (immédiatement )?l''expéditeur)|^(en cas de doute|soyez (prudent|vigilant)|découvrez pourquoi)|^il (peut|pourrait) s''agir d'
  matches: [Ne communiquez jamais votre mot de passe.]
  misses: [Ne remboursez pas.]
tagline:
  patterns: ['livraison (gratuite|offerte)|^(suivez|retrouvez)-nous|% de (remise|réduction)']
  matches: ['Livraison offerte dès 50 €']
  misses: [La livraison aussi]
objection:
  patterns: ['\b(je|j''ai|mais|pas|pourtant|rembours\w+)\b']
  matches: [mais facturée]
  misses: ['dès 50 €']
personal:
  patterns:
    - '\b(je|j''|mon|ma|mes|moi|aujourd''hui|hier|quelqu''un|piraté|vol[é]|rembours\w+)\b|\bnotre (compte|mot de passe|accès|admin)\b|\?'
  matches: [Mon compte est piraté.]
  misses: [Nos coordonnées bancaires ne changent jamais.]

# A quoted receipt, a warning in it that only supposes, and what shows a sentence to be the customer's.
receipt:
  patterns: ['(?:votre )?reçu\b|merci (?:pour|de) votre (?:paiement|commande|achat)']
  matches: [Merci pour votre paiement]
  misses: [Alerte de sécurité]
supposition:
  patterns: ['^(?:si (?:vous|ce|cette)|en cas d)\b.*']
  matches: [Si vous ne reconnaissez pas ce paiement appelez]
  misses: [La carte a été volée]
own_voice:
  patterns: ['\b(?:je|j''\w+|mon|ma|mes|moi|hier|notre (?:compte|carte))\b']
  matches: [Ma carte]
  misses: [Votre carte]
