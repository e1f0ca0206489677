"""Drives a vehicle and fires at the enemies that its sight shows, as an asset of `spm node`.

    spm node platoon --solo --asset 4700 &
    python3 examples/python/crew.py 4700

It needs nothing but Python. The messages are in docs/assets.md.
"""

import argparse
import json
import math
import socket
import time
from collections.abc import Iterator
from typing import Any

Message = dict[str, Any]
SPEED_M_S = 6.0
RELOAD_S = 4.0


def connect(port: int) -> socket.socket:
    """Waits up to ten seconds for a node that has only just been started."""
    for _ in range(100):
        try:
            return socket.create_connection(("127.0.0.1", port))
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise SystemExit(f"no node takes assets on port {port}")


class Node:
    """One asset's connection."""

    def __init__(self, port: int, **terms: Any) -> None:
        self.socket = connect(port)
        self.lines = self.socket.makefile(encoding="utf-8")
        self.send("declare", version=1, **terms)
        self.welcome = next(iter(self))
        if self.welcome["type"] == "error":
            raise SystemExit(self.welcome["reason"])

    def send(self, kind: str, **keys: Any) -> None:
        self.socket.sendall(json.dumps({"type": kind, **keys}).encode() + b"\n")

    def __iter__(self) -> Iterator[Message]:
        return (json.loads(line) for line in self.lines)


def drive(node: Node, entity: str, start: Message, t_s: float) -> None:
    """Goes straight on from where the vehicle was found."""
    heading = math.radians(start["heading_deg"])
    run_m = SPEED_M_S * (t_s - start["t_s"])
    east, north, _ = start["position"]
    position = [east + run_m * math.sin(heading), north + run_m * math.cos(heading)]
    node.send(
        "pose",
        entity=entity,
        position=position,
        heading_deg=start["heading_deg"],
        speed_m_s=SPEED_M_S,
    )


def crew(port: int, entity: str | None, systems: list[str], rounds: int) -> None:
    roster = Node(port).welcome
    entity = entity or roster["node"]
    sides = {it["name"]: it["side"] for it in roster["entities"]}
    node = Node(
        port,
        period_s=0.5,
        sensor={"entity": entity, "number": 0},
        events=["fire", "hit", "miss", "kill", "void", "take", "release"],
        controls=[{"entity": entity, "system": system} for system in systems],
    )
    start, loaded_s, to_fire, to_settle = None, 0.0, rounds, rounds
    for message in node:
        kind, other = message["type"], message.get("entity")
        if kind == "pose" and other == entity:
            start = start or message
            if "mover" in systems:
                drive(node, entity, start, message["t_s"])
        elif (
            kind == "pose" and start and sides[other] not in (sides[entity], "neutral")
        ):
            if to_fire and message["t_s"] >= loaded_s:
                node.send("fire", entity=entity, target=other, id="shot")
                loaded_s = message["t_s"] + RELOAD_S
                to_fire -= 1
        elif kind == "error":
            print("declined:", message["reason"])
            to_fire += message.get("id") == "shot"
        elif kind == "event" and other == entity:
            print(message["t_s"], message["stage"], message["kind"], message["target"])
            is_shot = message["kind"] in ("fire", "void")
            to_settle -= is_shot and message["stage"] == "confirmed"
        if kind == "ended" or not to_settle:
            break
    for system in systems:
        node.send("release", entity=entity, system=system, id="done")
    # Leaving would hand them back too, but unread lines can cut a connection short.
    next((it for it in node if it.get("id") == "done"), None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("port", type=int, help="the node's --asset port")
    parser.add_argument(
        "--entity", help="a CGF platform, instead of the node's own vehicle"
    )
    parser.add_argument(
        "--weapon-only", action="store_true", help="leave the driving alone"
    )
    parser.add_argument("--rounds", type=int, default=5, help="hand back after so many")
    args = parser.parse_args()
    taken = ["weapon"] if args.weapon_only else ["mover", "weapon"]
    crew(args.port, args.entity, taken, args.rounds)
