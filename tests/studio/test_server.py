"""The server without a browser: who is let in, what is served, and how it starts and stops."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from mcp import StdioServerParameters
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from biookf.exchange import html
from biookf.store.registry import Registry, config_folder
from biookf.studio import control
from tests.agents.client import connected
from tests.studio.running import require_page, until
from tests.support import BOKF, bokf, git

ROUTES = ["/", "/bases", "/bases/trials/picture", "/bases/trials/lint", "/control/status", "/other"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and signals")


@pytest.fixture
def client(studio):
    signed = {"Authorization": f"Bearer {studio.address.token}"}
    with httpx.Client(base_url=studio.address.origin, headers=signed, trust_env=False) as made:
        yield made


def socket(studio, path, token=None, **options):
    url = f"ws://127.0.0.1:{studio.address.port}{path}?kb=trials&token="
    return connect(url + (studio.address.token if token is None else token), proxy=None, **options)


def test_every_route_wants_the_token_and_our_own_host_and_origin(client):
    refused = [{"Authorization": value} for value in ("", "Bearer wrong")]
    refused += [{"Host": "example.org"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}]
    for route in ROUTES:
        for headers in refused:
            for method in ("GET", "POST"):
                assert client.request(method, route, headers=headers).status_code == 403
    assert client.get("/").status_code == 200


def test_every_socket_wants_the_token_and_our_own_origin(studio):
    for path in ("/events", "/terminal"):
        for options in ({"token": ""}, {"token": "wrong"}, {"origin": "http://example.org"}):
            with pytest.raises(InvalidStatus, match="403"), socket(studio, path, **options):
                pass
    assert studio.host.socket.getsockname()[0] == "127.0.0.1"


def test_the_address_given_to_the_browser_works_once(studio, client):
    invitation = studio.host.access.invitation()
    assert studio.address.token not in invitation
    first, second = (client.get(invitation, headers={"Authorization": ""}) for _ in range(2))
    assert studio.address.url.endswith(first.headers["location"])
    assert second.status_code == 403


def test_no_file_outside_the_bundle_is_served(client, trials, tmp_path):
    for name in ("secret.png", "secret.md"):
        (tmp_path / name).write_text("private")
        (trials.root / "raw" / name).symlink_to(tmp_path / name)
    (trials.root / "inside.png").write_text("public")
    assert client.get("/bases/trials/picture", params={"path": "inside.png"}).text == "public"
    for stem in ("../secret", "raw/secret", "raw/../../secret", str(tmp_path / "secret")):
        for reply in (
            client.get("/bases/trials/picture", params={"path": f"{stem}.png"}),
            client.post("/bases/trials/text", json={"file": f"{stem}.md"}),
            client.post("/bases/trials/read_page", json={"path": f"{stem}.md"}),
            client.post("/bases/trials/reveal", json={"path": f"{stem}.md"}),
        ):
            assert reply.is_client_error
            assert "private" not in reply.text


def test_a_request_that_does_not_fit_gets_a_message(client):
    for route, body, words in (
        ("/bases/trials/node", "[", "not a JSON object"),
        ("/bases/trials/node", "{}", "identifier"),
        ("/bases/trials/dance", "{}", "no such action"),
        ("/bases/absent/lint", "{}", "`absent`"),
        ("/bases/trials/upload?name=empty.pdf", "", "empty.pdf"),
        ("/control/state", "{}", "No browser"),
    ):
        assert words in client.post(route, content=body).json()["error"]


@posix
def test_the_terminal_is_a_real_one_with_bokf_on_its_path(studio, monkeypatch):
    monkeypatch.setenv("SHELL", "/bin/sh")
    monkeypatch.setenv("PATH", os.defpath)
    shown = b""
    with socket(studio, "/terminal") as line, pytest.raises(ConnectionClosed):
        line.send(json.dumps({"rows": 31, "cols": 97}))
        line.send(json.dumps({"input": "stty size </dev/tty; bokf stats; exit\n"}))
        while True:
            shown += line.recv(30)
    assert b"31 97" in shown
    assert b"36 nodes" in shown


@posix
def test_the_command_prints_its_address_and_tidies_up(trials):
    require_page()
    command = [*BOKF, "studio", trials.root, "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            address = json.loads(process.stdout.readline())
            assert "BioOKF Studio" in httpx.get(address["url"], trust_env=False, timeout=30).text
            (announcement,) = (config_folder() / "studios").iterdir()
            assert announcement.stat().st_mode & 0o077 == 0
            assert "Choose another" in bokf("studio", "--port", address["port"]).err
        finally:
            process.send_signal(signal.SIGTERM)
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, announcement.exists(), Registry().active()) == (0, False, "trials")


def test_without_its_page_the_command_names_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr(html, "BUILT", tmp_path)
    run = bokf("studio", "--no-open")
    assert run.code == 2
    assert "install biookf again" in run.err


def test_narrating_reaches_a_studio_and_is_silent_without_one(studio, trials):
    control.narrate("reading", str(trials.root))
    assert until(lambda: studio.steering.last_action)["base"] == "trials"
    control.close()
    left_by_a_kill = config_folder() / "studios" / "old.json"
    left_by_a_kill.write_text(json.dumps(studio.address))
    control.narrate("reading")
    assert not left_by_a_kill.exists()


def test_the_command_line_an_agent_and_the_studio_write_at_once(trials, client):
    ids = [claim["id"] for claim in bokf("review", trials, "--json").json["claims"]]
    commits = int(git(trials.root, "rev-list", "--count", "HEAD"))
    start = ["-c", "from biookf.mcp_server import main; main()"]
    server = StdioServerParameters(command=sys.executable, args=start, env=dict(os.environ))
    row = {"subject": "Velmarimab", "predicate": "binds", "object_type": "Molecule"}
    row["primary_source"] = "not_provided"
    with connected(server) as agent, ThreadPoolExecutor(9) as pool:
        writers = (
            lambda n: subprocess.run(
                [*BOKF, "review", trials.root, "--accept", ids[n]], check=True
            ),
            lambda n: agent("add_claims", bundle=trials, claims=[row | {"object": f"P{n}"}]),
            lambda n: client.post(
                "/bases/trials/accept", json={"claim": ids[3 + n]}, timeout=120
            ).raise_for_status(),
        )
        for running in [pool.submit(write, n) for n in range(3) for write in writers]:
            running.result()
    totals = bokf("verify", trials, "--workflow", "ingest", "--json").json
    assert (totals["ok"], totals["evidence"]["reviewed"]) == (True, 6)
    assert totals["evidence"]["claims"] == len(ids) + 3
    assert int(git(trials.root, "rev-list", "--count", "HEAD")) == commits + 9
