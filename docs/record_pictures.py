"""Records the README's pictures from the real page. Run it with tests/ on PYTHONPATH."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from browsing import DESKTOP, button, expect_step, launch, timeline
from servers import Server

PICTURES = Path(__file__).with_name("pictures")
SIZE = (1152, 720)


def picture(page: Page, step: int) -> Image.Image:
    timeline(page).fill(str(step))
    expect_step(page, step)
    timeline(page).blur()
    page.wait_for_timeout(350)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(**DESKTOP)
        page.goto(server.url)
        button(page, "Step").wait_for()
        page.keyboard.press("End")
        page.get_by_test_id("status").wait_for()
        picture(page, 411).save(PICTURES / "workbench.png", optimize=True)
        shots = [(1, 1200), (2, 1200), *((step, 140) for step in range(43, 1100, 52)), (1503, 2000)]
        frames = [picture(page, step).resize(SIZE, Image.Resampling.LANCZOS) for step, _ in shots]
    durations = [milliseconds for _, milliseconds in shots]
    frames[0].save(
        PICTURES / "learning.webp",
        append_images=frames[1:],
        duration=durations,
        quality=70,
        save_all=True,
    )


if __name__ == "__main__":
    main()
