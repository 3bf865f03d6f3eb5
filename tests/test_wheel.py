"""The built wheel, installed away from the checkout."""

import re
import subprocess
import sys
import sysconfig
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, Request, build_opener
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def install_alone(wheel, folder):
    """It borrows the libraries of these tests. A path in a .pth file brings no other .pth, so no checkout."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", "--no-compile", wheel], check=True)
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin/handbell"


def test_it_holds_every_file_and_serves_pages_styles_and_spanish(install, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    sources = [
        file for file in (ROOT / "src/handbell").rglob("*") if file.is_file() and file.suffix != ".pyc"
    ]
    with ZipFile(wheel) as zipped:
        assert {file.relative_to(ROOT / "src").as_posix() for file in sources} <= set(zipped.namelist())

    del install.env["PYTHONPATH"]
    command = [install_alone(wheel, tmp_path / "venv"), "demo", "--empty", "--port", str(install.port)]
    install.server = subprocess.Popen(
        command, env=install.env, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    )
    link = next(line.strip() for line in install.server.stdout if line.startswith("http"))
    visitor = build_opener(HTTPCookieProcessor(CookieJar()))
    today = visitor.open(link).read().decode()
    for path in {*re.findall(r'(?:href|src)="(/[^"]*)"', today), "/api/v1/docs"}:
        assert visitor.open(install.url + path).read(), path
    assert "/static/ui/handbell.css" in today
    in_spanish = Request(f"{install.url}/events", headers={"Accept-Language": "es"})
    assert "eventos" in visitor.open(in_spanish).read().decode().lower()
