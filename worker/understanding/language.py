"""Tells English and Chinese from everything else. Terse text with no sign of another language is English."""

import re

from worker.understanding.findings import Language
from worker.understanding.plain import HAN


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH = _word_set(
    """
    the and to of is it for you your we our my me i this that with have has had was were be been are not can
    could would will please pls plz thanks thank hi hello dear regards refund order account help need want
    what when where how why which who from on at but or if they them there any get got back yes just still
    about money invoice payment charged shipping delivery password login cancel change update sent send does
    did don't can't it's i'm we're new wrong broken arrived tracking out up by all some after before more
    only these those than should cannot us its into here now hey sorry let know see find use team working
    work asap
    """
)
# Common words of other Latin-script languages that are not also English words or everyday abbreviations.
_FOREIGN = _word_set(
    """
    el los las una unos que por para con del es está esta estoy mi mis su sus pero como cómo cuando dónde
    donde
    hola gracias quiero quisiera necesito puedo pedido reembolso cuenta contraseña factura favor ayuda tengo
    devolución dinero llegado alguien buenos buenas días usted sí nuestro nuestra hemos le se lo la de en un
    al
    les des une est je j'ai nous vous votre notre mon ma mes pas ne pour avec sur dans qui ce cette et ou où
    du au
    bonjour merci commande remboursement rembourser compte n'est c'est s'il plaît voudrais veux été sont oui
    colis
    der das und ist nicht ich wir sie ein eine einen mein meine meinen unser unsere mit für auf von zu den
    dem
    bitte danke hallo guten bestellung rechnung konto passwort wurde haben habe kann möchte wo wie ja nein
    noch
    rückerstattung erstattung geld zurück gehackt sehr geehrte ihr ihre wird werden bei uns
    não nao meu minha você voce obrigado obrigada olá ola uma um quero preciso senha conta foi os ao seu sua
    il di che non sono mio mia ho vorrei grazie ciao buongiorno ordine rimborso della è gli questo dov'è
    het een ik niet mijn wij zijn voor graag bedankt bestelling terugbetaling wachtwoord wil heb waar
    och jag inte att är på vill tack hej jeg ikke og det har mitt återbetalning
    nie jest się proszę dzień dobry zamówienie zwrot moje mój chcę dziękuję czy
    bir ve için bu merhaba lütfen sipariş iade istiyorum hesabım teşekkürler
    saya yang dan tidak untuk dengan tolong pesanan kami akun ini ingin anda sudah
    tôi của không và cho được đơn hàng tiền xin chào muốn bạn
    ang ng ako po mga ko hindi mujhe mera meri hai nahi kya chahiye
    olen ei minun kiitos haluan prosím jsem vreau pentru mulțumesc kérem nem szeretnék
    """
)
_NOISE = re.compile(r"https?://\S+|(?<![\w.+-])[\w.+-]++@[\w.-]+|(?<![\w-])[a-z_-]*+\d[a-z0-9_-]*+")
_LATIN_WORD = re.compile(r"[a-zà-öø-ɏḀ-ỿ]+(?:'[a-z]+)?")
_HAN = re.compile(f"[{HAN}]")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
_OTHER_SCRIPT = re.compile(rf"[^\W\d_a-zªºµà-ɏḀ-ỿ{HAN}]")


def detect_language(text: str) -> Language:
    low = _NOISE.sub(" ", text.lower())
    words = _LATIN_WORD.findall(low)
    english = sum(word in ENGLISH for word in words)
    foreign = len({word for word in words if word in _FOREIGN})
    foreign_share = sum(word in _FOREIGN for word in words)
    if not low.isascii():
        han = len(_HAN.findall(low))
        if len(_KANA.findall(low)) > max(1, han / 10) and han + len(_KANA.findall(low)) > english * 2:
            return "unknown"
        if len(_OTHER_SCRIPT.findall(low)) > max(1, han, len("".join(words)) / 3):
            return "unknown"
        # Product names are in Latin letters too, so only common English words weigh against Chinese.
        if han >= 2 * english + (2 if english else 1) and han >= foreign_share and han * 4 > len(words):
            return "zh"
        accented = sum(not word.isascii() for word in words)
        if accented >= 2 and accented > 2 * english and accented * 5 >= len(words):
            return "unknown"
    if not english and _sounds_foreign(words):
        return "unknown"
    if foreign_share > english and (foreign >= 2 or (len(words) <= 3 and _has_long_foreign_word(words))):
        return "unknown"
    return "en"


def _sounds_foreign(words: list[str]) -> bool:
    """For languages with no word list: few English words have accents or end in a, i, o or u."""
    long_words = [word for word in words if len(word) > 4]
    odd = sum(word[-1] in "aiou" or not word.isascii() for word in long_words)
    return len(words) >= 4 and odd >= 2 and odd * 2 >= len(long_words)


def _has_long_foreign_word(words: list[str]) -> bool:
    return any(word in _FOREIGN and (len(word) > 4 or not word.isascii()) for word in words)
