# Everyday and support words. They settle the language of a text too short for the detector.
common:
  patterns:
    - '\b(le|la|les|de|des|du|un|une|est|sont|je|j''ai|nous|vous|votre|vos|notre|nos|mon|ma|mes|pas|ne)\b'
    - '\b(avec|sur|dans|qui|que|ce|cette|et|où|au|aux|il|elle|en|n''est|c''est|s''il|n''ai|n''arrive)\b'
    - '\b(quelqu''un|plaît|été|ont|avons|peux|puis|voudrais|veux|depuis|tous|tout|toutes|rien|personne)\b'
    - '\b(mais|aussi|très|pourquoi|bonjour|merci|oui|cordialement|svp|aide|erreur|compte|commande)\b'
    - '\b(facture|remboursement|rembourser|mot|passe|connexion|accès|données|panne|bloqué|oublié|colis)\b'
    - '\b(piratage|abonnement|d''accord)\b'
  matches: [Où est ma commande]
  misses: [Where is my order]
