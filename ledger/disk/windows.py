"""What Windows forbids of a file: some names, and most uses of one that another program has open."""

import re
import sys
from pathlib import PurePath

_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?")
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
_LONGEST_NAME = 255

_GENERIC_READ = 0x80000000
_GENERIC_WRITE = 0x40000000
_SHARE_NOTHING = 0
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_SHARING_VIOLATION = 32


def is_a_device(name: str) -> bool:
    """Such as `con`, whatever ending it is given."""
    return bool(_DEVICE.fullmatch(name))


def fault_in(path: PurePath) -> str:
    """Why Windows can't have a file by this name, or nothing."""
    if forbidden := _FORBIDDEN.search(str(path).removeprefix(path.anchor)):
        return f"Windows allows no {forbidden[0]} in a name"
    if len(path.name) > _LONGEST_NAME:
        return "its name is too long"
    if is_a_device(path.name):
        return "Windows keeps that name for a device"
    return ""


def is_held(path: PurePath) -> bool:
    """Whether any program, even this one, has the file open, so that no other file can take its place."""
    return _is_refused(path, access=_GENERIC_READ, sharing=_SHARE_NOTHING)


def is_held_against_writers(path: PurePath) -> bool:
    return _is_refused(path, access=_GENERIC_WRITE, sharing=_SHARE_ALL)


def _is_refused(path: PurePath, *, access: int, sharing: int) -> bool:
    """Python reports this as it does a lack of permission, so Windows is asked. Elsewhere it never is."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = HANDLE
        handle = kernel.CreateFileW(str(path), DWORD(access), sharing, None, _OPEN_EXISTING, 0, None)
        if handle == HANDLE(-1).value:
            return ctypes.get_last_error() == _SHARING_VIOLATION
        kernel.CloseHandle(HANDLE(handle))
    return False
