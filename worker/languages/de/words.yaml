# Everyday and support words. They settle the language of a text too short for the detector.
common:
  patterns:
    - '\b(der|das|und|ist|nicht|ich|wir|sie|ein|eine|einen|einem|mein|meine|meinen|meinem|unser|unsere)\b'
    - '\b(unserem|mit|für|auf|von|zu|dem|im|zum|zur|bitte|danke|vielen|hallo|guten|sehr|geehrte|grüße)\b'
    - '\b(ihr|ihre|ihnen|wird|werden|wurde|wurden|haben|habe|kann|können|möchte|wo|wie|warum|wann|ja)\b'
    - '\b(nein|noch|nach|bei|uns|mir|mich|sich|sind|seit|kein|keine|mehr|alle|alles|nichts|niemand)\b'
    - '\b(jemand|aber|oder|auch|schon|geht|hilfe|dringend|fehler|konto|passwort|zugang|zugriff)\b'
    - '\b(rechnung|bestellung|daten|erstattung|rückerstattung|geld|zurück|gehackt|gesperrt|verloren)\b'
    - '\b(vergessen|kündigung|störung|ausfall|erreichbar|einverstanden)\b'
  matches: [Konto gesperrt]
  misses: [Where is my order]
