"""Requests to the C++ code, which formats every number and judges every claim."""

import json
import os
import subprocess
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.errors import ExtensionError

ROOT = Path(__file__).parents[2]
Setting = dict[str, int]


class Refused(ExtensionError):
    """The C++ code rejected a request; the message says why."""


@cache
def _program() -> subprocess.Popen[str]:
    path = Path(os.environ["CUWHY_BUILD"]) / "bin" / "cuwhy-page"
    return subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def call(op: str, **request: object) -> Any:
    program = _program()
    assert program.stdin and program.stdout
    print(json.dumps({"op": op, **request}), file=program.stdin, flush=True)
    reply = json.loads(program.stdout.readline())
    if "error" in reply:
        raise Refused(reply["error"])
    return reply["result"]


@cache
def lab_files(lab: str) -> dict[str, str]:
    """All that a page needs to open a lab."""
    folder = ROOT / "labs" / lab
    manifest = (folder / "lab.toml").read_text("utf-8")
    recording = folder / "recordings" / f"{tomllib.loads(manifest)['recording']}.json"
    return {
        "lab": lab,
        "manifest": manifest,
        "recording": recording.read_text("utf-8"),
        "source": (folder / "lab.cu").read_text("utf-8"),
    }


_open: dict[str, Any] = {}


def describe(lab: str) -> Any:
    """Makes this the lab that requests refer to, and returns its description."""
    if _open.get("name") != lab:
        _open.update(call("open", **lab_files(lab)))
    return dict(_open)


def lab_of(docname: str) -> str | None:
    """The lab that a page is the chapter of."""
    name = docname.removeprefix("chapters/")
    return name if name != docname and (ROOT / "labs" / name / "lab.toml").exists() else None


def select(docname: str, words: str = "") -> tuple[Any, Setting]:
    """Opens the page's lab, or the one in `words` such as "lab=slow-store size=512"."""
    pairs = dict(word.split("=") for word in words.split())
    lab = pairs.pop("lab", None) or lab_of(docname)
    if not lab:
        raise Refused(f"{docname} is not a lab's chapter, so say which lab with lab=NAME")
    return describe(lab), {name: int(value) for name, value in pairs.items()}
