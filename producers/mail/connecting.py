"""Works out the settings for a mailbox that is being connected by OAuth."""

from datetime import date

from infra.errors import Invalid
from infra.settings import PREFIX
from producers.mail.oauth import Provider
from producers.mail.settings import MailSettings, MailValues, Server


def settings_for(mailbox: str, provider: Provider, since: date) -> tuple[MailSettings, dict[str, str]]:
    """The whole settings, and the variables that must be added to reach them. What is set already stays."""
    given = MailValues.load()
    if given.imap_user and given.imap_user.lower() != mailbox.lower():
        raise Invalid(
            f"{PREFIX}IMAP_USER is {given.imap_user}. To change mailboxes, first remove the IMAP_ and SMTP_"
            " settings of the old one"
        )
    wanted = {
        "imap_url": provider.imap_url,
        "imap_user": mailbox,
        "imap_oauth": "true",
        "imap_since": since.isoformat(),
        "mail_from": mailbox,
        "mail_authserv_ids": provider.authserv_id,
    }
    is_relay = given.smtp_url and Server.at(given.smtp_url).security == "none"
    if not is_relay and (given.smtp_user or mailbox).lower() == mailbox.lower():
        wanted |= {"smtp_url": provider.smtp_url, "smtp_user": mailbox, "smtp_oauth": "true"}
    added = {name: value for name, value in wanted.items() if not getattr(given, name)}
    return MailSettings.load(**added), {f"{PREFIX}{name.upper()}": value for name, value in added.items()}
