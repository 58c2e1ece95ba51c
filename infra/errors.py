"""Every error that the product raises on purpose. The message is written for whoever will read it.

CopilotError
├── Invalid      the input or a setting is wrong, and its sender can correct it
├── Refused      the request is well formed, and the rules or the stored state do not allow it
└── Unavailable  something outside did not answer, and a later try may work
"""


class CopilotError(Exception):
    pass


class Invalid(CopilotError):
    pass


class Refused(CopilotError):
    pass


class Unavailable(CopilotError):
    pass
