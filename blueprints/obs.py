"""Getting the overlay into OBS, or into TikTok LIVE Studio."""

from base64 import b64encode
from hashlib import sha256

from flask import Blueprint, Response, render_template, request, url_for

from blueprints.guard import open_to
from blueprints.parts import part
from runtime.settings import Settings
from services.access import Access

bp = Blueprint("obs", __name__, url_prefix="/obs")


def overlay_path() -> str:
    return url_for("overlay.page", key=part(Access).keys.overlay_key)


def portrait_path() -> str:
    return url_for("portrait.page", key=part(Access).keys.overlay_key)


@bp.get("")
def page() -> str:
    return render_template(
        "obs/page.html", settings=part(Settings), overlay_path=overlay_path(), portrait_path=portrait_path()
    )


@bp.get("/launcher")
def launcher() -> Response:
    """A local page that keeps asking for the overlay. OBS itself asks only once, perhaps before we are up."""
    path, name = (portrait_path(), "portrait") if "portrait" in request.args else (overlay_path(), "overlay")
    page = render_template("obs/launcher.html", server=part(Settings).local_url, overlay_path=path)
    return Response(page, headers={"Content-Disposition": f"attachment; filename=panggung-{name}.html"})


@bp.get("/wait")
@open_to("anyone")
def wait() -> Response:
    """Where the launcher waits if it may not ask. OBS keeps it, so it opens while we are down. It holds no key."""
    script = render_template("obs/wait.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'self'; script-src 'sha256-{digest}'; "
    policy += "object-src 'none'; base-uri 'none'; frame-ancestors 'self'"
    headers = {"Cache-Control": "private, max-age=315360000, immutable", "Content-Security-Policy": policy}
    return Response(f"<!doctype html><title>Panggung</title><script>{script}</script>", headers=headers)
