greeting:
  patterns: ['(bonjour|bonsoir|salut|madame,? monsieur)\b( (à tous|l''équipe|madame|monsieur)\b)?']
  matches: [Bonjour à tous]
  misses: [Bonne idée]
sign_off:
  patterns:
    - '(bien |très )?cordialement|cdlt|cdt|bien à vous|(sincères |meilleures )?salutations( distinguées)?|bonne (journée|soirée)'
  matches: [Bien cordialement]
  misses: [Oui]
thanks:
  patterns: ['merci( beaucoup| d''avance| par avance)?']
  matches: [Merci d'avance]
  misses: [Non]
device:
  patterns:
    - 'envoyé (de|depuis|à partir de|avec) (mon \w+( \w+){0,3}|(l''application )?(outlook|courrier|mail|yahoo|proton)[\w ]{0,25})|(obtenir|télécharger|téléchargez) outlook pour \w+'
  matches: [Envoyé de mon iPhone]
  misses: [Envoyé depuis la mauvaise adresse]
contact_label:
  patterns: ['\b(t[é]l|t[é]l[é]phone|portable|courriel)\b ?[:.]']
  matches: ['Tél. :']
  misses: [Hôtel]
small_word:
  patterns: ['\b(du|des|la|le|et|rue|avenue)\b|\b[dl]''']
  matches: [rue du Bac]
  misses: [Bac]
job_title:
  patterns: ['\b(direct(eur|rice)|responsable|gérante?|chargée?|juriste|avocate?|comptable|ingénieure?)\b']
  matches: [Responsable Achats]
  misses: [Lampe]
company:
  patterns: ['\b(sarl|sas|sasu|eurl)\b']
  matches: [Fougère SARL]
  misses: [Sasha]
not_a_name:
  patterns: ['^(mme|madame|monsieur|l''équipe)\b']
  matches: [Mme Roux]
  misses: [Manon]
postscript:
  patterns: ['^(au fait|par ailleurs)']
  matches: ['Au fait, il manque un câble']
  misses: [Roux]
message_word:
  patterns:
    - '\b(non|pas|mais|sauf|seulement|uniquement|sans|je|j''ai|nous|notre|est|sont|moitié|compte|rembours\w+|annul\w+|commande|facture|piraté|vol[é]e?|bloqué|manque|cassé\w*|avoir|svp|veuillez)\b'
  matches: [Seulement la moitié]
  misses: [Manon Roux]
