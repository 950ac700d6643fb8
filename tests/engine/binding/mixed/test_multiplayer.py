"""The manual's two peers talk, also when one of them is written in GDScript."""

import pytest

from harness import CHECKOUT
from harness.examples import blocks_of

CHAT = """
    extends Node

    @rpc("any_peer")
    func join(who: String) -> void:
        say.rpc_id(multiplayer.get_remote_sender_id(), "Welcome, " + who)

    @rpc("authority", "call_local")
    func say(text: String) -> void:
        print("server hears: ", text)
"""


@pytest.mark.parametrize("server", ["py", "gd"])
def test_two_peers_talk(make_project, server):
    files = {
        each.path: each.text
        for each in blocks_of(CHECKOUT / "docs/guides/multiplayer.md")
        if each.path
    }
    assert '"res://chat.py"' in files["two_peers.py"]
    either = f'"res://chat.{server}" if name == "Server" else "res://chat.py"'
    files["two_peers.py"] = files["two_peers.py"].replace('"res://chat.py"', either)
    log = make_project({**files, "chat.gd": CHAT}).run("--script", "res://two_peers.py").log
    heard = [
        "client hears: Welcome, Ada",
        *(f"{who} hears: The gate opens" for who in ("server", "client")),
    ]
    assert "\n".join(heard) in log
