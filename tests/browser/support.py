"""The command to compare with, and the steps that many tests take."""

import os
import subprocess
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

ROOT = Path(__file__).parents[2]
DATR = os.environ.get("DATR", str(ROOT / "target/debug/datr"))
LATIN = ROOT / "fixtures/latin-nouns.csv"


def datr(
    *arguments: object, cwd: Path = ROOT, check: bool = True
) -> subprocess.CompletedProcess[str]:
    command = [DATR, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, check=check, capture_output=True, encoding="utf-8")


def expect_view(page: Page, heading: str) -> None:
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def find(page: Page, text: str) -> None:
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def cell(page: Page, tags: str) -> Locator:
    return page.locator(f'td[data-cell="{tags}"]')


class Workbench:
    def __init__(self, page: Page, folder: Path, downloads: Path) -> None:
        self.page = page
        self.folder = folder
        self.downloads = downloads
        self.editor = page.get_by_role("textbox", name="The theory")
        self.verdict = page.locator(".verdict")
        self.notices = page.locator(".notices .said")

    def tab(self, name: str) -> None:
        self.page.get_by_role("navigation", name="Views").get_by_role("link", name=name).click()

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, files: dict[str, str | bytes | Path]) -> list[Path]:
        """Puts files where the command can be run on them too."""
        for name, content in files.items():
            content = content.read_bytes() if isinstance(content, Path) else content
            content = content.encode() if isinstance(content, str) else content
            (self.folder / name).write_bytes(content)
        return [self.folder / name for name in files]

    def choose(self, files: dict[str, str | bytes | Path]) -> None:
        self.page.locator(".start input[type=file]").set_input_files(self.write(files))

    def open(self, files: dict[str, str | bytes | Path]) -> None:
        self.choose(files)
        expect_view(self.page, "Classes")

    def example(self, title: str) -> None:
        self.page.get_by_role("button", name=title).click()
        expect_view(self.page, "Classes")

    def append(self, text: str) -> None:
        self.editor.focus()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)

    def download(self, group: str, label: str) -> tuple[str, bytes]:
        buttons = self.page.get_by_role("group", name=group, exact=True)
        button = buttons.get_by_role("button", name=label, exact=True)
        if self.page.context.browser.browser_type.name == "chromium":
            with self.page.expect_download() as started:
                button.click()
            return started.value.suggested_filename, started.value.path().read_bytes()
        # Firefox tells Playwright of no download. A file is empty until it is whole.
        button.click()
        for _ in range(600):
            self.page.wait_for_timeout(50)
            files = list(self.downloads.iterdir())
            if (
                len(files) == 1
                and files[0].suffix != ".part"
                and (content := files[0].read_bytes())
            ):
                files[0].unlink()
                return files[0].name, content
        raise TimeoutError(f"{label} was not downloaded")

    def theory(self) -> str:
        self.tab("Download")
        name = self.page.locator(".editor .bar .name").inner_text()
        return self.download("The theory", name)[1].decode()

    def datr(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        return datr(*arguments, cwd=self.folder, check=False)
