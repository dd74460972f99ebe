"""Needs only the standard library, so that it can tell of a damaged install too."""

import ctypes
import sys

assert sys.platform == "win32"

_ERROR, _WARNING, _INFORMATION = 0x10, 0x30, 0x40
_YES_OR_NO, _NO_BY_DEFAULT, _IN_FRONT = 0x4, 0x100, 0x50000
_YES = 6


def tell(text: str, *, is_error: bool = False) -> None:
    _show(text, _ERROR if is_error else _INFORMATION)


def ask(question: str) -> bool:
    return _show(question, _WARNING | _YES_OR_NO | _NO_BY_DEFAULT) == _YES


def _show(text: str, style: int) -> int:
    return int(ctypes.windll.user32.MessageBoxW(None, text, "Panggung", style | _IN_FRONT))
