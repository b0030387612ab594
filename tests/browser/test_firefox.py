"""A smoke test in Firefox, driven by WebDriver BiDi, since Playwright drives only its own build."""

import itertools
import json
import re
import subprocess

import pytest
import websocket

from tools import browsers
from tools.server import serving

# Remote control turns Firefox's own background traffic off. These turn off the rest.
PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.dns.forceResolve": "127.0.0.1",
}
USE_THE_PAGE = """(async () => {
  const text = (id) => document.getElementById(id).textContent;
  const listed = async (count) => {
    for (let tries = 0; !text("status").startsWith(`${count} found`); tries++) {
      if (tries > 900 || text("alert")) throw new Error(text("status") + text("alert"));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return [...document.querySelectorAll("#results .value")].map((value) => value.textContent);
  };
  const box = document.getElementById("text");
  box.value = "See (https://example.com/a), www.bücher.example. Call +44 20 7946 0958.";
  box.dispatchEvent(new Event("input"));
  const urls = await listed(2);
  document.getElementById("tab-phone").click();
  const values = [...urls, ...(await listed(1))];
  await new Promise((resolve) => setTimeout(resolve, 2000)); // the snapshot is stored meanwhile
  return JSON.stringify(values);
})()"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """A function that opens an address and returns the results listed there."""
    profile = tmp_path_factory.mktemp("firefox")
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
        for name, value in PREFERENCES.items()
    )
    (profile / "user.js").write_text("".join(lines))
    command = [browsers.find("firefox"), "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port=0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            addresses = (re.search(r"ws://\S+", line) for line in process.stderr)
            address = next(filter(None, addresses), None)
            assert address, "Firefox did not start"
            socket = websocket.create_connection(
                f"{address[0]}/session", timeout=120, suppress_origin=True
            )
            numbers = itertools.count()

            def send(method, **params):
                number = next(numbers)
                socket.send(json.dumps({"id": number, "method": method, "params": params}))
                while (reply := json.loads(socket.recv())).get("id") != number:
                    pass
                assert reply["type"] == "success", reply
                return reply["result"]

            send("session.new", capabilities={})
            tab = send("browsingContext.create", type="tab")["context"]

            def use(url):
                send("browsingContext.navigate", context=tab, url=url, wait="complete")
                outcome = send(
                    "script.evaluate",
                    expression=USE_THE_PAGE,
                    target={"context": tab},
                    awaitPromise=True,
                )
                assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
                return json.loads(outcome["result"]["value"])

            yield use
            socket.close()
        finally:
            process.terminate()


EXPECTED = ["https://example.com/a", "www.bücher.example", "+44 20 7946 0958"]


def test_the_hosted_page_on_a_first_and_a_later_visit(firefox, dist):
    with serving(dist) as server:
        assert firefox(server.url) == EXPECTED
        assert firefox(f"{server.url}?kind=url") == EXPECTED


def test_the_saved_file(firefox, dist):
    assert firefox((dist / "linksift.html").as_uri()) == EXPECTED
