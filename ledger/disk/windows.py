"""What Windows forbids of a file: some names, and most uses of one that another program has open."""

import sys
from pathlib import PurePath

_GENERIC_READ = 0x80000000
_GENERIC_WRITE = 0x40000000
_SHARE_NOTHING = 0
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_SHARING_VIOLATION = 32


def is_a_device(name: str) -> bool:
    """Say whether Windows keeps a name such as `con` for a device, whatever ending it is given."""
    from pathvalidate import FileNameValidator  # kept off the start-up path

    return name.partition(".")[0].rstrip().upper() in FileNameValidator(platform="Windows").reserved_keywords


def fault_in(path: PurePath) -> str:
    """Return why Windows can't have a file by this name, or nothing."""
    from pathvalidate import ErrorReason, ValidationError, sanitize_filename, validate_filename

    for name in path.relative_to(path.anchor).parts:
        try:
            validate_filename(name, platform="Windows")
        except ValidationError as error:
            if error.reason == ErrorReason.RESERVED_NAME:
                return "Windows keeps that name for a device"
            if error.reason == ErrorReason.INVALID_LENGTH:
                return "its name is too long"
            if forbidden := [letter for letter in name if letter not in sanitize_filename(f"a{name}a")]:
                return f"Windows allows no {forbidden[0]} in a name"
            return "Windows allows no space or full stop at that end of a name"
    return ""


def is_held(path: PurePath) -> bool:
    """Say whether any program, even this one, has the file open, so that no other file can take its place."""
    return _is_refused(path, access=_GENERIC_READ, sharing=_SHARE_NOTHING)


def is_held_against_writers(path: PurePath) -> bool:
    """Say whether a program has the file open, and lets no other write to it."""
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
