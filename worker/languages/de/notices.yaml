# The lists are explained in en/notices.yaml.
notice:
  patterns:
    - '^(diese|der inhalt dieser|die in dieser) (e-?mail|nachricht|mitteilung)\b(?!-).{0,120}(vertraulich|geschützt|ausschließlich für|auf viren|außerhalb|extern)'
    - '^(wenn|falls|sollten) sie .{0,30}(nicht der .{0,30}(adressat|empfänger)|irrtümlich|versehentlich erhalten)'
    - '^(das|die|jede\w*) (unerlaubte|unbefugte|form der).{0,160}(nicht gestattet|untersagt|verboten|unzulässig)'
    - '^(sitz der gesellschaft|registergericht|amtsgericht \w+,? hrb|handelsregister|ust-?id\w*|geschäftsführer(in)?:|vorstand:)|^(informationen|hinweise) zum datenschutz.{0,60}finden sie'
    - '^(bitte )?(klicken|öffnen) sie (nicht|keine|nur).{0,60}(links|anhänge)|^externe (e-?mail|nachricht|absender)\W*$|^sie erhalten nicht (oft|häufig) e-?mails von \S+'
    - '^unsere (bankverbindung|bankdaten|kontodaten) (ändert|ändern|wird|werden) .{0,20}(nie|niemals|nicht)\b|^wir (werden|fragen) sie (nie|niemals).{0,60}(passwort|zugangsdaten|pin)'
    - '^(vorsicht|warnung|schützen sie sich) vor (\w+ )?(betrug|betrügern|phishing|cyberkriminalität)\W*$|^bitte (denken|prüfen) sie.{0,60}(umwelt|ausdruck)'
    - '^(wenn|falls) sie (diese\w* \w+|das|dies) nicht .{0,20}(aufgegeben|getätigt|angefordert|veranlasst|waren).{0,60}(kontaktieren|wenden|ignorieren|melden) sie|<mailing>'
  matches: [Der Inhalt dieser Mitteilung ist rechtlich geschützt.]
  misses: [Diese E-Mail-Adresse ist extern geändert worden.]
mailing:
  patterns:
    - '^(hier |vom )?(newsletter )?(abbestellen|abmelden)\W*$|^sie erhalten diese (e-?mail|nachricht),? weil'
  matches: [Newsletter abbestellen]
  misses: ['Wie kann ich mich abmelden?']
heading:
  patterns: ['(wichtiger |rechtlicher )?(achtung|vorsicht|warnung|\w*hinweis|haftungsausschluss|extern)']
  matches: [Sicherheitshinweis]
  misses: [Konto gehackt]
advice:
  patterns:
    - '^(bitte )?(geben|teilen) sie (nie|niemals|keine)|^(bitte )?melden sie verdächtige|^(bitte )?(informieren|benachrichtigen) sie .{0,20}absender|^(erfahren sie|seien sie vorsichtig|im zweifel)|^es (könnte|kann) sich um .{0,20}phishing'
  matches: [Geben Sie niemals Ihr Passwort weiter.]
  misses: [Geben Sie mir Zugriff.]
tagline:
  patterns: ['versandkostenfrei|kostenlose[rn]? (versand|lieferung)|^(folgen|besuchen) sie uns|% rabatt']
  matches: ['Versandkostenfrei ab 50 €']
  misses: [Den Versand auch]
objection:
  patterns: ['\b(ich|mein\w*|aber|nicht|trotzdem|\w*erstatt\w+)\b']
  matches: [aber berechnet]
  misses: ['ab 50 €']
personal:
  patterns:
    - '\b(ich|mein\w*|mir|mich|heute|gestern|jemand|gehackt|gestohlen|\w*erstatt\w+)\b|\bunser\w* (konto|account|passwort|zugang|admin)\b|\?'
  matches: [Mein Konto wurde gehackt.]
  misses: [Unsere Bankverbindung ändert sich nie.]

# A quoted receipt, a warning in it that only supposes, and what shows a sentence to be the customer's.
receipt:
  patterns: ['(?:ihre? )?(?:quittung|zahlungsbeleg|zahlungsbestätigung)|(?:vielen )?dank\w* für ihre (?:zahlung|bestellung)']
  matches: [Vielen Dank für Ihre Zahlung]
  misses: [Sicherheitswarnung]
supposition:
  patterns: ['^(?:falls|wenn|sollten) (?:sie|ihnen|diese)\b.*']
  matches: [Falls Sie das nicht waren rufen Sie an]
  misses: [Das Konto wurde gehackt]
own_voice:
  patterns: ['\b(?:ich|mein\w*|mir|mich|gestern|unser\w* (?:konto|karte|zugang))\b']
  matches: [Meine Karte]
  misses: [Ihre Karte]
