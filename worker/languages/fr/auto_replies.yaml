# The lists are explained in en/auto_replies.yaml.
subject:
  patterns: ['réponse automatique|absente?( du bureau)?|absence|message d''absence']
  matches: [Réponse automatique]
  misses: [Réponse]
bounce_subject:
  patterns: ['non remis ?:|non distribuable ?:|échec de (la )?remise']
  matches: ['Non remis : Facture']
  misses: [Colis non remis]
bounce:
  patterns: ['votre (message|e-?mail|courriel) (à \S+ )?n''a (pas )?pu être (remis|distribué)']
  matches: [Votre message n'a pas pu être remis]
  misses: [Le colis n'a pas pu être remis]
reaction:
  patterns: ['a réagi (via|depuis|avec) gmail|a réagi à votre message']
  matches: [Ana a réagi via Gmail]
  misses: [Personne ne réagit]
away:
  patterns:
    - '\b(je suis|je serai|nous sommes) (actuellement )?(absente?s?|en congés?|en vacances|en déplacement|fermés)|ceci est une? (réponse|message) automatique'
  matches: [Je suis absente jusqu'au 3 janvier]
  misses: [Je suis au bureau]
usual:
  patterns:
    - '(merci de|veuillez|vous pouvez) (contacter|vous adresser|ne pas répondre|joindre|écrire)|(sans|pas|un) accès( limité)?'
  matches: [merci de contacter]
  misses: [merci de rembourser]
request:
  patterns:
    - '\b(merci de|veuillez|pouvez-vous|voudrais|souhaite|besoin|mais|oui|rembours\w+|annul\w+|résili\w+|compte|mot de passe|accès|commande|facture|colis|quelqu''un|piraté|erreur)\b'
  matches: [merci de rembourser]
  misses: [de retour lundi]
own_voice:
  patterns: ['\b(mon|mes|nos|notre)\b']
  matches: [Nos invitations reviennent]
  misses: [Votre message]
note_word:
  patterns:
    - 'je|nous|suis|serai|sommes|actuellement|absente?s?|en|congés?|vacances|déplacement|bureau|du|au|de|le|la|à|et|un|une|pour|jusqu''au|inclus|retour|mon|dès|votre|vos|vous|messages?|répondrai'
    - 'cas|d''urgence|toute|urgence|demande|urgente|merci|veuillez|pouvez|contacter|ceci|est|réponse|automatique|(lun|mar|mercre|jeu|vendre)di|janvier|février|mars|avril|mai|juin|juillet|août|\w+bre'
  matches: [absente]
  misses: ['42']
