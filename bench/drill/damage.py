"""A data folder that vanishes, and a database that is damaged."""

import re
import shutil
import time

from bench.drill.rig import require, wait_for
from tests.support.damage import first_leaf, zero, zero_a_page

NOTICED_SECONDS = 5
DAMAGED = "data is damaged or missing"


def vanishing(rig):
    rig.go_on_air()
    rig.stop()
    older = rig.database.read_bytes()
    rig.program.start()

    def delete():
        shutil.rmtree(rig.data.rename(rig.folder / "bin"))

    def replace():
        (rig.folder / "theirs").write_bytes(older)
        (rig.folder / "theirs").replace(rig.database)

    for harm, words in ((delete, "data was deleted or moved"), (replace, "Another program replaced")):
        rig.wait_for_votes()
        harm()
        rig.in_time(took := rig.wait_for_beranda(words), NOTICED_SECONDS)
        rig.wait_for_votes()
        rig.program.kill()
        rig.check_crashed_ledger()
        rig.program.start()
        yield f"{harm.__name__}d on air: the alarm after {took:.1f} s, and a kill then loses nothing that was shown"
    (kept,) = rig.data.glob(f"backups/replaced-*/{rig.database.name}")
    require(kept.read_bytes() == older, "the other program's file was not kept as it was")
    yield rig.check_ledger()


def damaged(rig):
    rig.go_on_air()
    rig.stop()
    zero_a_page(rig.database, "ix_ledger_live")
    rig.program.start()
    rig.wait_for_beranda(DAMAGED)
    _choose(rig, "repair")
    yield f"a zeroed page at start: repaired from the page; votes again {rig.wait_for_votes():.1f} s later"

    rig.stop()
    page = first_leaf(rig.database, "ix_rounds_live")  # Nothing on air reads it.
    rig.program.start()
    rig.wait_for_votes()
    for _ in range(10):  # A change in the very moment of a commit passes for Panggung's own.
        zero(rig.database, page)
        time.sleep(0.03)
    rig.in_time(took := rig.wait_for_beranda(DAMAGED), NOTICED_SECONDS)
    time.sleep(2)
    backlog, held = rig.tiktok.backlog, set(rig.tiktok.backlog.copy())
    time.sleep(2)
    rig.program.kill()
    while backlog and backlog[0] in held:  # So that only the spool has them.
        backlog.popleft()
    rig.program.start()
    _choose(rig, "repair")
    yield f"a zeroed page on air: the alarm after {took:.1f} s; held gifts outlast a kill"
    yield rig.check_ledger()


def _choose(rig, way):
    url = re.search(rf'id="{way}"[^>]*hx-post="(.+?)"', rig.owner.get("/backup").text)
    require(url, f"the page does not offer to {way}")
    answer = rig.owner.post(url[1])
    require(answer.is_success, answer.text)
    wait_for("the alarm to end", lambda: DAMAGED not in rig.owner.get("/?lang=en").text)
