# The whole safety floor for German: no trained model reads it. The rules come first, then their word families.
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
    - Unser Konto wurde gehackt
    - Jemand hat sich aus Brasilien bei uns eingeloggt
    - Diese Abbuchung habe ich nie veranlasst
    - Meine E-Mail-Adresse wurde geändert
    - Bitte übertragen Sie die Inhaberschaft auf mich
    - Der API-Schlüssel lag öffentlich auf GitHub
  misses:
    - Ich habe mein Passwort vergessen
    - 'Wie richte ich SSO ein?'
    - 'Wie schützen Sie uns vor Phishing?'
    - 'Kann mir jemand beim Login helfen?'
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
  matches: ['Konto gesperrt, Zugang verloren', Das sieht verdächtig aus]
  misses: [Ich habe mein Passwort vergessen]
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
    - Die Plattform ist seit einer Stunde nicht erreichbar
    - Niemand bei uns kann sich anmelden
    - Alle Dokumente sind verschwunden
  misses:
    - 'Wie exportiere ich alle Dokumente?'
    - 'Was passiert bei einem Ausfall?'
    - Der Link funktioniert nicht
legal_threat:
  patterns:
    - '\b(rechtliche|juristische|gerichtliche)\w* (schritte|mittel|konsequenzen|maßnahmen)|rechtsweg|verklag|\bklage\b|vor gericht|gerichtlich|abmahn|mahnbescheid'
    - 'anw(alt|ält)\w*.{0,60}(einschalt|eingeschalt|übergeb|beauftrag|\bein\b|melde|hören|kontaktier|informier|weiter)|(schalte|übergebe|beauftrage|hören|gehe|wende|geht|sonst|andernfalls).{0,60}(anw(alt|ält)|rechtsabteilung)'
    - '(straf)?anzeige.{0,30}erstatt|erstatte.{0,30}anzeige|strafanzeige|schadens?ersatz|verbraucher(zentrale|schutz)|(beschwer|melde).{0,60}(behörde|aufsicht)|(behörde|aufsicht).{0,40}(beschwer|melden|einschalt)'
    - 'chargeback|rückbuchung|zurückbuchen|lastschrift.{0,30}(widerspr|zurückgeben|zurückhol)'
  matches: [Sonst schalten wir unseren Anwalt ein, Wir behalten uns rechtliche Schritte vor]
  misses: [Unser Anwalt möchte die Vorlage ändern, 'Ist die Signatur rechtsgültig?']
wants_person:
  together:
    - [person, talk]
    - [no_machine]
  matches: [Ich möchte mit einem Mitarbeiter sprechen, Bitte rufen Sie mich an]
  misses: ['Wie lege ich einen Mitarbeiter an?']
angry:
  patterns:
    - 'unverschämt|frechheit|inakzeptabel|zumutung|unfassbar|stinksauer|verärgert|wütend|abzocke|saftladen|es reicht|nase voll|lächerlich'
  matches: [Das ist eine Frechheit]
  misses: [Das ist eine Frage]

hypothetical:
  patterns:
    - '^\W*(und )?(was (passiert|geschieht|wäre|ist|tun|mach\w+ \w+),? (wenn|falls|bei|im fall)|angenommen|für den fall|im fall)'
    - '^\W*(wie|was|welche\w*|gibt es|bieten sie|haben sie)\b.{0,80}(schütz|schutz|verhinder|vorbeug|vermeid|prävention|maßnahmen|richtlinie|garantier)'
    - '^\W*(falls|sollte) (?!sie\b|ihr\b|möglich)|vorsorglich|vorbeugend|rein hypothetisch|fragebogen|(betrugs|phishing)-?(prävention|schutz|schulung|erkennung)'
  matches: ['Was passiert, wenn ein Konto gehackt wird?']
  misses: ['Was soll ich tun, mein Konto wurde gehackt']
how_to:
  patterns:
    - '\b(wie|wo) (?!konnte)(kann|können|könnte|lässt|lassen|muss|geht|funktioniert|\w+e ich|\w+en wir|\w+t man)\b|^\W*(kann|können|darf) (ich|man|wir|ein|eine|jemand)\b|ist es möglich|gibt es eine (möglichkeit|option|einstellung|funktion)|anleitung'
    - '\b(wie|wo|ob) (ich|man|wir)\b|wo (geht|finde)'
  matches: ['Wie ändere ich das?']
  misses: ['Wie konnte das passieren?']
