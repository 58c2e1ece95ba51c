import pytest

from infra.privacy.masking import mask_secrets

FILLER = "a1B2c3D4" * 4


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("card 4242 4242 4242 4242.", "card [card number]."),
        ("4242-4242-4242-4242 12/28 123", "[card number] 12/28 [cvv]"),
        ("ORD-88 4242424242424242 150", "ORD-88 [card number] 150"),
        ("Amex 3782 822463 10005, CVV: 1234", "Amex [card number], CVV: [cvv]"),
        ("卡号４２４２４２４２４２４２４２４２，安全码123。", "卡号[card number]，安全码[cvv]。"),
        ("4242\u200b4242 4242\n4242", "[card number]"),
        ("my card number is 4242 4242 4242 4241", "my card number is [card number]"),
        ("My password is hunter2, help", "My password is [password], help"),
        ("my password is swordfish", "my password is [password]"),
        ("my password is sunshine but it fails", "my password is [password] but it fails"),
        (
            "The password for ana@acme.example is Tr0ub4dor&3",
            "The password for ana@acme.example is [password]",
        ),
        ('password: "correct horse battery"', "password: [password]"),
        ("DB_PASSWORD=s3cret!", "DB_PASSWORD=[password]"),
        ("密码是Abc12345，登不上", "密码是[password]，登不上"),
        ("密码是abc123,登不上", "密码是[password],登不上"),
        (f"key sk_live_{FILLER} leaked", "key [api key] leaked"),
        (f"api_key = {FILLER}", "api_key = [api key]"),
        (f"Authorization: Bearer {FILLER}", "Authorization: Bearer [token]"),
        (f"eyJ{FILLER}.{FILLER}.{FILLER}", "[token]"),
        (f"https://a.example/r?token={FILLER}&x=1", "https://a.example/r?token=[token]&x=1"),
        ("postgres://app:p@ss@db.example/x", "postgres://[credentials]@db.example/x"),
        (
            f"-----BEGIN PRIVATE KEY-----\n{FILLER}\nab==\n-----END PRIVATE KEY-----\nHelp",
            "[private key]\nHelp",
        ),
        (f"-----BEGIN RSA PRIVATE KEY-----\n{FILLER}\nWe were hacked", "[private key]\nWe were hacked"),
        ("Pay DE89 3704 0044 0532 0130 00 by 12 May", "Pay [iban] by 12 May"),
        ("to gb82west12345698765432.", "to [iban]."),
        ("BE68 5390 0754 7034 150 EUR", "[iban] 150 EUR"),
        ("FR14 2004 1010 0505\n0001 3M02 606 merci", "[iban] merci"),
        ("口座はNL91-ABNA-0417-1643-00です", "口座は[iban]です"),
        ("IBAN lautet: DE89 3704 0044 0532 0130 01 danke", "IBAN lautet: [iban] danke"),
        ("验证码是482913", "验证码是[code]"),
    ],
)
def test_secrets_are_masked(text, masked):
    assert mask_secrets(text) == masked
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "my password is not working",
        "My password was stolen. The password is incorrect. Password reset please",
        "Password: expired",
        "my password is somehow different, and the password was changed by someone",
        "I sent the password to ana@acme.example",
        "密码是错的，密码忘了，密码输错3次",
        "Refund $1,200.50 on in_1Nv0FGQ9RKHgCVdK and ch_3Nv0FGQ9RKHgCVdK2hYt7Q1x",
        "Tracking 1Z999AA10123456784, 9400 1000 0000 0000 0000 00, order 4242424242424242",
        "Call +1 415 555 0199 about the card ending 4242",
        "Our API key stopped working and the token expired",
        "https://app.example:8443/orders?id=1001",
        "VAT DE123456789, parcel DE89370400440532013001, at 10 on 2026-01-05 12 30",
        "全角，标点：保持不变！",
    ],
)
def test_everything_else_is_left_alone(text):
    assert mask_secrets(text) == text
