"""OpenTelemetry spans, when the operator asks for them. They hold names and counts, never a ticket's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from infra.settings import PREFIX, SettingsInvalid

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

Attributes = dict[str, str | int | bool]

_EXPORT_SECONDS = 5
# Not the global tracer, which would also switch on the libraries' own spans. Those can quote a ticket.
_tracer: "Tracer | None" = None


@contextmanager
def exporting_spans(url: str | None) -> Iterator[None]:
    """Send spans to an OTLP/HTTP collector until the block ends. With no address, do nothing."""
    global _tracer
    if not url:
        yield
        return
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        raise SettingsInvalid(f"{PREFIX}TRACES_URL needs: pip install 'support-copilot[otel]'") from None
    endpoint = f"{url.rstrip('/').removesuffix('/v1/traces')}/v1/traces"
    provider = TracerProvider(resource=Resource.create({"service.name": "support-copilot"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint, timeout=_EXPORT_SECONDS)))
    _tracer = provider.get_tracer("support_copilot")
    try:
        yield
    finally:
        _tracer = None
        provider.shutdown()


@contextmanager
def span(name: str) -> Iterator[Attributes]:
    """Time a block, with the attributes that it adds. An exception leaves its type, never its message."""
    attributes: Attributes = {}
    if _tracer is None:
        yield attributes
        return
    from opentelemetry.trace import StatusCode

    with _tracer.start_as_current_span(
        name, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield attributes
        except Exception as error:
            attributes.setdefault("error.type", type(error).__name__)
            raise
        finally:
            current.set_attributes(attributes)
            if "error.type" in attributes:
                current.set_status(StatusCode.ERROR)
