"""The command and the buttons of races."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from discord import ChannelType, app_commands

from bot.chat.context import Answer, Context, Reply
from bot.chat.outbox.topics import public_screen
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Part, Screen, apart, lines, note
from bot.chat.screens.plain import timestamp
from bot.chat.screens.refusals import read_only_note
from bot.core.refusals import Refusal
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.play.handlers.showing import turn_screen
from bot.features.play.service.dealing import Dealing
from bot.features.races.screens.best_game import best_game_screen, best_game_title
from bot.features.races.screens.race import (
    admin_row,
    call_off_question,
    every_night_note,
    history_section,
    joined_note,
    other_races_note,
    stop_question,
)
from bot.features.races.screens.standings import standings_screen, table_screen
from bot.features.races.screens.start_picker import Terms, start_picker, which_start
from bot.features.races.service.nights import MAX_AHEAD
from bot.features.races.service.races import (
    MAX_MINUTES,
    MAX_ROUNDS,
    MIN_MINUTES,
    USUAL_MINUTES,
    Races,
    Venue,
    check_in_charge,
    check_terms,
)
from bot.features.races.service.series import Series
from bot.features.races.service.sheet import RaceReason
from bot.locales import translatable
from data.races import RACE_MESSAGE, Race, RaceStage, Repeat
from engine import Game


async def _venue(ctx: Context) -> Venue:
    allowed, channel = ctx.interaction.app_permissions, ctx.interaction.channel
    in_voice = channel is not None and channel.type in (ChannelType.voice, ChannelType.stage_voice)
    sends = allowed.send_messages_in_threads if ctx.actor.parent_id else allowed.send_messages
    can_post = not ctx.actor.guest and allowed.view_channel and sends and (allowed.connect or not in_voice)
    return Venue(await ctx.channel_language(), can_post)


async def _brought_back(ctx: Context, race_id: int) -> Screen:
    race = await ctx.services[Races].bring_back(ctx.actor, race_id, await _venue(ctx))
    return apart(await public_screen(ctx, race.key) if race else await _own_copy(ctx, race_id))


async def _own_copy(ctx: Context, race_id: int, page: int | None = None) -> Screen:
    return standings_screen(ctx.viewer, await ctx.services[Races].sheet_for(ctx.actor, race_id), page)


async def _clicked(ctx: Context, race_id: int, part: int) -> Screen:
    """The race for the clicked message, which is a public one or a private copy."""
    if ctx.private:
        return await _own_copy(ctx, race_id)
    return await public_screen(ctx, RACE_MESSAGE.of(race_id, part))


async def _too_late(ctx: Context, race_id: int, part: int) -> Reply:
    """Say that the race has ended, and bring the clicked message up to date."""
    return Reply([await _clicked(ctx, race_id, part), ctx.refusal_screen(Refusal(RaceReason.RACE_ENDED))])


async def _needs_taps(ctx: Context, race: Race) -> bool:
    """Whether the bot can edit the public message only as the answer to a tap, and for a while after that."""
    return not race.can_post or await ctx.services[Races].is_lost(race)


async def _new(
    ctx: Context, rounds: int, minutes: int, starts_at: datetime | None = None, repeat: Repeat | None = None
) -> Answer:
    if why := await ctx.why_no_group_game():
        return note(why)
    made, is_new = await ctx.services[Races].make(ctx.actor, await _venue(ctx), rounds, minutes, starts_at, repeat)
    if not is_new and starts_at:
        return note(ctx.t("This channel has a race at that time already. `/race` brings it to you."))
    if not is_new:
        return note(ctx.t("A lobby for that race is open here, and you are in it. `/race` brings it to you."))
    lobby = apart(await public_screen(ctx, made.key))
    if not starts_at:
        return lobby
    in_utc = ctx.t("I read times in UTC here. An admin can set the time zone with `/server`.")
    text = lines(ctx.t("The race is set. To play in it yourself, tap Join."), in_utc if made.zone == "UTC" else None)
    return Reply([lobby, Screen([text, admin_row(ctx.t, made)], apart=True)])


async def _picker(ctx: Context, terms: Terms, chosen: datetime | None = None, why: str = "") -> Screen:
    now = ctx.services.clock().astimezone(ZoneInfo(await ctx.services[Races].zone(ctx.actor)))
    return start_picker(ctx.t, terms, now, chosen, why)


async def _new_at(ctx: Context, terms: Terms, moment: datetime) -> Answer:
    if ctx.services[Races].may_start_at(moment):
        return await _new(ctx, terms.rounds, terms.minutes, moment, Repeat(terms.repeat) if terms.repeat else None)
    why = ctx.t(
        "That would be {when}, but a race must start in the next {days} days.",
        when=timestamp(moment),
        days=MAX_AHEAD.days,
    )
    return await _picker(ctx, terms, why=why)


async def _new_at_typed(ctx: Context, terms: Terms, typed: str) -> Answer:
    if why := await ctx.why_no_group_game():
        return note(why)
    races, repeat = ctx.services[Races], Repeat(terms.repeat) if terms.repeat else None
    check_terms(ctx.actor, await _venue(ctx), terms.rounds, terms.minutes, repeat, timed=True)
    reading = await races.read_start(ctx.actor, typed, ctx.t.language)
    if reading.exact:
        return await _new_at(ctx, terms, reading.exact)
    offers = [moment for moment in reading.meanings if races.may_start_at(moment)]
    return which_start(ctx.t, terms, offers) if offers else await _picker(ctx, terms)


_REPEATS = {Repeat.DAILY: translatable("Every day"), Repeat.WEEKLY: translatable("Every week")}


@app_commands.choices(
    repeat=[app_commands.Choice(name=app_commands.locale_str(name), value=key.value) for key, name in _REPEATS.items()]
)
@slash(
    "race",
    translatable("Race a group on the same deals, or bring this channel’s race back"),
    rounds=translatable("How many deals, from 1 to 5; 1 if left out"),
    minutes=translatable("The time for each round, from 2 minutes to a week (10080); 10 if left out"),
    start=translatable("When it starts by itself, such as friday 20:00, 8pm or in 2 hours"),
    repeat=translatable("Hold it again at the same time; needs Manage Server"),
)
async def race(
    ctx: Context,
    rounds: app_commands.Range[int, 1, MAX_ROUNDS] | None = None,
    minutes: app_commands.Range[int, MIN_MINUTES, MAX_MINUTES] | None = None,
    start: str | None = None,
    repeat: str | None = None,
) -> Answer:
    races, terms = ctx.services[Races], (1 if rounds is None else rounds, USUAL_MINUTES if minutes is None else minutes)
    if start or repeat:
        return await _new_at_typed(ctx, Terms(*terms, repeat or ""), start or "")
    meant = await races.meant(ctx.actor, rounds, minutes)
    if meant is None:
        return await _new(ctx, *terms)
    if why := await ctx.why_no_group_game():
        return Reply([await _own_copy(ctx, meant.id), note(why)])
    others = other_races_note(ctx.viewer, meant, await races.open_here(ctx.actor), *terms)
    back = await _brought_back(ctx, meant.id)
    return Reply([back, others]) if others else back


@suggests(race, "start")
async def suggest_starts(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Suggest each meaning with its zone. A client may send a label for its value, so the two are the same."""
    races = ctx.services[Races]
    moments = filter(races.may_start_at, (await races.read_start(ctx.actor, typed, ctx.t.language)).meanings)
    return [(time, time) for time in dict.fromkeys(f"{moment:%Y-%m-%d %H:%M} {moment.tzinfo}" for moment in moments)]


