greeting:
  patterns:
    - '(hallo|guten (tag|morgen|abend)|moin|servus|grüezi|sehr geehrte[rs]?|liebe[rs]?(?= (support|team|kunden)))\b( (zusammen|damen und herren|(support|kundenservice)(-team)?|team)\b)?'
  matches: [Sehr geehrte Damen und Herren]
  misses: [Gute Frage]
sign_off:
  patterns:
    - '(mit )?((freundlich|best|viel|lieb|herzlich|schön)e[nm]? |danke und (viele )?)?(grüßen?|gruß)|mfg|vg|lg|hochachtungsvoll'
  matches: [Mit freundlichen Grüßen]
  misses: [Ja bitte]
thanks:
  patterns: ['(vielen|besten|herzlichen) dank( im voraus)?|danke( schön| im voraus)?']
  matches: [Vielen Dank]
  misses: [Nein]
device:
  patterns:
    - '(gesendet )?(von|mit) mein(em|er) [\w -]{2,30} gesendet|gesendet (von|mit|über) (meinem \w+( \w+)?|(der )?(outlook|mail|yahoo|gmx|web\.de|proton)[\w .]{0,25})|outlook für \w+ (herunterladen|beziehen)'
    - 'diese nachricht wurde von meinem [\w .-]{2,50} gesendet'
  matches: [Von meinem iPhone gesendet]
  misses: [Von der falschen Adresse gesendet]
contact_label:
  patterns: ['\b(telefon|mobil|durchwahl)\b ?[:.]?|\bi\. ?[av]\.']
  matches: ['Telefon:']
  misses: [Mobilität]
small_word:
  patterns: ['\b(und|für|der|am)\b']
  matches: [Leiter für Einkauf]
  misses: [Einkauf]
job_title:
  patterns:
    - '(leiter|leiterin|leitung|geschäftsführ(er|erin|ung)|beauftragter?|referent(in)?|anwalt|anwältin|abteilung|buchhaltung|prokurist(in)?)\b'
  matches: [Datenschutzbeauftragte]
  misses: [Tischlampe]
company:
  patterns: ['\b(gmbh|ag|kg|ug|ohg|gbr)\b']
  matches: [Farn GmbH]
  misses: [Tag]
not_a_name:
  patterns: ['^(herr|frau|ihr|ihre)\b']
  matches: [Frau Weber]
  misses: [Herbert]
postscript:
  patterns: ['^(übrigens|außerdem|nachtrag|ach ja)']
  matches: [Übrigens fehlt ein Kabel]
  misses: [Weber]
message_word:
  patterns:
    - '\b(nein|nicht|kein\w*|aber|wenn|nur|statt|ohne|bitte|ich|wir|mein\w*|unser\w*|ist|sind|wurden?|hälfte|konto|passwort|\w*erstatt\w+|storn\w+|bestellung|rechnung|gehackt|gestohlen|gesperrt|dringend|hilfe|fehlt|kaputt|defekt|gutschein)\b'
  matches: [Nur die Hälfte]
  misses: [Anna Weber]
