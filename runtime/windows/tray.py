"""The icon by the clock. Its hidden window is also how logging off, and the installer, end Panggung."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pystray
from pystray._util import win32

from runtime.front import Running, open_browser
from runtime.hub import Subscription
from runtime.windows import message_box
from runtime.windows.icon import draw_icon

assert sys.platform == "win32"

WINDOW_TITLE = "Panggung tray"  # installer/setup.nsi looks for it.
DOUBLE_CLICK_SECONDS = 1
LOG_OFF_SECONDS = 4  # Windows waits five before it asks the user about us.
_SET_TITLE, _CLOSE, _MAY_SESSION_END, _SESSION_ENDS = 0xC, 0x10, 0x11, 0x16
_STATES = {
    "off": "TikTok: belum terhubung",
    "connecting": "TikTok: menghubungkan…",
    "waiting": "TikTok: menunggu LIVE",
    "connected": "TikTok: terhubung",
    "reconnecting": "TikTok: terputus, menyambung ulang…",
}
_STOP_A_LIVE = "LIVE sedang berlangsung. Selama Panggung berhenti, hadiah tidak dihitung.\n\nTetap berhenti?"


class Tray:
    always_reopens = True

    def __init__(self) -> None:
        self._running: Running | None = None
        self._opened_at = float("-inf")
        self._is_asking = False

    @contextmanager
    def shown(self) -> Iterator[None]:
        menu = pystray.Menu(
            pystray.MenuItem("Buka Beranda", self._open_beranda, default=True, enabled=lambda _: bool(self._running)),
            pystray.MenuItem(lambda _: self._state(), None, enabled=False),
            pystray.Menu.SEPARATOR,
            pystray.MenuItem("Berhenti", self._stop_if_meant),
        )
        self._icon = icon = pystray.Icon("Panggung", draw_icon(), self._tooltip(), menu)
        self._handle_window_messages()
        appeared = threading.Event()

        def appear(_icon: object) -> None:
            ctypes.windll.user32.SetWindowTextW(ctypes.c_void_p(icon._hwnd), WINDOW_TITLE)
            icon.visible = True
            appeared.set()

        threading.Thread(target=icon.run, args=[appear], name="tray", daemon=True).start()
        appeared.wait(10)
        try:
            yield
        finally:
            icon.visible = False
            icon.stop()

    def ready(self, running: Running) -> None:
        self._running = running
        threading.Thread(target=self._follow_link, args=[running], name="tooltip", daemon=True).start()

    def _handle_window_messages(self) -> None:
        """pystray answers 0 to every message that it does not know, which would forbid logging off."""
        handlers = self._icon._message_handlers
        on_click = handlers[win32.WM_NOTIFY]

        def click_with_fresh_menu(wparam: int, lparam: int) -> None:
            if lparam == win32.WM_RBUTTONUP:  # From another thread, this could destroy the menu while it is open.
                self._icon.update_menu()
            on_click(wparam, lparam)

        handlers[win32.WM_NOTIFY] = click_with_fresh_menu
        handlers[_SET_TITLE] = lambda *details: win32.DefWindowProc(self._icon._hwnd, _SET_TITLE, *details)
        handlers[_CLOSE] = lambda *_: self._stop()
        handlers[_MAY_SESSION_END] = lambda *_: True
        handlers[_SESSION_ENDS] = self._end_with_session

    def _state(self) -> str:
        return _STATES[self._running.connection()] if self._running else "Sedang dimulai…"

    def _tooltip(self) -> str:
        return f"Panggung · {self._state()}"

    def _follow_link(self, running: Running) -> None:
        with running.hub.subscribe(Subscription(), [running.link_topic]) as changes:
            while not running.hub.closing:
                self._icon.title = self._tooltip()
                changes.wait(60)

    def _open_beranda(self) -> None:
        if self._running and time.monotonic() - self._opened_at > DOUBLE_CLICK_SECONDS:
            self._opened_at = time.monotonic()
            open_browser(self._running.login_link())

    def _stop_if_meant(self) -> None:
        if self._is_asking:
            return
        self._is_asking = True
        if not (self._running and self._running.is_live()) or message_box.ask(_STOP_A_LIVE):
            self._stop()
        self._is_asking = False

    def _end_with_session(self, is_ending: int, _why: int) -> None:
        if is_ending:
            self._stop()
            time.sleep(LOG_OFF_SECONDS)  # Once this returns, Windows kills the process.

    def _stop(self) -> None:
        self._icon.visible = False  # Or it stays by the clock until the mouse passes over it.
        signal.raise_signal(signal.SIGTERM)
