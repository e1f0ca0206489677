"""Fires at the first enemy in a node's sight picture, and says what comes of it, through shared memory.

    pip install iceoryx2==0.10.0
    spm node gunnery --solo --shared-memory A11 &
    python3 examples/python/gunner.py A11

The layouts are in docs/shared-memory.md.
"""

import argparse

from spm_shm import NoNode, Reader, Refused, View
from spm_shm import layout as spm

OUTCOMES = {
    spm.SPM_EVENT_KIND_HIT: "hit",
    spm.SPM_EVENT_KIND_MISS: "miss",
    spm.SPM_EVENT_KIND_VOID: "void",
}


def enemy_in(view: View) -> spm.SpmSight | None:
    own_side = view.entities[view.frame.vehicle].state.side
    for part in view.parts:
        seen = part.identity
        is_enemy = seen.has_side and seen.side not in (own_side, spm.SPM_SIDE_NEUTRAL)
        if part.kind == spm.SPM_SIGHT_KIND_PLATFORM and is_enemy:
            return part
    return None


def fire_once(reader: Reader) -> None:
    reader.look()
    print("looking for an enemy", flush=True)
    while True:
        view = reader.next()
        if not (enemy := enemy_in(view)):
            continue
        own = view.frame.vehicle
        try:
            reader.ask(spm.SPM_REQUEST_TAKE, entity=own, system=spm.SPM_SYSTEM_WEAPON)
            reader.ask(spm.SPM_REQUEST_FIRE_AT, entity=own, target=enemy.entity)
        except Refused as refusal:
            print("refused:", refusal)
            continue
        print(f"fired at {view.name(enemy.entity)}, {enemy.at.range_mm / 1000:.0f} m")
        return


def outcome(reader: Reader) -> str:
    while True:
        view = reader.next()
        for it in view.dispatches:
            is_settled = it.kind == spm.SPM_DISPATCH_KIND_CONFIRMED
            is_own = it.event.source == view.frame.vehicle
            if is_settled and is_own and it.event.kind in OUTCOMES:
                return OUTCOMES[it.event.kind]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", help="the node's --shared-memory name")
    try:
        node = Reader(parser.parse_args().name)
        fire_once(node)
        print("confirmed:", outcome(node))
    except (NoNode, Refused, TimeoutError) as error:
        raise SystemExit(f"error: {error}") from None
