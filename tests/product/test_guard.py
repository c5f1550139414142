import pytest

from wordbasket.server.app import create_app, open_workspace


@pytest.fixture
def client_with(tmp_path):
    return lambda token=None: create_app(open_workspace(tmp_path), token).server.test_client()


@pytest.mark.parametrize("host", ["localhost:8050", "127.0.0.1:8050", "[::1]:8050"])
def test_this_machine_is_served(client_with, host):
    response = client_with().get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self'")


@pytest.mark.parametrize(
    "details",
    [
        {"headers": {"Host": "other.example"}},
        {"headers": {"Host": "127.0.0.1.other.example"}},
        {"headers": {"Origin": "http://other.example"}},
        {"headers": {"Origin": "http://localhost:9999"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"X-Forwarded-For": "192.0.2.1"}},
        {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}},
    ],
)
def test_other_sites_and_machines_are_refused(client_with, tmp_path, details):
    assert client_with().post("/api/projects", data=b"text", **details).status_code == 403
    assert not list(tmp_path.rglob("original"))


def test_a_token_is_needed_once_it_is_set_and_leaves_the_address(client_with):
    client = client_with("secret")
    for path in ("/", "/?token=wrong", "/?token=é", "/_dash-layout", "/assets/logo.svg"):
        assert client.get(path).status_code == 403
    welcome = client.get("/?token=secret&page=rules")
    assert welcome.location == "./?page=rules"
    assert "HttpOnly" in welcome.headers["Set-Cookie"]
    assert client.get("/", environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 200
    assert client.get("/", headers={"Origin": "http://other.example"}).status_code == 403


def test_no_route_lists_the_projects(client_with):
    client = client_with()
    project = client.post("/api/projects?name=a.csv", data=b"text\nhello").json["project"]
    assert len(project) == 32
    for path in ("/", "/api/projects", "/_dash-layout", "/_dash-dependencies"):
        assert project not in client.get(path).text


def test_an_upload_past_the_limit_is_refused_by_its_length(client_with):
    response = client_with().post(
        "/api/projects", environ_overrides={"CONTENT_LENGTH": str(10**10)}
    )
    assert (response.status_code, "can have 2 GB" in response.json["error"]) == (413, True)