async def pick_start(ctx: Context, rounds: int, minutes: int, repeat: str, _menu: int, seconds: int) -> Screen:
    return await _picker(ctx, Terms(rounds, minutes, repeat), datetime.fromtimestamp(seconds, UTC))


async def new_at(ctx: Context, rounds: int, minutes: int, repeat: str, zone: str, seconds: int) -> Answer:
    moment = datetime.fromtimestamp(seconds, ZoneInfo(zone) if zone else UTC)
    return await _new_at(ctx, Terms(rounds, minutes, repeat), moment)


async def new(ctx: Context, rounds: int, minutes: int) -> Answer:
    return await _new(ctx, rounds, minutes)


async def resume(ctx: Context, race_id: int) -> Screen:
    if why := await ctx.why_no_group_game():
        return note(why)
    return await _brought_back(ctx, (await ctx.services[Series].resume(ctx.actor, race_id)).id)


async def join_next(ctx: Context, race_id: int) -> Screen:
    return await show(ctx, (await ctx.services[Series].join(ctx.actor, race_id)).id)


async def join_every_night(ctx: Context, race_id: int, part: int) -> Reply:
    await ctx.services[Series].join(ctx.actor, race_id, every_night=True)
    return Reply([await _clicked(ctx, race_id, part), every_night_note(ctx.t)])


async def join_from_table(ctx: Context, race_id: int) -> Screen:
    await ctx.services[Races].join(ctx.actor, race_id, invited=True)
    race = await ctx.services[Races].current(race_id)
    return await next_round(ctx, race_id, 0) if race.round else joined_note(ctx.t, race)


async def stop(ctx: Context, race_id: int) -> Screen:
    night = await ctx.services[Series].latest(ctx.actor, race_id)
    check_in_charge(ctx.actor, night)
    return stop_question(ctx.t, night)


