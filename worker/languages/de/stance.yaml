# The lists are explained in en/stance.yaml. With no `condition` list, a yes confirms only if every word is known.
thing:
  patterns:
    - '((die|der|den|das|meine|unsere|diese[nrs]?|ihr|ihrem|dem) )?(rück)?(erstattung|zahlung|angebot|betrag|gutschrift|vorschlag)( (von|über|in höhe von) @amount)?'
    - '((die|der|meine|unsere) )?(bestellung |rechnung )?@order|((die|den) )?@amount|((die|den|das) )?@item|das|es|damit'
  matches: ['die erstattung von @amount']
  misses: [eine lampe]
chaser:
  patterns:
    - 'gibt es (schon |bereits )?(etwas neues|neuigkeiten|ein update)|wie ist der (aktuelle )?stand|(ich |wir )?warten? (immer )?noch( auf (eine )?antwort)?|(ich )?wollte (nur |kurz |mal )*nachfragen'
  matches: [gibt es schon neuigkeiten]
  misses: [wo ist mein paket]
asks_us_to_confirm:
  patterns: ['bitte bestätigen( sie)?|bestätigen sie']
  matches: [bitte bestätigen sie]
  misses: [ich bestätige]
"no":
  patterns:
    - 'nein(,? danke)?|nee|lieber nicht|kein interesse|(ich bin |wir sind )?(damit )?nicht einverstanden|(ich lehne|wir lehnen)( <thing>)? ab|abgelehnt'
  matches: [nein danke]
  misses: [ja bitte]
go_ahead:
  patterns:
    - '(hiermit )?(ich |wir )?(bestätige|akzeptiere)n?( ich| wir)?( hiermit)?( <thing>)?|bestätigt|akzeptiert|(ich bin |wir sind )?((mit )?<thing> )?einverstanden'
    - '(ich nehme|wir nehmen) <thing>( gerne?)? an|(ich stimme|wir stimmen)( <thing>)? zu|(machen|tun) sie (das|es)( so)?|(fahren sie|bitte) fort(fahren)?|(<thing> )?(so )?(veranlassen|durchführen|ausführen)|(veranlassen sie|führen sie) <thing>( durch)?'
  matches: [ich bin einverstanden]
  misses: [vielleicht später]
"yes":
  patterns:
    - 'ja(wohl)?|(sehr )?gerne?|genau|natürlich|selbstverständlich|(das )?passt( so)?( für (mich|uns))?|(das ist )?(korrekt|richtig)|klingt gut'
  matches: [ja]
  misses: [nein]
thanks:
  patterns:
    - '((vielen|herzlichen|besten|lieben) )+dank( für <kindness>)?|danke( schön| sehr|schön)?( ihnen| euch)?( für <kindness>)?'
  matches: [vielen dank für die schnelle hilfe]
  misses: [leider]
kindness:
  patterns:
    - '(die|ihre|eure) ((schnelle|rasche|freundliche) )?(hilfe|antwort|rückmeldung|unterstützung|info|auskunft|bearbeitung|mühe)'
  matches: [ihre hilfe]
  misses: [nichts]
ok:
  patterns: ['(<thing> ist |geht )?in ordnung|alles klar']
  matches: [das ist in ordnung]
  misses: [falsch]
refund:
  patterns: ['erstatten sie( mir| uns)?( <thing>)?|(zurück)?erstatten']
  matches: [erstatten sie den betrag]
  misses: [umtauschen]
detail:
  patterns: ['((für|zur?) )?<thing>|wie (angeboten|vorgeschlagen|besprochen)']
  matches: [wie angeboten]
  misses: [anders]
filler:
  patterns:
    - 'bitte|und|dann|super|prima|perfekt|gut|toll|wunderbar|hallo|verstanden|(das |es )?hat (geklappt|geholfen|funktioniert)|(einen )?schönen tag( noch)?'
  matches: [prima]
  misses: [aber]
negation:
  patterns: ['nicht|kein\w*|nie|nein']
  matches: [das stimmt nicht]
  misses: [das stimmt]
objects:
  patterns:
    - 'aber|wenn|sofern|nur|statt\w*|außer|warten|stornier\w+|behalte\w*|umtausch\w*|keine (rück)?erstattung|nicht erstatten|doch nicht|noch nicht'
  matches: [nur wenn es heute geht]
  misses: [lampe defekt]
withdraws:
  patterns:
    - '(ich |wir )?(behalten?( ich| wir)? (es|sie|ihn|alles|die (ware|bestellung)|@order|\w+ @item)( doch| lieber)*|(möchten?|werden?) (es|sie|ihn|alles|die ware) (doch |lieber )*behalten)<clause_end>'
    - '(ziehen?|nehmen?) (meine|unsere|die|den) \w*(anfrage|antrag|erstattung) zurück|(brauche|möchte|benötige)n? (doch )?(keine (rück)?erstattung( mehr)?|die (rück)?erstattung (doch )?nicht( mehr)?)<clause_end>|hat sich erledigt'
  matches: [ich behalte es doch]
  misses: [ich möchte die erstattung nicht auf die alte karte]
clause_end:
  patterns: ['(?<=\w)(?= ?($|[.,!]))']
  matches: [behalten.]
  misses: ['...']
still_asks:
  patterns: ['wenn|aber|außer|nur|sonst|sofern|statt\w*']
  matches: [außer der lampe]
  misses: [ich behalte es]
postpones:
  patterns:
    - '^(bitte |nein,? )?noch nicht(?=\W*$)|(bitte )?warten sie( bitte)?( noch)?|bitte (noch )?warten|ich (überlege|melde mich)( es mir)?( noch| später| wieder)?'
  matches: [bitte noch warten]
  misses: [die ware ist noch nicht da]
