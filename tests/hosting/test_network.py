"""What stands between the bot and Discord is named as the cause."""

import pytest
from aiohttp import web

from bot.hosting.application import Unreachable, fetch_application
from bot.hosting.network import proxy_for
from bot.hosting.settings import load_settings
from tests.hosting.proxy import PASSWORD, Proxy


async def failure() -> Unreachable:
    with pytest.raises(Unreachable) as caught:
        await fetch_application(load_settings())
    return caught.value


async def test_an_untrusted_certificate_and_a_proxy_that_refuses_are_named(discord, tmp_path, monkeypatch):
    async with Proxy(discord, tmp_path) as proxy:
        for name, value in proxy.settings.items():
            monkeypatch.setenv(name, value)
        assert "signed certificate). This machine does not trust" in str(await failure())
        monkeypatch.setenv("HTTPS_PROXY", proxy.settings["HTTPS_PROXY"].replace("ada", "bo"))
        refusal = str(await failure())
        assert "(the proxy answered HTTP 407). Check HTTPS_PROXY" in refusal
        assert PASSWORD not in refusal


def test_the_proxy_carries_only_tls_and_follows_no_proxy(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://proxy:3128")
    monkeypatch.setenv("NO_PROXY", "localhost,.internal")
    urls = ("https://discord.com/api", "wss://gateway.discord.gg", "http://rest:3000", "wss://gateway.internal:7878")
    assert [proxy_for(load_settings(), url) for url in urls] == ["http://proxy:3128", "http://proxy:3128", None, None]


@pytest.mark.parametrize(
    ("status", "kind", "retry_after", "wait"),
    [(429, "text/html", "3000", 3000), (429, "application/json", "3000", 3000), (403, "text/html", "", 60)],
)
async def test_cloudflares_block_is_named_and_waited_out(discord, monkeypatch, status, kind, retry_after, wait):
    block = web.Response(status=status, text="{}", content_type=kind, headers={"Retry-After": retry_after})
    monkeypatch.setattr("tests.loopback.server.error", lambda *_: block)
    discord.fail("GET", status)
    blocked = await failure()
    assert "Cloudflare" in str(blocked)
    assert blocked.retry_after == wait
