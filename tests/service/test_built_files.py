"""What a class's browsers fetch when the page opens."""

import re

import httpx


def test_the_first_view_is_a_few_files_that_browsers_may_keep(server):
    with httpx.Client(base_url=server.url, trust_env=False) as site:
        shell = site.get("/", headers={"accept-language": "zh-CN"})
        assert shell.headers["cache-control"] == "no-cache"
        files = re.findall(r'"(/static/[^"]+\.(?:js|css))"', shell.text)
        assert len(files) <= 4
        assert any("zh-Hans" in name for name in files)
        for name in files:
            packed, plain = site.get(name), site.get(name, headers={"accept-encoding": "identity"})
            assert packed.headers["content-encoding"] == "gzip"
            assert "content-encoding" not in plain.headers
            assert packed.content == plain.content
            assert packed.headers["content-type"] == plain.headers["content-type"]
            assert "immutable" in packed.headers["cache-control"]


def test_a_file_whose_name_outlives_its_content_is_checked_each_time(server):
    with httpx.Client(base_url=server.url, trust_env=False) as site:
        for name in ("icon.svg", "docs/docs.js"):
            assert site.get(f"/static/{name}").headers["cache-control"] == "no-cache"
        assert site.get("/static/missing-AAAAAAAA.js").status_code == 404