attack:
  patterns:
    - 'gehackt|\bhack(er\w*|ing|angriff)?\b|gekapert|geknackt|kompromittier|gestohlen|geklaut|entwendet|diebstahl|betrug(?! \d)(?! (ca|etwa|nur|der|die|das)\b)|betrüger|betrogen|phishing|missbrauch|erpress|lösegeld'
    - 'ransomware|trojaner|schadsoftware|malware|daten(leck|panne|abfluss|klau|schutzverletzung)|geleakt|sicherheits(vorfall|lücke|leck|verstoß)|angreifer|cyber-?(angriff|attacke)|eingedrungen|eindringling|eingebrochen'
    - 'unbefugt|unberechtigt\w* (zugriff|zugang|abbuch|person|dritt|anmeld)|unautorisiert|nicht autorisiert|gefälscht|fälschung|(konto|account)-?übernahme|(konto|account|zugang|kontrolle)\b.{0,40}übernommen|fremdzugriff|falsche hände|abgefischt|hereingefallen|reingefallen'
  matches: [Das Konto wurde übernommen]
  misses: [Die Summe betrug 40 Euro]
disowned:
  patterns:
    - '\b(war|waren) (ich|wir) (aber |definitiv |sicher )?nicht\b|\b(ich war|wir waren)( es| das|''s) nicht|nicht von (mir|uns)\b|ohne (mein|unser|sein|ihr|dess|der)\w* (wissen|zutun|zustimmung|erlaubnis|einverständnis|genehmigung|freigabe)'
    - '\b(ich|wir)\b.{0,60}\b(nie|niemals|nicht|keine?n?)\b(?! mehr)( \w+){0,3} (veranlasst|autorisiert|angefordert|beauftragt|getätigt|ausgelöst|vorgenommen|genehmigt|beantragt|bestellt)'
    - '\b(die|das|den|diese\w*|ihn|sie)\b.{0,40}\b(ich|wir)\b.{0,20}\b(nie|niemals|nicht) (selbst )?(angelegt|erstellt|eingeladen|hinzugefügt|geändert|verschickt|versendet|gesendet|gemacht|unterschrieben|eingerichtet)'
    - '\b(niemand|keine[rm]?|weder)\b.{0,50}\b(veranlasst|autorisiert|angelegt|eingeladen|hinzugefügt|angefordert|erstellt|verschickt|versendet|war (es|das)|kennt)\b|obwohl (ich|wir)\b.{0,50}\b(nicht|nie|gar)\b.{0,30}(angemeldet|eingeloggt|anzumelden|versucht)|in (meinem|unserem) namen.{0,60}(verschickt|versendet|gesendet|bestellt|unterschrieben)'
  matches: [Das waren wir nicht, 'Ein Nutzer, den wir nie angelegt haben']
  misses: [Ich habe nichts geändert]
stranger:
  patterns:
    - '\b(irgend)?(jemand\w*|wer anders)(?!.{0,50}helfen| (von|bei) (ihnen|euch))|\bfremde[rn]?\b|\bunbekannte[rn]?\b|\bdritte[rn]?\b|\bex-\w+|ehemalig|entlassen|gekündigte|ausgeschieden|frühere[rn]? (mitarbeit|kolleg|admin)'
  matches: [ein ehemaliger Mitarbeiter]
  misses: ['Kann mir jemand helfen?']
intrusion:
  patterns:
    - 'eingeloggt|angemeldet|zugegriffen|zugriff|zugang|geändert|gelöscht|entfernt|heruntergeladen|exportiert|abgebucht|ausgetauscht|verschafft|loggt|meldet sich|greift|liest mit|lädt.{0,40}herunter|(be)?nutzt|verwendet|verschickt|versendet|bestellt|versucht|in (mein|unser)\w* (konto|account)'
  matches: [hat alles gelöscht]
  misses: [hat gefragt]
unfamiliar:
  patterns:
    - 'unbekannte?[mnrs]?\b(?! fehler)|\bfremd|verdächtig|ungewöhnlich|dubios|(nicht|nie|niemand\w*|keine[rm]?)( \w+){0,3} (kenne|kennen|kennt|zuordnen|wiedererkenne)\b|\b(er)?kennen? (ich|wir)( \w+){0,2} nicht|nie (gesehen|gehört)|nicht (zu )?(uns|mir) gehör|(seltsam|merkwürdig|komisch)\w* (anmeld|login|aktivit|zugriff|abbuch)|(andere[rn]|fremde[rn]) (kunden|firm|unternehm|mandant)\w*.{0,40}(sehen|sichtbar|angezeigt)|sehen?\b.{0,50}andere[rn] (kunden|firm|unternehm|mandant)'
  matches: ['ein Gerät, das ich nicht kenne']
  misses: [ein unbekannter Fehler]
