subject_prefix:
  patterns: ['(tr|rép) ?:|\[externe\]']
  matches: ['TR :']
  misses: [Trois]
divider:
  patterns: ['message (d''origine|original|transféré)|début du message (réexpédié|transféré) ?:']
  matches: [Message d'origine]
  misses: [Mon message]
attribution:
  patterns: ['^Le .{4,200}a écrit ?:$']
  matches: ['Le 8 juil. 2026, Ana a écrit :']
  misses: ['Le problème :']
sender_label:
  patterns: ['de|expéditeur']
  matches: [De]
  misses: [Objet]
subject_label:
  patterns: ['objet|sujet']
  matches: [Objet]
  misses: [De]
other_label:
  patterns: ['envoyé( le)?|[à]|pour|destinataire|répondre à']
  matches: [Envoyé]
  misses: [Erreur]
routing_word:
  patterns:
    - '\b(le|écrit|(lun|mar|mer|jeu|ven|sam)(\.|\w*di)|dim(\.|anche)|janv(ier)?|févr(ier)?|mars|avr(il)?|mai|juin|juil(let)?|août|sept(embre)?|oct(obre)?|nov(embre)?|déc(embre)?)(?!\w)'
  matches: [vendredi]
  misses: [piraté]
