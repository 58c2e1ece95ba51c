"""Moves replies and the pause switch in the store alone, for tests that are about something else."""

from infra.store import deliveries, pausing


def act(store, reply_id, action, actor):
    with store.write() as connection:
        deliveries.lock_replies(store, connection)
        return deliveries.move(connection, reply_id, action, actor, store.now())


def pause(store, actor):
    with store.write() as connection:
        pausing.pause(store, connection, actor)


def resume(store):
    with store.write() as connection:
        pausing.resume(store, connection)