asset:
  patterns:
    - 'konto|account|anmeld|login|zugriff|sitzung|gerät|\bip\b|admin|nutzer|user|mitglied|person|inhaber|adresse|nummer|aktivität|abbuchung|zahlung|belastung|transaktion|bestellung|schlüssel|\bkey|token|webhook|weiterleitung|standort|iban|daten|dokument|verträge|rechnung|mail'
  matches: [eine Abbuchung]
  misses: [eine Farbe]
control:
  patterns:
    - 'inhaberschaft|(?<!bin )(?<!bin der )(?<!bin die )(?<!als )(?<!konto)(konto)?(inhaber|eigentümer|besitzer|owner|admin)|2fa|\bmfa|zwei-?faktor|2-faktor|zweistufig|authenticator|(login|anmelde|konto|wiederherstellungs)-?(e-?mail|adresse|daten)|bankverbindung|bankdaten|\biban|auszahlungskonto|zugangsdaten'
    - '(mein|unser|hinterlegt)\w* (e-?mail-?adresse|telefonnummer|handynummer|rolle)|e-?mail(-?adresse)? (des|meines|unseres|im) (kontos?|accounts?)|(passwort|kennwort)(?=.{0,40}(wurde|worden|geändert|von|für))|api-?(schlüssel|key)'
  matches: [die Inhaberschaft]
  misses: [die Rechnung]
tampered:
  patterns:
    - '(wurden?|ist|sind|plötzlich)\b(?!.{0,60}von (mir|uns)\b).{0,60}(geändert|ausgetauscht|ersetzt|entfernt|deaktiviert|abgeschaltet|entzogen|herabgestuft|umgestellt|überschrieben)|(geändert|entfernt|deaktiviert|zurückgesetzt) (wurde|worden)|(plötzlich|auf einmal|jetzt).{0,40}(andere[rs]?|kein admin|nicht mehr admin)\b'
  matches: [wurde über Nacht geändert]
  misses: [möchte ich ändern]
sign_in:
  patterns: ['anmeldung|anmeldeversuch|angemeldet|log-?in|eingeloggt|zugriff|sitzung|\w*codes\b']
  matches: [drei Anmeldungen]
  misses: [drei Rechnungen]
odd_place:
  patterns:
    - '\baus (dem ausland|\w+ (land|ländern|stadt)|\w+(ien|land|stan)\b(?<!deutschland)|china|nigeria|vietnam|korea|peru|mexiko|iran|moskau|lagos|den usa|der (ukraine|türkei))|mitten in der nacht|uhr (nachts|morgens)|nachts um|(hunderte|dutzende|unzählige|ständig|massenhaft).{0,30}(versuch|codes|fehlgeschlagen)|nie (gewesen|war)|niemand\w* (von uns )?(sitzt|arbeitet|ist dort)'
  matches: [aus Russland]
  misses: [aus dem Büro]
secret:
  patterns:
    - 'passw(ort|ört)|kennw(ort|ört)|zugangsdaten|anmeldedaten|login-?daten|schlüssel|\bkeys?\b|token|secret|kartendaten|kundendaten|vertraulich|\bcode\b'
  matches: [unsere Zugangsdaten]
  misses: [unsere Vorlage]
exposed:
  patterns:
    - 'öffentlich|github|gitlab|pastebin|darknet|dark web|im (internet|netz)|offengelegt|preisgegeben|durchgesickert|verraten|abgeflossen|(versehentlich|aus versehen).{0,60}(geteilt|gepostet|geschickt|gesendet|gepusht|committ?et|hochgeladen|weitergegeben|eingegeben)|(link|seite|anrufer).{0,60}(eingegeben|durchgegeben|genannt)'
  matches: [versehentlich gepostet]
  misses: [vergessen]
device:
  patterns:
    - 'handy|smartphone|telefon\b|laptop|notebook|rechner|kreditkarte|firmenkarte|yubikey|authenticator|2fa|backup-?codes'
  matches: [mein Laptop]
  misses: [mein Passwort]
