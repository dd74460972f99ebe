"""Backup and restore, reached from Pengaturan."""

from flask import Blueprint, Response, render_template, request, send_file, url_for

from blueprints.backup_words import WORDS
from blueprints.errors import explain_refusals
from blueprints.guard import also_for, body_limit
from blueprints.parts import part
from blueprints.replies import go_to
from blueprints.uploads import naming, uploaded_file
from services.data.backups import Backups
from services.data.watch import DataWatch
from storage.backup import SUFFIX, time_stamp

bp = Blueprint("backup", __name__, url_prefix="/backup")
explain_refusals(bp, WORDS)

MAX_BACKUP_BYTES = 16 * 2**30
FILE_TYPE = "application/octet-stream"


@bp.get("")
def page() -> str:
    restored = request.args.get("restored", type=int)
    return render_template(
        "backup/page.html",
        backups=part(Backups),
        restored=restored if restored and 0 < restored < 2**44 else None,
        recovered=request.args.get("recovered"),
        max_bytes=MAX_BACKUP_BYTES,
    )


@bp.get("/download")
def download() -> Response:
    disposition = f"attachment; filename=backup-{time_stamp()}{SUFFIX}"
    return Response(part(Backups).download(), mimetype=FILE_TYPE, headers={"Content-Disposition": disposition})


@bp.post("/restore")
@body_limit(MAX_BACKUP_BYTES)
def restore() -> Response:
    with uploaded_file() as file:
        return _restored(part(Backups).restore(file.stream))


@bp.get("/automatic/<name>")
def download_automatic(name: str) -> Response:
    return send_file(part(Backups).automatic_named(name).path, FILE_TYPE, as_attachment=True)


@bp.post("/automatic/<name>")
def restore_automatic(name: str) -> Response:
    with naming(name), part(Backups).automatic_named(name).path.open("rb") as file:
        return _restored(part(Backups).restore(file))


@bp.delete("/automatic/<name>")
def delete_automatic(name: str) -> Response:
    part(Backups).delete_automatic(name)
    return go_to(url_for(".page"))


@bp.post("/repair")
def repair() -> Response:
    return go_to(url_for(".page", recovered="whole" if part(Backups).repair() else "in_part"))


@bp.post("/empty")
def start_empty() -> Response:
    part(Backups).start_empty()
    return go_to(url_for(".page", recovered="empty"))


@bp.post("/second-folder")
def set_second_folder() -> Response:
    part(Backups).after_live.set_second_folder(request.form.get("folder", ""))
    return go_to(url_for(".page"))


@bp.delete("/alarm")
@also_for("remote")
def dismiss_alarm() -> tuple[str, int]:
    part(DataWatch).dismiss()
    return "", 204


def _restored(made_at: int) -> Response:
    return go_to(url_for(".page", restored=made_at))
