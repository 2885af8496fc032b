"""The command that makes a race or brings one back, and the buttons that choose its start."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from discord import app_commands

from bot.chat.context import Answer, Context, Reply
from bot.chat.outbox.topics import public_screen
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Screen, apart, lines, note
from bot.chat.screens.plain import timestamp
from bot.features.races.handlers.showing import brought_back, channel_of, own_copy
from bot.features.races.screens.notes import other_races_note
from bot.features.races.screens.race import admin_row
from bot.features.races.screens.start_picker import Terms, start_picker, which_start
from bot.features.races.service.making import Making
from bot.features.races.service.nights import MAX_AHEAD
from bot.features.races.service.races import Races
from bot.features.races.service.rules import MAX_MINUTES, MAX_ROUNDS, MIN_MINUTES, USUAL_MINUTES, check_terms
from bot.locales import translatable
from data.races import Repeat


async def new(
    ctx: Context, rounds: int, minutes: int, *, starts_at: datetime | None = None, repeat: Repeat | None = None
) -> Answer:
    if why := await ctx.why_no_group_game():
        return note(why)
    made, is_new = await ctx.services[Making].make(ctx.actor, await channel_of(ctx), rounds, minutes, starts_at, repeat)
    if not is_new and starts_at:
        return note(ctx.t("This channel has a race at that time already. `/race` shows it."))
    if not is_new:
        return note(ctx.t("That race is already open here, and you are in it. `/race` brings it to you."))
    lobby = apart(await public_screen(ctx, made.key))
    if not starts_at:
        return lobby
    in_utc = ctx.t("I read times in UTC here. An admin can set the time zone with `/server`.")
    text = lines(
        ctx.t("The race is set. To play in it yourself, tap Join on the race’s message."),
        in_utc if made.zone == "UTC" else None,
    )
    return Reply([lobby, Screen([text, admin_row(ctx.t, made)], apart=True)])


async def _picker(ctx: Context, terms: Terms, chosen: datetime | None = None, why: str = "") -> Screen:
    now = ctx.services.clock().astimezone(ZoneInfo(await ctx.services[Making].zone(ctx.actor)))
    return start_picker(ctx.t, terms, now, chosen, why)


async def _new_at(ctx: Context, terms: Terms, moment: datetime) -> Answer:
    if ctx.services[Making].may_start_at(moment):
        repeat = Repeat(terms.repeat) if terms.repeat else None
        return await new(ctx, terms.rounds, terms.minutes, starts_at=moment, repeat=repeat)
    why = ctx.t(
        "That would be {when}, but a race must start in the next {days} days.",
        when=timestamp(moment),
        days=MAX_AHEAD.days,
    )
    return await _picker(ctx, terms, why=why)


async def _new_at_typed(ctx: Context, terms: Terms, typed: str) -> Answer:
    if why := await ctx.why_no_group_game():
        return note(why)
    making, repeat = ctx.services[Making], Repeat(terms.repeat) if terms.repeat else None
    check_terms(ctx.actor, await channel_of(ctx), terms.rounds, terms.minutes, repeat, timed=True)
    reading = await making.read_start(ctx.actor, typed, ctx.t.language)
    if reading.exact:
        return await _new_at(ctx, terms, reading.exact)
    offers = [moment for moment in reading.meanings if making.may_start_at(moment)]
    return which_start(ctx.t, terms, offers) if offers else await _picker(ctx, terms)


_REPEATS = {Repeat.DAILY: translatable("Every day"), Repeat.WEEKLY: translatable("Every week")}


@app_commands.choices(
    repeat=[app_commands.Choice(name=app_commands.locale_str(name), value=key.value) for key, name in _REPEATS.items()]
)
@slash(
    "race",
    translatable("Race a group on the same deals, or show this channel’s race"),
    rounds=translatable("How many rounds, from 1 to 5 (default: 1)"),
    minutes=translatable("Minutes for each round, from 2 to 10080, which is a week (default: 10)"),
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
    terms = rounds or 1, minutes or USUAL_MINUTES
    if start or repeat:
        return await _new_at_typed(ctx, Terms(*terms, repeat or ""), start or "")
    meant = await ctx.services[Making].meant(ctx.actor, rounds, minutes)
    if meant is None:
        return await new(ctx, *terms)
    if why := await ctx.why_no_group_game():
        return Reply([await own_copy(ctx, meant.id), note(why)])
    others = other_races_note(ctx.viewer, meant, await ctx.services[Races].open_here(ctx.actor), *terms)
    back = await brought_back(ctx, meant.id)
    return Reply([back, others]) if others else back


@suggests(race, "start")
async def suggest_starts(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Suggest the starts that the text may mean. A client may send a label in place of its value, so both are equal."""
    making = ctx.services[Making]
    moments = filter(making.may_start_at, (await making.read_start(ctx.actor, typed, ctx.t.language)).meanings)
    return [(time, time) for time in dict.fromkeys(f"{moment:%Y-%m-%d %H:%M} {moment.tzinfo}" for moment in moments)]


async def pick_start(ctx: Context, rounds: int, minutes: int, repeat: str, _menu: int, seconds: int) -> Screen:
    return await _picker(ctx, Terms(rounds, minutes, repeat), datetime.fromtimestamp(seconds, UTC))


async def new_at(ctx: Context, rounds: int, minutes: int, repeat: str, zone: str, seconds: int) -> Answer:
    moment = datetime.fromtimestamp(seconds, ZoneInfo(zone) if zone else UTC)
    return await _new_at(ctx, Terms(rounds, minutes, repeat), moment)


async def bring_back(ctx: Context, race_id: int) -> Screen:
    why = await ctx.why_no_group_game()
    return note(why) if why else await brought_back(ctx, race_id)
