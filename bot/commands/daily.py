"""The daily challenge."""

from bot.commands.exchange import Exchange
from bot.commands.game import clicked_turn
from bot.commands.routing import MAX_CHOICES, on_click, slash, suggests
from bot.commands.showing import apart, turn_screen
from bot.locales import later
from bot.screens.actions import Action
from bot.screens.daily import share_screen, which_date_screen
from bot.screens.parts import Screen
from bot.services import calendar
from bot.services.refusals import Reason, Refusal
from bot.services.typed_dates import read_days


@on_click(Action.DAILY)
async def todays(x: Exchange) -> Screen:
    return apart(await turn_screen(x, await x.services.dailies.open(x.seat, x.think)))


@slash("daily", later("Play today’s deal, the same for everyone"), date=later("Practise an earlier daily"))
async def daily(x: Exchange, date: str | None = None) -> Screen:
    if date is None:
        return await todays(x)
    days = read_days(date, await x.services.dailies.today(x.seat))
    if not days:
        raise Refusal(Reason.UNREADABLE_DATE, typed=date)
    return await of_day(x, days[0], 0) if len(days) == 1 else which_date_screen(x.t, days)


@suggests(daily, "date")
async def earlier_dates(x: Exchange, typed: str) -> list[tuple[str, str]]:
    latest = calendar.sealed_days(x.services.clock()).start - 1

    def choice(day: int) -> tuple[str, str]:
        return f"#{day} · {x.t.date(calendar.date_of(day), 'EEE d MMMM y')}", calendar.date_of(day).isoformat()

    read = [choice(day) for day in read_days(typed, await x.services.dailies.today(x.seat)) if 1 <= day <= latest]
    recent = map(choice, range(latest, max(0, latest - (366 if typed.strip() else MAX_CHOICES)), -1))
    return read or [found for found in recent if typed.strip().casefold() in " ".join(found).casefold()]


@on_click(Action.PAST_DAILY)
async def of_day(x: Exchange, day: int, replacing: int) -> Screen:
    dailies = x.services.dailies
    if day == await dailies.today(x.seat):
        return await todays(x)
    if going := await dailies.unfinished(x.seat, day):
        return await turn_screen(x, await clicked_turn(x, going, None))
    code = await dailies.unsealed_code(x.seat, day, x.acknowledge)
    turn = await x.services.dealing.practise(x.seat, code, True, replacing=replacing)
    return await turn_screen(x, turn, Action.PAST_DAILY.id(day, turn.record.id))


@on_click(Action.SHARE)
async def share(x: Exchange, game_id: int) -> Screen:
    turn = await clicked_turn(x, game_id, None)
    if turn.record.day is None or turn.record.result is None:
        raise Refusal(Reason.UNKNOWN_BUTTON)
    x.step_aside()
    return share_screen(x.viewer, await x.services.endings.of(x.seat, turn))
