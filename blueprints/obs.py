"""Getting the overlay into OBS, or into TikTok LIVE Studio."""

from flask import Blueprint, Response, render_template, url_for

from blueprints.parts import part
from runtime.settings import Settings
from services.access import Access

bp = Blueprint("obs", __name__, url_prefix="/obs")


def overlay_path() -> str:
    return url_for("overlay.page", key=part(Access).keys.overlay_key)


@bp.get("")
def page() -> str:
    return render_template("obs/page.html", settings=part(Settings), overlay_path=overlay_path())


@bp.get("/launcher")
def launcher() -> Response:
    """A local page that keeps asking for the overlay. OBS itself asks only once, perhaps before we are up."""
    page = render_template("obs/launcher.html", server=part(Settings).local_url, overlay_path=overlay_path())
    return Response(page, headers={"Content-Disposition": "attachment; filename=panggung-overlay.html"})