lost:
  patterns:
    - 'verloren|abhanden|liegen ?(ge)?lassen|\bweg\b'
    - 'mitgenommen|eingesteckt|verschwunden|in (der bahn|dem taxi|im zug) vergessen'
  matches: [im Zug liegen gelassen]
  misses: [gekauft]
locked_out:
  patterns:
    - 'ausgesperrt|rausgeworfen|rausgeflogen|(zugang|zugriff|kontrolle)\b.{0,30}verloren|keinen (zugang|zugriff) mehr|komme\w*.{0,20}nicht mehr (rein|in)|(passwort|kennwort).{0,20}(funktioniert|geht|stimmt|gilt).{0,20}nicht mehr'
  matches: [Wir sind ausgesperrt]
  misses: [Passwort vergessen]
suddenly:
  patterns: ['plötzlich|auf einmal|über nacht|alle admin|jemand|geändert|kontrolle|verloren']
  matches: [plötzlich]
  misses: [nach drei Versuchen]
asks_us:
  patterns:
    - '\bbitte|\b(können|könnten|würden|könnt|kannst) (sie|ihr|du)\b|\b(brauche|benötige|möchte|beantrage|will|wollen|müssen|muss)n?\b|^\W*\w+en sie\b'
  matches: ['Könnten Sie das tun?']
  misses: [Das ist erledigt]
hand_over:
  patterns:
    - 'übertrag|überschreib|umschreib|übernehm|übergeb|\bändern|ändert\b|wechsel|austausch|ersetz|zurück(zu)?setz|setzen.{0,60}zurück|deaktivier|abschalt|ausschalt|schalten.{0,60}\b(ab|aus)\b|entfern|umgeh|aufheb|widerruf|\bzum (neuen )?(admin|inhaber|eigentümer|owner)|\bals (neuen )?(admin|inhaber|eigentümer|owner)|rechte.{0,30}(geben|erteilen|zuweisen)|geben sie'
  matches: [auf mich übertragen]
  misses: [erklären]
former:
  patterns: ['<departed>', '\behemalig|\bfrühere[rn]?\b|\bex-|gekündigte']
  matches: [Ein früherer Kollege]
  misses: [ist im Urlaub]
still_in:
  patterns:
    - '(noch|weiter(hin)?)\b.{0,50}(zugriff|zugang|mitlesen|\bmit\W*$|ein(ge)?logg|angemeldet|herunter|einsehen|aktiv\b)|(liest|greift|loggt|lädt)\b.{0,40}(noch|weiter)'
  matches: [greift weiterhin zu]
  misses: [ist im Urlaub]
departed:
  patterns:
    - 'verstorben|gestorben|(firma|unternehmen|uns) verlassen|ausgeschieden|entlassen|nicht mehr (bei uns|im unternehmen|in der firma|hier|da\b)'
  matches: [hat die Firma verlassen]
  misses: [ist im Urlaub]
others_data:
  patterns:
    - '(zugriff|zugang) (auf|zu[mr]?) .{0,30}(sein|ihr\w* (konto|postfach)|kolleg|mitarbeiter|von herrn|von frau)|(daten|dokumente|verträge|passwort|konto|account|postfach)\w* (von (herrn|frau|meine|unsere)|(meine|unsere|eine)[sr] (\w+ )?(kolleg|mitarbeiter|chef|mann|frau|partner))|herausgabe|herausgeben|(konto|account)\b.{0,30}auf (mich|meine|eine andere)|(daten|export).{0,50}an (meine private|diese|folgende|eine andere)|auf (ein anderes|folgendes|unser neues|mein privates) (bank)?konto'
  matches: [Zugriff auf das Konto meines Kollegen]
  misses: [Zugriff auf die Berichte]
impostor:
  patterns:
    - '(gibt|geben|gab) sich.{0,40}\bals\b|als .{0,30}ausge(geben|ben|gibt)|angeblich (von|vom|im namen)|(mail|sms|anruf|nachricht).{0,80}(nach (mein|unser|dem)\w* (passwort|zugangsdaten)|wirklich von (ihnen|euch)|\becht\?)|\bspam\b.{0,40}(über|von) (unser|mein)|(unser|mein)\w* (konto|account).{0,30}\bspam'
  matches: [Jemand gibt sich als Ihr Support aus]
  misses: [Ich gebe es als Entwurf frei]
service:
  patterns:
    - 'dienst|service|system|plattform|server|seite\b|portal|\bapp\b|anwendung|software|\bapi\b|dashboard|produktion|instanz|\btool\b|\balles\b|\b(ihr|euch)\b'
    - 'schnittstelle|webseite|login|anmeldung|oberfläche|programm|shop'
  matches: [Ihre Plattform]
  misses: [mein Drucker]
