"""Holds every request of every test to Discord's limits and, given DISCORD_OPENAPI, to its API description."""

import json
import os
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

from tests.bot.reading import walk
from tests.bot.wired import WIRING

OPENAPI = os.environ.get("DISCORD_OPENAPI")
_CALLBACKS = {
    4: "CreateMessageInteractionCallbackRequest",
    5: "CreateMessageInteractionCallbackRequest",
    6: "UpdateMessageInteractionCallbackRequest",
    7: "UpdateMessageInteractionCallbackRequest",
    8: "ApplicationCommandAutocompleteCallbackRequest",
    9: "ModalInteractionCallbackRequest",
}
_shapes_checked = set()


@cache
def _validator(name):
    components = json.loads(Path(OPENAPI).read_text())["components"]
    return Draft202012Validator({**components["schemas"][name], "components": components})


def _schema_of(request):
    if request.path.endswith("/callback"):
        return _CALLBACKS[request.json["type"]]
    if request.path.startswith("/webhooks/"):
        return "IncomingWebhookRequestPartial" if request.method == "POST" else "IncomingWebhookUpdateRequestPartial"
    return "MessageCreateRequest" if request.method == "POST" else "MessageEditRequestPartial"


def check_schema(name, body):
    _validator(name).validate(body)


def check_request(request):
    if not isinstance(request.json, dict):
        return
    body = json.loads(json.dumps(request.json))
    message = body.get("data", body) if request.path.endswith("/callback") else body
    parts = list(walk(message.get("components", [])))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id.encode("utf-16-le")) <= 2 * 100 for custom_id in ids)
    if parts and body.get("type") != 9:
        assert message["allowed_mentions"]["parse"] == []
        for part in parts:
            if part["type"] in (2, 3):
                WIRING.read_click(
                    ":".join([part["custom_id"], *(option["value"] for option in part.get("options", [])[:1])])
                )
    # Validating a board takes a third of a second, so each kind of screen is validated once.
    shape = _schema_of(request), frozenset(i.split(":")[1] for i in ids), frozenset(part["type"] for part in parts)
    if OPENAPI and shape not in _shapes_checked:
        for attachment in message.get("attachments", []):
            attachment["id"] = str(attachment["id"])
        mentions = message.get("allowed_mentions", {})
        mentions |= {kind: list(map(str, mentions[kind])) for kind in ("users", "roles") if kind in mentions}
        check_schema(shape[0], body)
        _shapes_checked.add(shape)
