import pytest
from click.testing import CliRunner

from linkwise.cli import main

HEALTH = "/api/v1/health"
TOKEN = "a-token-of-some-length"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
BLOG = "https://blog.example"


def every_route(client):
    for rule in client.application.url_map.iter_rules():
        path = rule.build(dict.fromkeys(rule.arguments, "annotate"))[1]
        yield from ((method, path) for method in rule.methods - {"HEAD"})


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "127.0.0.1:8573"},
        {"Host": "LOCALHOST:8573"},
        {"Host": "[::1]:8573"},
        {"Host": "127.0.0.1:8573", "Origin": "http://127.0.0.1:8573"},
        {"Origin": "chrome-extension://abcdefghijklmnop", "Sec-Fetch-Site": "cross-site"},
        {"Origin": "moz-extension://0c0e6f52-6a3e-4a55-9a0e-1a6f1c3b7d11"},
        {"Sec-Fetch-Site": "none"},
        {"Sec-Fetch-Site": "same-origin"},
    ],
    ids=str,
)
def test_its_own_page_extensions_and_programs_are_served(client, headers):
    assert client.get(HEALTH, headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "news.example"},
        {"Host": "127.0.0.1.news.example"},
        {"Host": "localhost:80@news.example"},
        {"Host": "192.0.2.1"},
        {"Host": "news.example", "Origin": "http://news.example"},
        {"Host": "127.0.0.1:8573", "Origin": "http://127.0.0.1:3000"},
        {"Origin": "https://news.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
    ids=str,
)
def test_other_sites_are_refused_on_every_route(client, headers):
    for method, path in every_route(client):
        response = client.open(path, method=method, headers=headers)
        assert response.status_code == 403, (method, path)
        assert "Access-Control-Allow-Origin" not in response.headers


def test_another_site_may_link_to_the_page_only(client):
    click = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=click).status_code == 200
    assert client.get("/api/v1/summary?title=Paris", headers=click).status_code == 403


@pytest.mark.parametrize(
    ("listening_on", "host", "status"),
    [
        ("0.0.0.0", "192.0.2.1:8573", 200),
        ("0.0.0.0", "news.example:8573", 403),
        ("linkwise.example", "linkwise.example:8573", 200),
    ],
)
def test_hosts_beyond_loopback(make_client, listening_on, host, status):
    client = make_client(host=listening_on, token=TOKEN)
    assert client.get(HEALTH, headers={"Host": host, **BEARER}).status_code == status


def test_a_name_behind_a_proxy(make_client):
    client = make_client(names=["Links.example"], token=TOKEN)
    page = {"Host": "links.example", "Origin": "https://links.example", **BEARER}
    assert client.get(HEALTH, headers=page).status_code == 200
    assert client.get(HEALTH, headers={"Host": "other.example", **BEARER}).status_code == 403


@pytest.mark.parametrize(
    ("arguments", "token", "message"),
    [
        (["--host", "0.0.0.0"], "", "set LINKWISE_TOKEN"),
        (["--host", "::"], "short", "at least 16"),
        (["--allow-host", "links.example"], "", "set LINKWISE_TOKEN"),
        (["--allow-origin", "*"], "", "not one site's origin"),
        (["--allow-origin", f"{BLOG}/post"], "", "not one site's origin"),
    ],
)
def test_an_unsafe_server_does_not_start(arguments, token, message):
    result = CliRunner().invoke(main, ["serve", *arguments], env={"LINKWISE_TOKEN": token})
    assert result.exit_code == 1 and message in result.stderr


def test_every_route_needs_the_token(make_client):
    client = make_client(host="0.0.0.0", token=TOKEN)
    for method, path in every_route(client):
        for headers in ({}, {"Authorization": f"Bearer {TOKEN}é"}, {"Authorization": "Basic !"}):
            status = client.open(path, method=method, headers=headers).status_code
            assert (status == 401) == (method != "OPTIONS"), (method, path)


def test_the_ways_to_send_the_token(make_client):
    client = make_client(host="0.0.0.0", token=TOKEN)
    assert client.get(HEALTH, headers=BEARER).status_code == 200
    assert client.get(HEALTH, auth=("anyone", TOKEN)).status_code == 200
    assert client.get(HEALTH, query_string={"gcube-token": TOKEN}).status_code == 200
    assert client.get("/", headers={"Accept": "text/html"}).www_authenticate.type == "basic"
    assert client.get(HEALTH).www_authenticate.type == "bearer"


def test_each_address_has_its_own_rate_limit_and_guesses_count(make_client):
    client = make_client(host="0.0.0.0", token=TOKEN, rate_limit=3)

    def ask(address, **headers):
        return client.get(HEALTH, headers=headers, environ_base={"REMOTE_ADDR": address})

    assert [ask("192.0.2.1").status_code for _ in range(4)] == [401, 401, 401, 429]
    claim = {"X-Forwarded-For": "192.0.2.9", **BEARER}
    assert 0 < int(ask("192.0.2.1", **claim).headers["Retry-After"]) <= 60
    assert ask("192.0.2.2", **BEARER).status_code == 200
    proxied = {"X-Forwarded-For": "192.0.2.9, 192.0.2.1", **BEARER}
    assert ask("127.0.0.1", **proxied).status_code == 429


def test_an_allowed_origin_may_read_replies_and_errors(make_client):
    client = make_client(origins=["https://Blog.example:443/"], token=TOKEN)
    preflight = {
        "Origin": BLOG,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    for response, status in (
        (client.options("/api/v1/annotate", headers=preflight), 200),
        (client.get(HEALTH, headers={"Origin": BLOG, **BEARER}), 200),
        (client.get(HEALTH, headers={"Origin": BLOG}), 401),
    ):
        assert (response.status_code, response.access_control_allow_origin) == (status, BLOG)
    for origin in (f"{BLOG}.news.example", "http://blog.example", "https://blogXexample"):
        response = client.get(HEALTH, headers={"Origin": origin, **BEARER})
        assert (response.status_code, response.access_control_allow_origin) == (403, None)


@pytest.mark.parametrize("path", ["/", HEALTH, "/nothing"])
def test_replies_have_a_strict_policy_and_are_not_cached(client, path):
    headers = client.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_no_file_outside_the_served_folders(client):
    assert client.get("/extension/common/..%2Fmanifest.json").status_code == 404
    assert client.get("/static/..%2Fapp.py").status_code == 404
