"""A copilot whose tickets come by mail, and whose mail goes into a list."""

import producers.tasks
from infra.arrival import Arrival
from infra.queues.broker import create_celery
from infra.queues.names import QUEUES
from infra.settings import MEMORY_BROKER
from tests.producers.support import all_replies
from tests.support.replies import act


class PostRoom:
    name, reaches_customer, takes_notes, safe_to_repeat = "mail", True, False, False
    to_customer_alone = True

    def __init__(self, copilot):
        self.copilot, self.sent, self.failure = copilot, [], None
        with create_celery(MEMORY_BROKER) as app:
            deps = producers.tasks.ProducersDeps(copilot.store, copilot.consumer, [self])
            producers.tasks.register(app, deps)

    def send(self, outgoing):
        if self.failure:
            raise self.failure
        self.sent.append(outgoing.reply.reply)

    def register(self, app, store, consumer):
        return []

    def receive(self, body, **options):
        decision = self.copilot.send(body, arrival=Arrival(channel="mail"), **options)
        self.work()
        return decision

    def send_draft(self):
        act(self.copilot.store, self.replies[-1].reply_id, "send", "sam")
        self.work()

    def work(self):
        while any(self.copilot.consumer.work(queue) for queue in QUEUES):
            pass

    @property
    def replies(self):
        self.work()
        return all_replies(self.copilot.store)

    @property
    def states(self):
        return [reply.state for reply in self.replies]
