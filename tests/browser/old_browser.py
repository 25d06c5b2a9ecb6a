"""Plays every game in every theme, and opens every section of the panel, in Qt's Chromium.

Any error on a page fails it. `tests/old-browser` installs what it needs and runs it.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer, QUrl
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

ROOT = Path(__file__).parents[2]
THEMES = [path.stem for path in sorted((ROOT / "overlays/themes").glob("*.css"))]
SERVICES = ["TWITCH_IRC", "TWITCH_EVENTSUB", "TWITCH_AUTH", "TWITCH_API", "YOUTUBE_API", "STREAMERBOT", "DRAND"]
PATIENCE_S = 60

errors = []


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


class Page(QWebEnginePage):
    def __init__(self, url, width, height):
        super().__init__()
        self.window = QWebEngineView()
        self.window.setPage(self)
        self.window.resize(width, height)
        self.window.show()
        self.go(url)

    def go(self, url):
        loop = QEventLoop()
        self.loadFinished.connect(loop.quit)
        self.load(QUrl(url))
        loop.exec()

    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == QWebEnginePage.JavaScriptConsoleMessageLevel.ErrorMessageLevel:
            errors.append(f"{message} ({source}:{line})")

    def value(self, expression):
        """Qt hands back strings only, so the value travels as JSON."""
        loop, found = QEventLoop(), []
        self.runJavaScript(f"JSON.stringify({expression})", 0, lambda text: (found.append(text), loop.quit()))
        loop.exec()
        return json.loads(found[0] or "null")

    def wait_for(self, selector):
        deadline = time.time() + PATIENCE_S
        while not self.value(f"document.querySelector({json.dumps(selector)}) !== null"):
            if time.time() > deadline:
                sys.exit("\n".join([f"This never appeared: {selector}", *errors]))
            pause(0.1)

    def save(self, name):
        folder = ROOT / "tests/screenshots"
        folder.mkdir(exist_ok=True)
        self.window.grab().save(str(folder / f"chromium-102-{name}.png"))


def check(url, token):
    def post(path, **body):
        headers = {"Authorization": f"Bearer {token}"}
        urllib.request.urlopen(urllib.request.Request(f"{url}/api/{path}", json.dumps(body).encode(), headers))

    panel = Page(f"{url}/panel#token={token}", 1280, 800)
    assert "Chrome/102." in panel.value("navigator.userAgent")
    panel.wait_for(".section .gd-scene")
    games = panel.value("[...document.querySelectorAll('nav.games [data-game]')].map((tab) => tab.dataset.game)")
    for game in games:
        panel.value(f"document.querySelector('nav.games [data-game={game}]').click()")
        panel.wait_for(f".section .gd-scene[data-game={game}]")
        pause(0.5)
    for index in range(panel.value("document.querySelectorAll('nav.sections button').length")):
        panel.value(f"document.querySelectorAll('nav.sections button')[{index}].click()")
        pause(0.7)
        panel.save(f"panel-{index}")
    panel.go("about:blank")

    stage = Page(f"{url}/overlay/stage", 960, 540)
    post("picker/open", seconds=600)
    for name in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]:
        post("chat/message", platform="kick", user_id=name, name=name, text="!join")
    stage.wait_for("[data-presence=corner] .gd-card")
    pause(0.5)
    stage.save("card")
    post("picker/close")
    for theme in THEMES:
        post("settings", theme=theme)
        for game in games:
            post(f"{game}/draw", speed="fast")
            stage.wait_for(f"[data-presence=full] .gd-scene[data-game={game}]:not([data-status=showing])")
            pause(2.5)
            stage.save(f"{game}-{theme}")
    return f"{len(games)} games in {len(THEMES)} themes, and the panel"


def main():
    application = QApplication([])
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, **{f"GLASSDRUM_{name}_URL": "none" for name in SERVICES}}
        command = [sys.argv[1], "--listen", "127.0.0.1:0", "--no-open", "--data", data]
        server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        try:
            url = next(found[1] for line in server.stdout if (found := re.search(r"(http://\S+)/panel", line)))
            done = check(url, Path(data, "token").read_text().strip())
            seen = list(errors)
        finally:
            server.kill()
            server.wait()
    application.quit()
    if seen:
        sys.exit("\n".join(seen))
    print(f"No errors in Chromium 102: {done}.")


main()
