"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples


async def screens(run: Rehearsal) -> Samples:
    challenge = await run.command("duel")
    yield "A challenge", challenge
    with run.as_a_rival():
        yield "A duel", await run.press(challenge, "accept")
