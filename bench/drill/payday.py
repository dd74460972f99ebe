"""kill -9 while earnings are corrected, and while pay is locked and unlocked."""

import time
from functools import partial
from urllib.parse import parse_qs, urlsplit

from bench.drill.rig import require
from bench.drill.storm import HOSTS, STRANGER
from tests.support.pay import SCHEME, form_in, page_of, payroll_on

LOCK_KILLS = 4


def corrections(rig):
    rig.go_on_air()
    time.sleep(4)  # So that a decision on the whole live is hundreds of gifts.
    kept = []
    for search in ({"live": 1}, {"live": 1, "recipient": STRANGER}, {"live": 1}):
        kept.append(_kill_during_a_correction(rig, search, rig.chance.choice([*HOSTS.values(), None])))
        rig.wait_for_votes()
    yield f"{len(kept)} kills in a decision, which each kept these of its gifts: {', '.join(kept)}"
    yield rig.check_ledger()


def _kill_during_a_correction(rig, search, host):
    """It is then sent again, as the owner would press again, and must be whole."""
    address, fields = form_in(rig.owner.get("/reports/assign", params=search).text, "/reports/assign")
    fields |= {"way": "hosts", "hosts": host, "reason": "Drill"} if host else {"way": "nobody", "reason": "Drill"}
    (up_to,), tapped = parse_qs(urlsplit(address).query)["up_to"], search.get("recipient")
    asked = rig.query("SELECT id FROM ledger WHERE id <= ?1 AND (?2 IS NULL OR recipient = ?2)", int(up_to), tapped)

    def made():
        return rig.query('SELECT "row" FROM corrections WHERE decision = ? ORDER BY 1', fields["decision"])

    send = partial(rig.owner.post, address, data=fields)
    answer, kept = rig.kill_during(send, within=0.005, once=made), made()
    require(not answer or kept == sorted(asked), f"an answered decision kept {len(kept)} of {len(asked)} gifts")
    require((again := send()).is_success, again.text)
    require(made() == sorted(asked), f"sent again, a decision on {len(asked)} gifts made {len(made())} corrections")
    rig.corrected |= {row: host for (row,) in asked}
    return f"{len(kept)} of {len(asked)}"


def pay_lock(rig):
    rig.go_on_air()
    rig.owner.post("/pay/schemes", data=SCHEME | {"since": rig.dates["from"]}).raise_for_status()
    yield rig.check_ledger()
    rig.program.api.delete("/api/v1/live").raise_for_status()
    payroll, answered = payroll_on(_gaji(rig)), 0
    require(payroll["Ayu"]["pay"] > 0, "nobody is paid")
    for _ in range(LOCK_KILLS):
        was_locked = _is_locked(rig)
        address, fields = form_in(_gaji(rig), "/pay/unlock" if was_locked else "/pay/lock")
        send = partial(rig.owner.post, address, data=fields | {"reason": "Drill"})
        if answer := rig.kill_during(send, within=0.04):
            answered += 1
            require(answer.is_success and _is_locked(rig) != was_locked, "an answered change of the lock was lost")
        require((again := send()).is_success, again.text)
        in_force = rig.query("SELECT number FROM pay_locks WHERE unlocked_at IS NULL")
        require(len(in_force) == (not was_locked), f"sent again, it left {len(in_force)} locks")
        if in_force:
            refused = rig.owner.post("/reports/assign?live=1", data={"decision": "x", "way": "nobody", "reason": "x"})
            require(refused.headers.get("X-Refused") == "locked", f"a correction gave {refused.status_code}")
        require(payroll_on(_gaji(rig)) == payroll, "the payroll changed")
        rig.check_earnings()
    yield f"{LOCK_KILLS} kills in a lock or an unlock; {answered} answered first, and kept; pay never changed"


def _gaji(rig):
    return page_of(rig.owner, "/pay", **rig.dates)


def _is_locked(rig):
    return 'hx-post="/pay/unlock' in _gaji(rig)
