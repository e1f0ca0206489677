"""Steps a run a second at a time, with a spotter that mails its targets to a gunner.

    spm node platoon --solo --asset 4700 --clock asset &
    python3 examples/python/rig.py 4700

The run takes seconds, and ends on the same digest every time. See docs/clock.md.
"""

import argparse
import itertools

from crew import Message, Node

RELOAD_S = 6


def until(asset: Node, kind: str) -> list[Message]:
    """All that the asset is told, up to the next message of this type."""
    told = []
    for message in asset:
        told.append(message)
        if message["type"] == kind:
            return told
    raise SystemExit("the node has gone")


def rig(port: int) -> None:
    roster = Node(port).welcome
    own = roster["node"]
    sides = {it["name"]: it["side"] for it in roster["entities"]}
    enemies = {it for it in sides if sides[it] not in (sides[own], "neutral")}
    # Both hold the clock before either grants, so neither can miss a tick.
    spotter = Node(
        port, name="spotter", clock=True, sensor={"entity": own}, events=["kill"]
    )
    weapon = {"entity": own, "system": "weapon"}
    gunner = Node(port, name="gunner", clock=True, controls=[weapon], events=[])
    in_view: set[str] = set()
    for t_s in itertools.count(1):
        spotter.send("grant", t_s=t_s)
        gunner.send("grant", t_s=t_s)
        until(gunner, "granted")
        for message in until(spotter, "granted"):
            if message["type"] == "seen":
                in_view.add(message["entity"])
            elif message["type"] == "gone":
                in_view.discard(message["entity"])
            elif message["type"] == "event":
                enemies.discard(message["target"])
        if message.get("ended"):
            break
        if t_s % RELOAD_S == 0 and in_view & enemies:
            spotter.send("mail", to="gunner", body={"target": min(in_view & enemies)})
            mail = until(gunner, "mail")[-1]
            print(f"{t_s} s: {mail['from']} says to fire at {mail['body']['target']}")
            gunner.send("fire", entity=own, target=mail["body"]["target"])
    spotter.send("status")
    print("digest", until(spotter, "status")[-1]["digest"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("port", type=int, help="the node's --asset port")
    rig(parser.parse_args().port)
