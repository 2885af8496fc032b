"""`foursquare setup`: from a token to an invite link."""

import asyncio
import getpass
import re
import select
import sys
from contextlib import suppress
from io import BufferedReader
from typing import cast

from bot.hosting import HostError
from bot.hosting.application import Application, RejectedToken, ask, fetch_application
from bot.hosting.commands.profile import missing
from bot.hosting.settings import ENV_FILE, NAMES, TOKEN, WHERE_THE_TOKEN_IS, Settings, load_settings, variables
from bot.hosting.settings.cautions import cautions
from bot.hosting.settings.env_file import decode, read_env_file, write_setting

_TRIES = 3
_PIPE_SECONDS = 2.0

Login = tuple[Settings, Application]


class _BadToken(HostError):
    pass


def _at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _login(token: str) -> Login:
    try:
        settings = load_settings(token=re.sub(rf"^{TOKEN}\s*=", "", token))
        settings.required_token()
    except HostError:
        raise _BadToken("That is no token: it is empty, or holds a space or a sign that no token has.") from None
    try:
        return settings, asyncio.run(fetch_application(settings))
    except RejectedToken:
        raise _BadToken("Discord rejected that token. Mind that the Client Secret is something else.") from None


def _known_login() -> Login | None:
    """Log in with the token in the file, or else the one in the environment. Returns None if neither works."""
    for source, values in ((str(ENV_FILE), read_env_file(ENV_FILE, NAMES)), ("the environment", variables())):
        if TOKEN in values:
            try:
                return _login(values[TOKEN])
            except _BadToken:
                print(f"The token in {source} does not work.")
    return None


def _piped_token(*, needed: bool) -> str:
    """Read a token from standard input. A script may leave that open, so wait for it only if a token is needed."""
    if sys.stdin is None:
        return ""
    with suppress(OSError):
        if not needed and not select.select([sys.stdin], [], [], _PIPE_SECONDS)[0]:
            return ""
    try:
        return decode(cast(BufferedReader, sys.stdin.buffer).read1()).strip().partition("\n")[0].strip()
    except (OSError, UnicodeError):
        return ""


def _find_login() -> Login:
    known = _known_login()
    if not _at_a_terminal():
        if token := _piped_token(needed=known is None):
            return _login(token)
        if known is None:
            raise HostError(f"With no terminal to ask at, pipe the token in or set {TOKEN}. {WHERE_THE_TOKEN_IS}")
        return known
    print(f"Press Enter to keep the token of {known[1].name}, or paste another." if known else WHERE_THE_TOKEN_IS)
    for _ in range(_TRIES):
        try:
            token = getpass.getpass("Token (it stays hidden): ").strip()
            return known if known and not token else _login(token)
        except _BadToken as error:
            print(error)
        except EOFError:
            break
    raise HostError("No token was accepted, and nothing was changed.")


def _consents(question: str) -> bool:
    if not _at_a_terminal():
        print(f"{question} To agree without a terminal, run: foursquare setup --yes")
        return False
    with suppress(EOFError):
        while (answer := input(f"{question} [Y/n] ").strip().lower()) not in ("n", "no"):
            if answer in ("", "y", "yes"):
                return True
    return False


def _fill_in_profile(settings: Settings, application: Application, agreed: bool) -> bool:
    """Offer what the profile lacks. Returns False if Discord refused a change."""
    changes = missing(application, asyncio.run(ask(settings, "GET", "/users/@me")))
    if not changes:
        print("Its profile lacks nothing.")
        return True
    *others, last = (change.what for change in changes)
    listed = f"{', '.join(others)}, and {last}" if others else last
    if not (agreed or _consents(f"Give {application.name} {listed}? What you have set stays as it is.")):
        return True
    sound = True
    for what, path, body in changes:
        try:
            asyncio.run(ask(settings, "PATCH", path, body))
            print(f"Gave it {what}.")
        except HostError as error:
            print(f"Could not give it {what}. {error}")
            sound = False
    return sound


def set_up(*, agreed: bool) -> int:
    """Save a working token, fill in the profile and print the invite link. Returns the exit code."""
    # A fault in another setting comes first, before anyone has pasted a token.
    load_settings(token="")
    settings, application = _find_login()
    write_setting(ENV_FILE, TOKEN, settings.required_token())
    print(f"Discord accepts the token for {application.name}. It is in {ENV_FILE.absolute()}, for your eyes only.")

    sound = _fill_in_profile(settings, application, agreed)
    application = asyncio.run(fetch_application(settings))
    try:
        # The settings are read as `run` will read them, since a variable may override the token that was just written.
        for caution in cautions(load_settings()):
            print(caution)
        application.check()
        application.check_invite()
    except HostError as fault:
        print(fault)
        sound = False
    print("\nTo start the bot, give the same command in this folder with `run` in place of `setup`.")
    print(application.user_install_advice)
    print(f"Invite {application.name} to a server: {application.invite_link}")
    return 0 if sound else 1