async def stop_sure(ctx: Context, race_id: int) -> Screen:
    night = await ctx.services[Series].stop(ctx.actor, race_id)
    if night.is_open:
        return Screen(
            [ctx.t("The race no longer repeats. Today’s night is still played, and counts."), admin_row(ctx.t, night)]
        )
    return await _own_copy(ctx, night.id)


async def bring_back(ctx: Context, race_id: int) -> Screen:
    why = await ctx.why_no_group_game()
    return note(why) if why else await _brought_back(ctx, race_id)


async def join(ctx: Context, race_id: int, part: int) -> Answer:
    """On a lobby that has fallen behind, Join is Play."""
    if (await ctx.services[Races].seen_by(ctx.actor, race_id)).stage is not RaceStage.LOBBY:
        return await play(ctx, race_id, part)
    joined = await ctx.services[Races].join(ctx.actor, race_id)
    screen = await _clicked(ctx, race_id, part)
    return screen if joined else Reply([screen, ctx.refusal_screen(Refusal(RaceReason.ALREADY_RACING))])


async def leave(ctx: Context, race_id: int, part: int) -> Screen:
    await ctx.services[Races].leave(ctx.actor, race_id)
    return await _clicked(ctx, race_id, part)


async def start(ctx: Context, race_id: int, part: int) -> Screen:
    if not ctx.actor.may_write:
        return note(read_only_note(ctx.t))
    await ctx.services[Races].start(ctx.actor, race_id)
    return await _clicked(ctx, race_id, part)


async def call_off(ctx: Context, race_id: int, part: int) -> Screen:
    """On an older message of a repeating race, this button is labelled Stop repeating."""
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if race.repeat and not race.stopped:
        return await stop(ctx, race_id)
    race = await ctx.services[Races].call_off(ctx.actor, race_id)
    return call_off_question(ctx.t, race) if race.is_open else await _clicked(ctx, race_id, part)


async def call_off_sure(ctx: Context, race_id: int) -> Screen:
    await ctx.services[Races].call_off(ctx.actor, race_id, sure=True)
    return await _own_copy(ctx, race_id)


async def play(ctx: Context, race_id: int, part: int) -> Answer:
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if not race.is_open:
        return await _too_late(ctx, race_id, part)
    board = apart(await turn_screen(ctx, await ctx.services[Races].play(ctx.actor, race_id)))
    if ctx.private or not await _needs_taps(ctx, race):
        return board
    return Reply([await _clicked(ctx, race_id, part), board])


async def next_round(ctx: Context, race_id: int, after: int) -> Screen:
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if not race.is_open or race.round <= after:
        return await show(ctx, race_id)
    return apart(await turn_screen(ctx, await ctx.services[Races].play(ctx.actor, race_id)))


async def standings(ctx: Context, race_id: int, part: int) -> Answer:
    """Standings also repairs the public message, since no command brings back a race that has ended."""
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if ctx.private:
        return apart(await _own_copy(ctx, race_id))
    if part != race.part and await ctx.services[Races].is_lost(race) and not await ctx.why_not_public():
        return await _brought_back(ctx, race_id)
    if not await _needs_taps(ctx, race):
        return apart(await _own_copy(ctx, race_id))
    return Reply([await _clicked(ctx, race_id, part), apart(await _own_copy(ctx, race_id))])


async def page(ctx: Context, race_id: int, number: int) -> Screen:
    return await _own_copy(ctx, race_id, number)


async def table(ctx: Context, race_id: int, number: int) -> Screen:
    return table_screen(ctx.viewer, await ctx.services[Races].sheet_for(ctx.actor, race_id), number)


async def show(ctx: Context, race_id: int) -> Screen:
    return apart(await _own_copy(ctx, race_id))


async def best_game(ctx: Context, race_id: int, number: int) -> Screen:
    best = await ctx.services[Races].best_game(ctx.actor, race_id, number)
    return best_game_screen(ctx.t, best, await ctx.services[Reviewing].film(ctx.actor, best.record.replay(), ctx.think))


async def to_review(ctx: Context, game_id: int) -> tuple[Game, str]:
    best = await ctx.services[Races].best_game_by_id(ctx.actor, game_id)
    return best.record.replay(), best_game_title(ctx.t, best)


async def practise(ctx: Context, game_id: int) -> Screen:
    code = (await ctx.services[Races].best_game_by_id(ctx.actor, game_id)).record.code
    return apart(await turn_screen(ctx, await ctx.services[Dealing].practise(ctx.actor, code, from_private=True)))


async def in_history(ctx: Context) -> list[Part]:
    joined = await ctx.services[Races].joined(ctx.actor)
    return history_section(ctx.t, joined) if joined else []
