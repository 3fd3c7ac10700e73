"""A department's deployment: TLS, a path prefix, and two replicas on PostgreSQL."""

import signal
import ssl

import httpx
import pytest
from playwright.sync_api import expect

from browsing import button, expect_step, link_to, shown_step
from experiments import xor
from programs import Nginx
from servers import Server, started_together


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    proxy = Nginx(folder, prefix="/teaching/ann")
    settings = {
        "database_url": postgres.new_database(),
        "public_url": proxy.url,
        "trusted_proxies": "127.0.0.1",
    }
    proxy.replicas = [Server(folder, **settings) for _ in range(2)]
    with started_together(*proxy.replicas), proxy.in_front_of(proxy.replicas):
        yield proxy


@pytest.fixture
def enter_site(visit, site):
    """Opens a whole address. Any request outside the prefix fails the test."""

    def open_address(url):
        assert url.startswith(f"{site.url}/")
        return visit(url.removeprefix(site.url), on=site, ignore_https_errors=True)

    return open_address


def test_lessons_and_links_stay_under_the_prefix(enter_site, site):
    page = enter_site(f"{site.url}/lessons")
    page.locator("main a[href*='/teaching/ann/lessons/xor']").first.click()
    button(page, "Step").click()
    expect_step(page, 1)
    button(page, "Share").click()
    link = page.get_by_label("Short link").input_value()
    expect_step(enter_site(link), 1)
    trust = ssl.create_default_context(cafile=site.certificate)
    with httpx.Client(verify=trust, trust_env=False) as client:
        assert f'content="{link}"' in client.get(link).text
        assert client.get(f"{site.url}/readyz").status_code == 200


def test_a_lesson_carries_on_as_each_replica_is_killed(enter_site, site):
    teacher = enter_site(site.url + link_to(xor(stop={"steps": 10**9})))
    for name in ("Share", "Live class", "Start a live class"):
        button(teacher, name).click()
    address = teacher.get_by_label("Address for students").input_value()
    button(teacher, "Close").click()
    everyone = [teacher, enter_site(address), enter_site(address)]

    def step_together():
        step = shown_step(teacher) + 1
        button(teacher, "Step").click()
        for page in everyone:
            expect_step(page, step)

    step_together()
    # Whichever replica a page was using, one of these kills it.
    for replica in site.replicas * 2:
        replica.stop(signal.SIGKILL)
        step_together()
        replica.start()
    assert shown_step(teacher) == 5
    assert len(set(teacher.session_ids)) == 1
    assert all(len(page.session_ids) > 1 for page in everyone)
    button(teacher, "Play").click()
    expect(everyone[1].get_by_test_id("step")).not_to_have_text("Step 5")
