# The lists are explained in en/stance.yaml. With no `condition` list, a yes confirms only if every word is known.
thing:
  patterns:
    - '(le |ce |mon |notre |votre |la |l''|cette )(remboursement|offre|montant|proposition)( de @amount)?'
    - '((la|ma|notre) )?(commande |facture )?@order|(les )?@amount|((le|la|les) )?@item|cela|ça'
  matches: ['le remboursement de @amount']
  misses: [une lampe]
chaser:
  patterns:
    - '(avez-vous |y a-t-il )?(des nouvelles|du nouveau)|où en est (ma|notre) demande|j''attends toujours( (une|votre) réponse)?|je (me permets de )?(vous )?relancer?'
  matches: [avez-vous des nouvelles]
  misses: [où est mon colis]
asks_us_to_confirm:
  patterns: ['(merci de|veuillez) (me |nous )?confirmer']
  matches: [merci de confirmer]
  misses: [je confirme]
"no":
  patterns:
    - 'non(,? merci)?|(je refuse|nous refusons)( <thing>)?|(je ne suis )?pas (d''accord|intéressée?)|je n''accepte pas( <thing>)?'
  matches: [non merci]
  misses: [oui merci]
go_ahead:
  patterns:
    - '(je (vous )?confirme|nous confirmons|j''accepte|nous acceptons|je valide|nous validons)( <thing>)?|allez-y|(c''est )?(confirm|valid|accept)[é]|bon pour accord'
    - '((vous pouvez|merci de|veuillez) procéder|procédez)( au remboursement)?|(je suis|nous sommes) d''accord'
  matches: [vous pouvez procéder au remboursement]
  misses: [plus tard]
"yes":
  patterns:
    - 'oui|ouais|bien sûr|volontiers|tout à fait|absolument|(<thing> )?(me|nous) (convient|va)|ça marche'
  matches: [cela me convient]
  misses: [non]
thanks:
  patterns:
    - '(un grand )?merci( beaucoup| bien| infiniment| encore| à vous| d''avance)*( (pour|de) <kindness>)?|(je vous remercie|nous vous remercions)( (pour|de) <kindness>)?'
  matches: [merci pour votre aide]
  misses: [commerce]
kindness:
  patterns: ['(votre |la |l''|ces? |cette )(aide|réponse|retour|réactivité|informations?|rapidité)( rapide)?']
  matches: [votre retour rapide]
  misses: [rien]
ok:
  patterns: ['(c''est )?(d''accord|entendu)|c''est (bon|ok)( pour (moi|nous))?|très bien']
  matches: [d'accord]
  misses: [faux]
refund:
  patterns: ['remboursez(-moi|-nous)?( <thing>)?']
  matches: [remboursez-moi]
  misses: [échangez]
detail:
  patterns: ['((pour|sur|de) )?<thing>|comme (proposé|convenu|indiqué)']
  matches: [comme convenu]
  misses: [autrement]
filler:
  patterns:
    - 's''il (vous|te) plaît|svp|et|alors|parfait|super|génial|bonjour|bien (reçu|noté)|c''est (noté|parfait|résolu)|bonne (journée|soirée)'
  matches: [parfait]
  misses: [mais]
negation:
  patterns: ['pas|jamais|aucune?']
  matches: [ce n'est pas ça]
  misses: [c'est ça]
objects:
  patterns:
    - 'mais|si|sauf|seulement|uniquement|à condition|plutôt|attendez|annul(er|ez|ation)|gard(e|er|ons)|échange\w*|pas de remboursement|pas encore'
  matches: [seulement la moitié]
  misses: [lampe cassée]
withdraws:
  patterns:
    - '((je|nous) (le |la |les |l'')gard(e|ons)|(vais|allons|préfère) (le |la |les |tout )garder|(je garde|nous gardons) (tout|la commande|l''article|le produit))( finalement)?<clause_end>'
    - '(annule[rz]?|annulons|retire|retirons) (ma|notre|la) demande( de remboursement)?<clause_end>|ne (veux|voulons|souhaite|souhaitons) plus (de|le|du) remboursement<clause_end>|laissez tomber'
  matches: [je le garde finalement]
  misses: [je ne veux plus le remboursement sur cette carte]
clause_end:
  patterns: ['(?<=\w)(?= ?($|[.,!]))']
  matches: [garde.]
  misses: ['...']
still_asks:
  patterns: ['si|mais|sauf|seulement|sinon|plutôt|n''annulez']
  matches: [sauf la lampe]
  misses: [je le garde]
postpones:
  patterns:
    - '^(non,? )?pas (encore|maintenant|pour (le moment|l''instant))(?=\W*$)|attendez( un peu)?|je (vais |dois )?(y )?réfléchi[rs]|je reviens vers vous'
  matches: [pas pour le moment]
  misses: [le colis n'est pas encore là]
