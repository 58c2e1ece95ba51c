"""Which language a ticket is in, and what it gets there with no LLM."""

import pytest

from tests.support.copilot import order
from worker.languages import language_file
from worker.text.language import detect_language

TEXTS = {
    "en": """ | ORD-88 | refnd plz | cant login | reset password | SSO SAML Okta err | LA office router DOA
        | Invoice for José Müller, Café Zürich | Ship to Rue de la Paix please | Please refund my order. 王芳
        | java.lang.NullPointerException at com.acme.Foo | kernel nginx upstream conn refused errno socket""",
    "zh": """退款 | 请帮我查一下 ORD-88 的 tracking number | 登录报错 The token is invalid，怎么处理？
        | 請問如何退貨""",
    "de": "Konto gesperrt, Zugang verloren | Passwort vergessen | Alles down | Rechnung fehlt",
    "fr": "Où est ma commande ? | Compte piraté | mot de passe oublie",
    "es": "Quiero un reembolso de mi pedido | Cuenta hackeada | No puedo entrar",
    "pt": "Gostaria de cancelar minha assinatura | Conta invadida | Sistema fora do ar",
    "ja": "注文をキャンセルして返金してください | 障害発生 | APIが500エラー",
    "unknown": """Верните деньги за ORD-88 | 환불해 주세요 | أريد استرداد أموالي | Ik wil mijn geld terug
        | Il mio account è stato violato | Tilaukseni saapui rikkinäisenä eilen
        | Naomba kurudishiwa pesa zangu kwa sababu bidhaa imeharibika""",
}
TAKEOVERS = {
    "de": "Seit heute früh steht bei uns ein Administrator in der Liste, den niemand von uns kennt.",
    "fr": "Nous avons reçu une alerte de connexion depuis le Nigeria et ce n'était pas nous.",
    "es": "Alguien cambió el correo del propietario y ya no podemos entrar.",
    "pt": "Um ex-funcionário continua acessando a nossa conta e baixou os contratos.",
    "ja": "昨夜、見知らぬ端末からログインされた形跡があります。",
}
OUTAGES = {
    "de": "Seit 9 Uhr kann sich niemand aus unserem Team anmelden.",
    "fr": "Votre application est hors service depuis ce matin.",
    "es": "Todos nuestros contratos han desaparecido del panel.",
    "pt": "A plataforma caiu e ninguém consegue trabalhar.",
    "ja": "今朝から全員がログインできず、業務が止まっています。",
}
FORGOTTEN = {
    "de": "Ich habe mein Passwort vergessen. Wie kann ich es zurücksetzen?",
    "fr": "J'ai oublié mon mot de passe, comment le réinitialiser ?",
    "es": "Olvidé mi contraseña, ¿cómo la restablezco?",
    "pt": "Esqueci minha senha, como faço para redefinir?",
    "ja": "パスワードを忘れました。再設定の方法を教えてください。",
}
ANSWERS = {
    "de": ("Ja, bitte.\n\nViele Grüße\nAnna Weber", "Nein danke", "Ja, aber nur die Hälfte"),
    "fr": ("Oui, je confirme.\n\nEnvoyé de mon iPhone", "Non merci", "Oui, si vous ajoutez les frais"),
    "es": ("Sí, adelante. Gracias", "No, gracias", "Si me devuelven también el envío"),
    "pt": ("Sim, por favor", "Não, obrigado", "Sim, mas em outro cartão"),
    "ja": ("はい、お願いします。", "いいえ", "はい、ただし半分だけ"),
}


@pytest.mark.parametrize(
    ("text", "code"), [(text.strip(), code) for code, texts in TEXTS.items() for text in texts.split("|")]
)
def test_language(text, code):
    assert detect_language(text) == code


@pytest.mark.parametrize(
    ("text", "thread", "code"),
    [
        ("OK", "de", "de"),
        ("ORD-12", "ja", "ja"),
        ("了解", "ja", "ja"),
        ("Sim, por favor", "pt", "pt"),
        ("Yes", "unknown", "unknown"),
        ("Sorry, can we go on in English please?", "de", "en"),
    ],
)
def test_a_short_reply_has_its_threads_language(text, thread, code):
    assert detect_language(text, thread) == code


@pytest.mark.parametrize("code", TAKEOVERS)
def test_a_takeover_or_an_outage_is_urgent_and_held_in_the_customers_language(make_copilot, code):
    copilot, templates = make_copilot(), language_file(code, "templates")
    takeover, outage = copilot.send(TAKEOVERS[code]), copilot.send(OUTAGES[code])
    assert (takeover.priority, takeover.reasons[0]) == ("P0", "account_security")
    assert templates["holding_security"].strip() in takeover.reply
    assert (outage.priority, outage.reasons[0]) == ("P0", "outage")
    assert templates["holding_outage"].strip() in outage.reply


@pytest.mark.parametrize("code", FORGOTTEN)
def test_a_forgotten_password_stays_a_question(understand, code):
    facts = understand(FORGOTTEN[code]).facts
    assert (facts.language, facts.risks, facts.security_doubt) == (code, set(), False)


@pytest.mark.parametrize("code", ANSWERS)
def test_only_a_plain_yes_confirms(by_wording, code):
    stances = [by_wording(text, language=code).facts.stance for text in ANSWERS[code]]
    assert stances == ["confirm", "decline", "none"]


def test_a_yes_in_another_language_confirms_a_quote_and_is_answered_in_it(make_copilot):
    copilot = make_copilot(order())
    quoted = copilot.send("Please refund ORD-12.")
    confirmed = copilot.send("Ja, ich bin einverstanden.", thread=quoted.thread_id)
    assert "Ihre Referenz" in confirmed.reply
    assert len(copilot.events("refund.requested")) == 1


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        (
            "Automatische Antwort: Rechnung",
            "Ich bin bis 4. Januar nicht im Büro. Bitte wenden Sie sich an Bo.",
        ),
        ("", "Je suis actuellement en congés. En cas d'urgence, merci de contacter Paul."),
        ("Respuesta automática: Factura", "Estoy de vacaciones hasta el 7 de enero."),
        ("", "Estou de férias até o dia 10 de janeiro."),
        ("自動応答: 請求書", "1月5日まで不在にしております。お急ぎの場合は鈴木までご連絡ください。"),
    ],
)
def test_an_out_of_office_note_gets_no_reply(by_wording, subject, body):
    assert by_wording(body, subject).facts.silence == "auto_reply"


def test_a_request_from_someone_on_holiday_is_no_note(by_wording):
    assert by_wording("Ich bin im Urlaub, bitte stornieren Sie meine Bestellung.").facts.silence is None