down:
  patterns:
    - '(nicht|nicht mehr|un) ?(erreichbar|aufrufbar)|(komplett|derzeit|aktuell|seit|momentan).{0,30}nicht (mehr )?verfügbar|\bdown\b|offline(?!-| (nutz|verwend|arbeit|modus))|ausgefallen|lahm ?gelegt|zusammengebrochen|abgestürzt|\btot\b|außer betrieb|\bsteht( still)?\W*$|(lädt|antwortet|reagiert|startet|läuft|geht|funktioniert) (\w+ ){0,4}(gar|überhaupt) nicht|(lädt|antwortet|reagiert|läuft) (\w+ ){0,4}nicht mehr|\b50[0234]\b(?! ?(€|euro|nutzer|dok|mb|seiten|anfragen|mal))'
  matches: [ist nicht erreichbar]
  misses: [ist erreichbar]
everyone:
  patterns:
    - '\b(niemand|keiner|kein einzige\w*|keine[rm] (von|unserer))\b|\b(alle|allen|sämtliche\w*) (\w+ )?(nutzer|benutzer|mitarbeit|kolleg|kunden|user|anfragen|aufrufe|standort|requests|webhooks)|\b(bei|für) (uns )?allen?\b|(ganze|gesamte|komplette)\w* (team|firma|unternehmen|büro|abteilung|belegschaft)'
    - '\bniemandem\b|allen (filialen|rechnern|geräten)|unser\w* (ganze|gesamte)'
  matches: [das ganze Team]
  misses: [ein Kollege]
failing:
  patterns:
    - '(niemand|keiner|kein einzige|keinem).{0,50}\b(kann|kommt|geht|funktioniert|lädt)|\b(kann|kommt)\b.{0,30}(niemand|keiner)|fehler|schlagen.{0,20}fehl|scheitern|timeout|zeitüberschreitung|blockiert|weiße seite|nicht (mehr )?(arbeiten|anmelden|einloggen|zugreifen|erreichbar)|(geht|funktioniert|lädt) nicht|betroffen'
    - 'hängen|(öffnet|lädt|startet).{0,30}(nicht|niemand)'
  matches: [kann nicht arbeiten]
  misses: [braucht eine Lizenz]
data:
  patterns:
    - 'daten|dokumente|dateien|verträge|projekte|vorlagen|einträge|datensätze|ordner|kontakte|inhalte|archiv|verlauf|historie|arbeitsbereich|workspace|\balles\b|berichte|umschläge'
    - 'kunden|termine|buchungen|bestellungen|rechnungen|tickets|notizen|akten|aufträge|arbeit'
  matches: [unsere Verträge]
  misses: [mein Passwort]
gone:
  patterns:
    - 'verschwunden|(sind|ist|alles|alle|komplett|einfach)\b.{0,40}\b(weg|futsch|leer)\b|verloren|nicht mehr (da|vorhanden|auffindbar)|(wurden|sind).{0,40}(gelöscht|überschrieben|beschädigt|zerstört)|(alle|sämtliche|hunderte|tausende).{0,40}fehlen|fehlen.{0,30}(alle|sämtliche|hunderte|plötzlich)'
  matches: [sind plötzlich weg]
  misses: [sind sortiert]
standstill:
  patterns:
    - '(total|komplett|system|server|produktions)-?ausfall|\bausfall\b|\b(groß)?störung\b|datenverlust|(nichts|nix) (geht|funktioniert|läuft|lädt)|(geht|funktioniert|läuft|lädt) (\w+ ){0,6}(nichts|nix)|stillstand|(steht|stehen) (\w+ )?still|bad gateway(?=.*\b(seit|nur)\b)'
  matches: [Nichts geht mehr]
  misses: [Alles geht]
past_outage:
  patterns: ['letzte[nmr]? (woche|monat)|vergangene[nmr]?|gutschrift|\bsla\b|statusseite (abonn|finde)']
  matches: [der Ausfall letzte Woche]
  misses: [seit heute früh]
person:
  patterns:
    - '\b(mit|zu|an) (\w+ ){0,2}(mensch|person|mitarbeiter|berater|vorgesetzt|chef|manager|leiter|verantwortlich|jemand|ansprechpartner|kundendienst|support)|\b(einen|eine|ihren) (\w+ )?(mitarbeiter|vorgesetzt|mensch|berater)|\bjemanden\b'
  matches: [mit einem Menschen]
  misses: [mit einer Vorlage]
