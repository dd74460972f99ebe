import logging

from runtime.shareable_log import SHAREABLE, ShareableFormatter

log = logging.getLogger("some.module")
PRIVATE = "Rina" + "wati"


def test_only_what_is_marked_shareable_keeps_its_values(caplog):
    log.warning("Paid %s", PRIVATE)
    log.warning(f"Paid {PRIVATE}")
    try:
        try:
            raise KeyError(PRIVATE)
        except KeyError as error:
            raise ValueError(PRIVATE) from error
    except ValueError:
        log.exception("It failed")
    log.warning("HTTP %d", 503, extra=SHAREABLE)

    text = "\n".join(map(ShareableFormatter().format, caplog.records))
    assert PRIVATE in caplog.text
    assert PRIVATE not in text
    assert __file__ not in text
    assert all(part in text for part in ("Paid %s", "It failed", "ValueError", "KeyError", "in test_only", "HTTP 503"))
