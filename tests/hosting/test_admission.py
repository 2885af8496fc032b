"""Who is served, who waits and who is turned away."""

import asyncio
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.admission import MAX_WAITING, MAX_WAITING_EACH, Admission, Slot
from bot.core.refusals import Reason, Refusal

ADA, BO = 1, 2


class Clock:
    def __init__(self) -> None:
        self.seconds = 0.0

    def __call__(self) -> datetime:
        return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=self.seconds)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def admission(clock):
    return Admission(clock)


def refused(admission: Admission, player: int) -> Reason | None:
    try:
        with admission.admit(player):
            return None
    except Refusal as refusal:
        return refusal.reason


def tap(admission: Admission, clock: Clock, per_second: float, seconds: float) -> set[Reason | None]:
    start, answers = clock.seconds, set()
    for n in range(round(per_second * seconds)):
        clock.seconds = start + n / per_second
        answers.add(refused(admission, ADA))
        assert n % 20 or refused(admission, BO) is None
    return answers


@pytest.mark.parametrize("start", [0, 0.5, 0.9])
@pytest.mark.parametrize(("per_second", "seconds"), [(3, 600), (5, 600), (12, 2)])
def test_fast_play_and_flurries_are_never_refused(admission, clock, start, per_second, seconds):
    clock.seconds = start
    assert tap(admission, clock, per_second, seconds) == {None}


@pytest.mark.parametrize("per_second", [5.5, 6, 50])
def test_a_player_who_keeps_going_faster_is_slowed_and_soon_forgiven(admission, clock, per_second):
    assert Reason.TOO_FAST in tap(admission, clock, per_second, 6)
    clock.seconds += 1
    assert tap(admission, clock, 4, 5) == {None}


def test_neither_one_player_nor_a_crowd_can_queue_without_end(admission):
    with ExitStack() as in_hand:
        for _ in range(MAX_WAITING_EACH):
            in_hand.enter_context(admission.admit(ADA))
        assert (refused(admission, ADA), refused(admission, BO)) == (Reason.TOO_FAST, None)
        for player in range(MAX_WAITING - MAX_WAITING_EACH):
            in_hand.enter_context(admission.admit(1000 + player))
        assert refused(admission, BO) is Reason.BUSY
        assert 0 < admission.patience() < Admission(Clock()).patience() < 3
    assert (admission.waiting, refused(admission, BO)) == (0, None)


async def test_a_click_that_gets_no_slot_in_time_is_refused(admission, monkeypatch):
    monkeypatch.setattr("bot.chat.admission.MAX_WAIT_SECONDS", 0.01)
    while not admission.slots.locked():
        await admission.slots.acquire()
    with pytest.raises(Refusal) as caught:
        await Slot(admission).take()
    assert caught.value.reason is Reason.BUSY
    admission.slots.release()
    await Slot(admission).take()
    assert admission.slots.locked()


async def test_draining_takes_no_more_and_waits_for_those_in_hand(admission):
    with admission.admit(ADA):
        draining = asyncio.create_task(admission.drain(seconds=600))
        await asyncio.sleep(0.05)
        assert refused(admission, BO) is Reason.RESTARTING
        assert not draining.done()
    await draining
