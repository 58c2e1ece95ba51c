"""Every kind of action, by the name that its rows carry."""

from worker.actions.handover import Handover
from worker.actions.kind import Kind
from worker.actions.procedure import ProcedureKind
from worker.actions.refund import Refund
from worker.actions.subscription_change import SubscriptionChange
from worker.actions.unpaid_refund import UnpaidRefund

KINDS: dict[str, Kind] = {
    "handover": Handover(),
    "procedure": ProcedureKind(),
    "refund": Refund(),
    "subscription_change": SubscriptionChange(),
    "unpaid_refund": UnpaidRefund(),
}
