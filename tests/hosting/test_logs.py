import logging

from bot.hosting.logs import DiscreetFormatter


def test_secrets_stay_out_of_messages_and_tracebacks():
    error = OSError("postgresql://ada:pa+ss@db failed at http://proxy/api/v10/webhooks/12/aW50.ZXJh-Y3_Q/messages/7")
    record = logging.LogRecord("any", logging.ERROR, "", 0, "token %s", ("abc.def",), (OSError, error, None))
    entry = DiscreetFormatter(["abc", "abc.def", "pa+ss"]).format(record)
    assert entry.endswith(
        "ERROR any: token [hidden]\n"
        "OSError: postgresql://ada:[hidden]@db failed at http://proxy/api/v10/webhooks/12/[hidden]/messages/7"
    )
