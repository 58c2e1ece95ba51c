import pytest

from infra.privacy.masking import mask_secrets


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("card 4242/4242/4242/4242", "card [card number]"),
        ("4242_4242_4242_4242", "[card number]"),
        ("CC#4242424242424242", "CC#[card number]"),
        ("visa-4242424242424242", "visa-[card number]"),
        ("login ana@acme.example / Hunter2!x", "login ana@acme.example / [password]"),
        ("I use Tr0ub4dor&3 as my password", "I use [password] as my password"),
        ("password (Hunter2!x) does not work", "password ([password]) does not work"),
        ("the new password I set is Blue!Sky42.", "the new password I set is [password]."),
        ("我的密码就是abc12345", "我的密码就是[password]"),
        ("用Abc12345登录不了", "用[password]登录不了"),
        ("Passwort: geheim123", "Passwort: [password]"),
        ("here is the key: 9f8e7d6c5b4a39281706f5e4d3c2b1a0", "here is the key: [api key]"),
        ("curl -u ana:s3cr3t https://app.example", "curl -u [credentials] https://app.example"),
    ],
)
def test_a_secret_is_masked_without_the_usual_label_or_spacing(text, masked):
    assert mask_secrets(text) == masked
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "I cannot log in as Ana.Lee2@acme.example to see ORD-88, #10010001 or in_1Nv0FGQ9RKHgCVdK",
        "Login fails for Buyer2026@acme.example with parcel 1Z999AA10123456784",
        "Refund ORD-4242424242424242 and #4242424242424242",
        "We run Windows11Pro on every desk",
    ],
)
def test_ids_and_addresses_stay(text):
    assert mask_secrets(text) == text
