"""Pengaturan's part on who else can reach Panggung, and the notice that its port has changed."""

from collections.abc import Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Blueprint, Flask, Response, request
from flask_babel import lazy_gettext as _l
from werkzeug.middleware.proxy_fix import ProxyFix

from blueprints.errors import explain_refusals
from blueprints.parts import part, provide
from blueprints.replies import refresh
from runtime.settings import Settings
from services.access import Access
from services.sharing import Sharing

bp = Blueprint("sharing", __name__, url_prefix="/settings")

explain_refusals(
    bp,
    {
        "bad_public_url": _l("Give only the tunnel's address, with nothing after it, such as https://show.example.com"),
        "set_by_flag": _l("This was fixed when Panggung was started, and cannot be changed here."),
    },
)


def install(app: Flask) -> None:
    """From here on `part(Settings)` is what is in force: the flags, over the owner's choices."""
    access = part(Access, app)
    sharing = Sharing(part(Settings, app), access, partial(provide, app))
    provide(app, sharing)
    direct = app.wsgi_app
    proxied = ProxyFix(direct, x_for=1, x_proto=1, x_host=1)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_proxied = sharing.trusts_proxy_at(environ.get("REMOTE_ADDR", ""))
        return (proxied if is_proxied else direct)(environ, start_response)

    app.wsgi_app = answer  # type: ignore[method-assign]
    app.jinja_env.globals.update(sharing=sharing, changed_port=partial(_changed_port, access, sharing.flags.port))
    app.register_blueprint(bp)


@bp.route("/wifi", methods=["POST", "DELETE"])
def share_on_wifi() -> Response:
    part(Sharing).share_on_wifi(request.method == "POST")
    return refresh()


@bp.post("/public-address")
def set_public_address() -> Response:
    part(Sharing).set_public_address(request.form.get("url", ""), "behind_proxy" in request.form)
    return refresh()


@bp.delete("/port-notice")
def dismiss_port_notice() -> Response:
    part(Access).change_network(port_is_news=False)
    return refresh()


def _changed_port(access: Access, port: int) -> int | None:
    network = access.keys.network
    return port if network.port_is_news and network.port == port else None
