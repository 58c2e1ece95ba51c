"""Names what went wrong in a call to a provider, and says whether trying again can help."""

import math

from pydantic_ai import exceptions as provider

from infra.settings import PREFIX
from worker.agent.models.base import ModelError

_TRANSIENT = {"model_timeout", "model_rate_limited", "model_unavailable"}
_BY_TYPE: tuple[tuple[type[Exception], str], ...] = (
    (TimeoutError, "model_timeout"),
    (provider.ModelTimeoutError, "model_timeout"),
    # An empty account can answer 429 or 400, so these go before the status codes.
    (provider.ModelQuotaExceededError, "model_billing"),
    (provider.ModelContextWindowExceededError, "model_input_too_long"),
    (provider.ModelAuthenticationError, "model_auth"),
    (provider.ModelRateLimitError, "model_rate_limited"),
    (provider.ModelConnectionError, "model_unavailable"),
    (provider.ModelUnavailableError, "model_unavailable"),
    (provider.ModelServerError, "model_unavailable"),
    (provider.ContentFilterError, "model_refused"),
    (provider.OutputTokenLimitExceeded, "model_cut_off"),
    (provider.UserError, "model_bad_request"),
)
_BY_STATUS = {
    401: "model_auth",
    402: "model_billing",
    403: "model_auth",
    404: "model_not_found",
    408: "model_timeout",
    409: "model_unavailable",
    413: "model_input_too_long",
    429: "model_rate_limited",
}

REMEDIES = {
    "model_timeout": f"The model did not answer in time. Raise {PREFIX}MODEL_TIMEOUT_SECONDS if it is slow.",
    "model_rate_limited": "The provider is limiting requests. Lower --concurrency, or ask it for more.",
    "model_unavailable": f"The provider is down or out of reach. Check {PREFIX}MODEL_BASE_URL.",
    "model_auth": f"The provider refused the key. Check {PREFIX}MODEL_API_KEY.",
    "model_billing": "The provider's account has no credit or quota left. Top it up.",
    "model_not_found": f"The provider has no such model. Check {PREFIX}MODEL and {PREFIX}MODEL_BASE_URL.",
    "model_input_too_long": f"The request does not fit the model's context. Lower {PREFIX}MODEL_MAX_TOKENS.",
    "model_bad_request": f"The provider rejected the request. Check that {PREFIX}MODEL can call tools.",
    "model_malformed": f"The answer is not in the provider's format. Check {PREFIX}MODEL_BASE_URL.",
    "model_cut_off": f"The answer was cut off. Raise {PREFIX}MODEL_MAX_TOKENS.",
    "model_refused": f"The model refused to answer. Try another {PREFIX}MODEL.",
    "model_free_text": f"The model did not call a tool. Set {PREFIX}MODEL to one that can.",
}


def model_error(error: Exception) -> ModelError:
    """Keeps none of the provider's words, which can quote the ticket."""
    failure_class = _classify(error)
    wait = getattr(error, "retry_after", None)
    return ModelError(
        failure_class,
        transient=failure_class in _TRANSIENT,
        retry_after=wait if isinstance(wait, int | float) and 0 < wait < math.inf else 0,
    )


def _classify(error: Exception) -> str:
    for kind, failure_class in _BY_TYPE:
        if isinstance(error, kind):
            return failure_class
    if isinstance(error, provider.ModelHTTPError):
        otherwise = "model_unavailable" if error.status_code >= 500 else "model_bad_request"
        return _BY_STATUS.get(error.status_code, otherwise)
    return "model_malformed"
