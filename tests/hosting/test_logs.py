import logging

from bot.hosting.logs import DiscreetFormatter, FaultCounter
from data import DatabaseFault


def test_secrets_stay_out_of_messages_and_tracebacks():
    error = OSError("postgresql://ada:pa+ss@db failed at http://proxy/api/v10/webhooks/12/aW50.ZXJh-Y3_Q/messages/7")
    record = logging.LogRecord("any", logging.ERROR, "", 0, "token %s", ("abc.def",), (OSError, error, None))
    entry = DiscreetFormatter(["abc", "abc.def", "pa+ss"]).format(record)
    assert entry.endswith(
        "ERROR any: token [hidden]\n"
        "OSError: postgresql://ada:[hidden]@db failed at http://proxy/api/v10/webhooks/12/[hidden]/messages/7"
    )


def test_a_database_that_is_down_gets_one_entry_and_then_a_count(caplog):
    counter, log = FaultCounter(), logging.getLogger("any")
    caplog.handler.addFilter(counter)
    try:
        for _ in range(30):
            log.error("Could not answer.", exc_info=DatabaseFault("refused"))
        log.error("A job failed.", exc_info=DatabaseFault("refused"))
        log.error("Another cause.", exc_info=DatabaseFault("disk is full"))
        for _ in range(2):
            log.error("A bug.", exc_info=KeyError())
        counter.flush()
        counter.flush()
        log.error("A later outage.", exc_info=DatabaseFault("refused"))
    finally:
        caplog.handler.removeFilter(counter)
    assert caplog.messages == [
        *("Could not answer.", "Another cause.", "A bug.", "A bug."),
        *("The database failed 30 more times: refused", "A later outage."),
    ]
