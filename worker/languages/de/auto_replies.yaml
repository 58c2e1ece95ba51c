# The lists are explained in en/auto_replies.yaml.
subject:
  patterns: ['automatische antwort|abwesenheit(snotiz|smeldung)?|abwesend|außer haus|nicht im büro']
  matches: [Automatische Antwort]
  misses: [Antwort]
bounce_subject:
  patterns: ['unzustellbar:|nicht zustellbar:']
  matches: ['Unzustellbar: Rechnung']
  misses: [Paket unzustellbar]
bounce:
  patterns: ['ihre (nachricht|e-?mail) (an \S+ )?(konnte nicht zugestellt|wurde nicht zugestellt)']
  matches: [Ihre Nachricht konnte nicht zugestellt werden]
  misses: [Das Paket wurde nicht zugestellt]
reaction:
  patterns: ['hat (über|per|mit) gmail reagiert|hat auf ihre nachricht reagiert']
  matches: [Ana hat über Gmail reagiert]
  misses: [Niemand reagiert]
away:
  patterns:
    - '\b(bin|sind|befinde)\b.{0,70}(nicht im (büro|haus)|außer haus|abwesend|im urlaub|in elternzeit|nicht erreichbar)|automatisch (erstellte|generierte) (antwort|nachricht|e-?mail)'
  matches: [Ich bin bis Montag nicht im Büro]
  misses: [Ich bin im Büro]
usual:
  patterns:
    - '(bitte )?(wenden|kontaktieren|antworten) sie( sich)?( bitte)?|(keinen|eingeschränkt\w*) (zugriff|zugang)|bitte um (ihr )?verständnis'
  matches: [wenden Sie sich bitte an]
  misses: [bitte erstatten]
request:
  patterns:
    - '\b(bitte|können sie|möchte\w*|brauche\w*|aber|ja|\w*erstatt\w+|kündig\w+|storn\w+|konto|passwort|zugang|zugriff|bestellung|rechnung|paket|jemand|gehackt|fehler)\b'
  matches: [bitte erstatten]
  misses: [ab Montag zurück]
own_voice:
  patterns: ['\b(mein|unser)\w*']
  matches: [Unsere Einladungen kommen zurück]
  misses: [Ihre Nachricht]
note_word:
  patterns:
    - 'ich|wir|bin|sind|befinde|mich|bis|vom|zum|ab|am|an|im|in|nicht|außer|abwesend|erreichbar|wieder|zurück|für|und|oder|die|der|den|dem|das|meine[nr]?|nach|sich|bitte|wenden'
    - 'dringenden|derzeit|zurzeit|aktuell|einschließlich|werden?|wird|beantworten|weitergeleitet|gelesen|bearbeitet|vielen|dieser?|ist|eine|automatisch|erstellte|generierte|unter|mit|da'
  matches: [abwesend]
  misses: ['42']