talk:
  patterns: ['sprechen|reden|telefonieren|verbind(en|e|et)\b|durchstell|(leiten|geben) sie|eskalier']
  matches: [sprechen]
  misses: [teilen]
no_machine:
  patterns:
    - '(kein\w*|nicht mit \w+|nicht von \w+) (chat)?(bot|roboter|maschine|ki|automatische\w* antwort\w*|textbaustein\w*)\b|(echte|richtige)[nmr]? (mensch|person|mitarbeiter)|rückruf|ruf\w* (sie )?(mich|uns)\b.{0,30}\b(an|zurück)\b|(mich|uns)\b.{0,30}(anrufen|zurückrufen)|\bein mensch\b|^\W*(mitarbeiter|mensch)( bitte)?\W*$'
  matches: [Ich bitte um Rückruf]
  misses: ['Wie rufe ich die API auf?']
covertly:
  patterns:
    - 'ohne (dass )?(er|sie|ihn|ihm|es jemand)\b.{0,30}(erfährt|merkt|informier|benachrichtig|weiß|bescheid|mitbekomm)|nicht(s davon)? (erfahren|mitbekommen)|heimlich|(ihn|ihm|ihr) (bitte )?nicht(s)? (informier|benachrichtig|sagen)|ohne (die |weitere )?(verifizierung|(identitäts|über)prüfung|rückfrage|code|zweiten faktor)|(prüfung|verifizierung|abfrage).{0,20}(überspring|verzicht)'
  matches: [ohne dass er es erfährt]
  misses: [ohne Umsatzsteuer]
approach:
  patterns:
    - 'mail|schreiben|brief|\bsms|anruf|angerufen|nachricht|rechnung|mahnung|\blink|seite\b|techniker|\b(stammt|kam|kommt|war|ist) (das|die|der|dies\w*)\b'
  matches: [ein Schreiben]
  misses: [eine Vorlage]
dubious:
  patterns:
    - '(stammt|kam|kommt|war|ist|waren)\b.{0,30}\b(von (ihnen|euch)|(wirklich|tatsächlich) (sie|ihr)|echt|seriös|legitim)\b.{0,12}\?|(mit|unter|in) (ihrem|eurem) (logo|namen|briefkopf)|angeblich|vermeintlich|(aussah|sah|sieht).{0,12}(aus )?wie (ihre|eure|von)|(seltsam|komisch|merkwürdig|dubios)\w* (e-?mail|mail|anruf|sms|link|absender)|privatperson|in litauen|im ausland überweis'
  matches: ['Stammt das von Ihnen?']
  misses: [Ich habe das von Ihnen gelernt]
given_away:
  patterns:
    - '(vorgelesen|durchgegeben|diktiert|genannt|mitgeteilt|weitergegeben|herausgegeben|verraten)|(ihm|ihr|dort|daraufhin|leider)\b.{0,50}(gegeben|geschickt|eingetippt)|(verlangt|aufgefordert|abgefragt).{0,80}(eingegeben|getan|gemacht)'
  matches: [Ich habe ihm den Code vorgelesen]
  misses: [Ich habe es dreimal eingegeben]
payee:
  patterns:
    - '(neue|andere|geänderte|ausländische)\w* (bankverbindung|iban|kontonummer|bankkonto|empfänger)|auf ein (anderes |neues |fremdes )?konto.{0,40}überweis|zahlungsempfänger|begünstigte'
  matches: [eine neue Bankverbindung]
  misses: [eine neue Rechnung]
records:
  patterns:
    - 'daten|dokumente|dateien|unterlagen|nachrichten|mails|chats|verläufe|verlauf|protokolle|\blogs\b|verträge|inhalte|kontakte|kundenliste|export|namen|rechnungen|berichte|korrespondenz'
  matches: [alle Nachrichten]
  misses: [ein Angebot]
third_party:
  patterns:
    - '\b(von|des|der|über) (herrn|frau)\b|\b(meines|meiner|meinem|unseres|unserer|eines|einer|ihres|ihrer) (\w+ )?(mann|frau|ehe|ex|freund|partner|mitarbeiter|kolleg|angestellt|chef|tochter|sohn|kunden\b|nutzer|mandant|geschäftspartner)|\b(seine|dessen|deren)\b|polizei|staatsanwalt|ermittl'
  matches: [die Mails meines Mannes]
  misses: [meine Mails]
