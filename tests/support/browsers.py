"""Finds a Chrome or Chromium. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
]
# No name resolves, so nothing leaves this computer. Playwright's routing would turn the cache off.
OFFLINE_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def find_chromium(playwright):
    names = [os.environ["CHROME"]] if os.environ.get("CHROME") else _NAMES
    found = next(filter(None, map(shutil.which, names)), None)
    downloaded = playwright.chromium.executable_path
    return found or (downloaded if Path(downloaded).exists() else None)


def launch_chromium(playwright, *flags):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=[*OFFLINE_FLAGS, *flags]
    )


def install_chromium():
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update"], check=True)
        subprocess.run(["apt-get", "install", "--yes", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install_chromium()