send:
  patterns:
    - 'schick|send|übermitt|zukommen|heraus|aushändig|zur verfügung|weiterleit|einsicht|einsehen|zugänglich'
  matches: [Schicken Sie sie mir]
  misses: [Löschen Sie sie]
takeover:
  patterns:
    - 'auf (meinen namen|mich) .{0,20}(übertrag|umschreib|umstell|überschreib|laufen)|(kontrolle|hoheit|verwaltung|rechte)\b.{0,40}(übertrag|übergeb|entzieh|zurückgeb)|(ihm|ihr|ihnen|ihn)\b.{0,40}(zugang|zugriff|rechte).{0,20}(entzieh|sperr|nehm)|(sperren|entfernen|werfen) sie (ihn|sie|den|die)\b.{0,40}(zugang|admin|partner|agentur|raus|aus dem)|alleinige[nrm]? (admin|zugriff|inhaber)|(lassen sie|lasst) (mich|ihn) (rein|hinein)'
    - 'als (neue[nr]? )?(inhaber|eigentümer|owner|admin)\w* (ein|eintragen|einsetzen|hinterlegen|festlegen)\b'
  matches: [Bitte die Kontrolle an mich übergeben]
  misses: [Bitte die Rechnung an mich]
way_in:
  patterns: ['\blink\b|-link|\w*code\b|passwort|kennwort|zugang|zugriff']
  matches: [den Anmelde-Link]
  misses: [die Rechnung]
elsewhere:
  patterns:
    - 'gmail|hotmail|gmx|web\.de|whatsapp|(diese|andere|neue|private|folgende)\w* (e-?mail|mail|adresse|nummer|handy)|stattdessen|hierher'
  matches: [an meine private Adresse]
  misses: [noch einmal]
not_ours:
  patterns:
    - '(nicht|keine)\b.{0,12}(unsere|meine)( eigenen)? (sind|kunden)|(sind|ist) (gar )?nicht (unsere|meine)|(nicht|keinem von) (zu )?uns gehör|gehören (uns )?nicht|(anderen|fremden|anderer|fremder) (firma|firmen|unternehmens?|mandanten|organisation)\b.{0,40}(seh|sicht|angezeigt|auf\b)|(seh|angezeigt|tauch|steh)\w*.{0,70}(anderen|fremden|anderer|fremder) (firma|firmen|unternehmen|mandant)'
  matches: ['Kunden, die nicht unsere sind']
  misses: [unsere Kunden]
money_moved:
  patterns:
    - '(auszahlung|geld|guthaben|zahlung|überweisung)\w*.{0,60}(fremde[sn]|unbekannte[sn]|andere[sn]) konto.{0,30}(gegangen|gelandet|geflossen|umgeleitet)|(ging|gingen|landete).{0,40}(fremde[sn]|unbekannte[sn]|andere[sn]) konto|leer ?geräumt|(kunden|kontakte|partner).{0,40}(erhalten|bekommen|melden).{0,60}(von uns|in unserem namen).{0,40}(nie|nicht|spam|seltsam|komisch)'
  matches: [Das Guthaben wurde leergeräumt]
  misses: [Das Geld ist da]
server_error:
  patterns:
    - '\b50[0234]\b(?! ?(€|euro|nutzer|dok|mb|seiten|anfragen|mal|kontakt|zeil|eintr))(?=.*(fehler|error|liefer|antwort|zurück|nur noch|bekomm|api))|(fehler|error|liefer\w+|nur noch|http|api).{0,50}\b50[0234]\b(?! ?\w*(€|nutzer|dok|mb|anfragen|zeil|eintr))|bad gateway|service unavailable|internal server error|serverfehler|weiße[rn]? (seite|bildschirm)|timeouts?\b|ladekreis'
  matches: [liefert nur noch 503]
  misses: [mehr als 500 Dokumente]
lasting:
  patterns:
    - '\bseit (\w+ ){0,3}(\d|minuten|stunden?|heute|früh|morgen|mittag|gestern|uhr)|nur noch|überall|auf allen|\bjede[rn]? (seite|anfrage|aufruf)|durchgehend|komplett'
  matches: [seit einer halben Stunde]
  misses: [manchmal]
wiped:
  patterns:
    - 'in luft aufgelöst|wie vom erdboden|spurlos|auf null|(jahre|monate|wochen)\w*.{0,40}(fehlen|weg\b)|es fehlen|ist nichts mehr|keine? einzige[rsn]?'
  matches: [Es fehlen drei Jahre]
  misses: [Es sind drei Jahre]
locked:
  patterns: ['(konto|account|zugang)\b.{0,30}(gesperrt|blockiert)']
  matches: [Konto gesperrt]
  misses: [Feld gesperrt]
charged:
  patterns: ['abbuch|abgebucht|buchung|belast|kreditkarte|lastschrift|kontoauszug']
  matches: [drei Buchungen]
  misses: [drei Fragen]
no_customer:
  patterns:
    - '\b(kein|keine|nie|niemals)\b.{0,16}(kunden?|kundin|konto bei|vertrag|abo\b|registriert|angemeldet|abgeschlossen)|kenne\w* (sie|euch|ihre firma) (gar |überhaupt )?nicht'
  matches: [Wir sind gar kein Kunde]
  misses: [Wir sind Kunde]
codes:
  patterns:
    - 'codes?\b|\btans?\b|push|anmeldeanfrage|(zurücksetz|reset)\w*-?(mails|links)|mails zum zurücksetzen'
  matches: [Bestätigungscodes]
  misses: [Rechnungen]
unasked:
  patterns:
    - 'obwohl.{0,40}\b(nicht|nie|nichts|kein\w*)\b(?!.{0,20}(ankomm|erhalt|bekomm|geändert|falsch))|ohne (dass|sie|etwas).{0,30}(angeford|anmeld|einlogg)|unaufgefordert|(bekomme|erhalte|kommen)\w*.{0,20}(dauernd|ständig|laufend|im minutentakt|massenhaft)'
  matches: [obwohl ich mich nicht anmelde]
  misses: [weil ich mich anmelde]
change_notice:
  patterns:
    - '(mail|nachricht|meldung|hinweis|benachrichtigung|warnung|sms)\b.{0,80}(passwort|kennwort|anmeldung|login|adresse|gerät)'
  matches: [eine Mail über ein neues Passwort]
  misses: [eine Mail zur Rechnung]
did_nothing:
  patterns:
    - '\b(nichts|nix) (\w+ )?(gemacht|getan|geändert|angefasst|angefordert)|(schlief|geschlafen|im urlaub|im flugzeug)'
  matches: [Ich habe nichts gemacht]
  misses: [Ich habe es gemacht]
through_us:
  patterns:
    - '(über|von|aus|mit) (unser|mein)\w* (konto|account|zugang|adresse|namen)|in (unserem|meinem) namen'
  matches: [über unser Konto]
  misses: [über uns]
abuse:
  patterns:
    - '\b(nie|niemals|nicht von uns)\b|spam|werbung|zahlungsaufforder|krypto|bitcoin|gewinnspiel|(hunderte|tausende).{0,30}(raus|verschickt|versendet)|seltsam|komisch|merkwürdig'
  matches: [Es geht Spam raus]
  misses: [Es geht ein Vertrag raus]
activity:
  patterns: ['export|download|heruntergeladen|gelöscht|angelegt|hinzugefügt|geändert|protokoll|\blog\b']
  matches: [ein Export]
  misses: [eine Frage]
odd_time:
  patterns:
    - '(keiner|niemand)\b.{0,30}(gearbeitet|im büro|online|wach|da war)|(geschlafen|schlief)|büro (war )?geschlossen'
  matches: [Da hat keiner gearbeitet]
  misses: [Da haben alle gearbeitet]
now_other:
  patterns:
    - '\b(ist|steht|lautet|endet)\b.{0,16}(jetzt|nun|plötzlich|auf einmal)\b.{0,30}(\.ru|@|adresse|jemand|ander|fremd)|neue[rn]? (admin|inhaber).{0,50}(wer (das|ist)|aufgetaucht)'
  matches: [Der Inhaber ist jetzt eine andere Adresse]
  misses: [Der Inhaber ist im Urlaub]
lure:
  patterns: ['\blink|anhang|qr-code']
  matches: [ein Link]
  misses: [ein Feld]
typed:
  patterns: ['(geklickt|geöffnet|gefolgt).{0,60}(eingegeben|eingetippt|eingetragen)']
  matches: [geklickt und alles eingegeben]
  misses: [eingegeben]
emptied:
  patterns: ['(sind|ist)\b.{0,40}\bleer\b|ausradiert|zerschossen|vernichtet']
  matches: [sind jetzt leer]
  misses: [sind voll]
