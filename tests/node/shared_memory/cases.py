"""The cases of mod.rs. The one argument names one."""

import ctypes
import json
import os
import random
import re
import signal
import socket
import sys
from pathlib import Path

import rig
from rig import PATIENCE_S, Process, spm_node, until
from spm_shm import NoNode, Reader, Refused
from spm_shm import layout as spm


def reader_of(name="own"):
    """One whose node has been admitted to its run, and so takes requests."""
    reader = Reader(name, PATIENCE_S)
    until(lambda: not refusal(reader.say, "bookmark"))
    return reader


def views(reader):
    for _ in range(10 * PATIENCE_S):
        yield reader.next(PATIENCE_S)
    raise AssertionError("it never came")


def refusal(ask, *arguments, **fields):
    try:
        ask(*arguments, **fields)
    except Refused as refused:
        return refused.result, str(refused)
    return None


def take(reader, entity):
    """Gives the refusal, if there is one."""
    weapon = spm.SPM_SYSTEM_WEAPON
    return refusal(reader.ask, spm.SPM_REQUEST_TAKE, entity=entity, system=weapon)


def has_event(view, stage, kind):
    return any((it.kind, it.event.kind) == (stage, kind) for it in view.dispatches)


def layouts_are_those_of_version_1_in_c_and_in_python():
    """Each line of the file is a struct and its size, or a field, its offset and its size."""
    checks = ['#include "spm_shm.h"', "int main(void) {"]
    for line in (rig.HERE / "layouts-1.txt").read_text().splitlines():
        path, *figures = line.split()
        name, _, field = path.partition(".")
        if field:
            described = getattr(getattr(spm, name), field)
            in_python = [described.offset, described.size]
            in_c = [f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})"]
        else:
            in_python, in_c = [ctypes.sizeof(getattr(spm, name))], [f"sizeof({name})"]
        assert in_python == [int(it) for it in figures], line
        checks += [
            f'_Static_assert({a} == {b}, "{line}");' for a, b in zip(in_c, figures)
        ]
    checks += ["return SPM_SHM_VERSION - 1; }\n"]
    Path("layouts.c").write_text("\n".join(checks))
    Process(rig.compile_c("layouts.c")).exits(0)


def frames_have_the_poses_and_the_picture_that_tcp_has():
    node = spm_node("--asset", "0").says("assets attach at")
    reader = reader_of()
    port = int(re.search(r"attach at 127.0.0.1:(\d+)", node.said())[1])
    stream = socket.create_connection(("127.0.0.1", port), PATIENCE_S).makefile("rw")
    print('{"type": "declare", "version": 1, "period_s": 0.1}', file=stream)
    print('{"type": "sight", "period_s": 0.1}', file=stream, flush=True)
    lines = map(json.loads, stream)
    welcome = next(lines)
    reader.look()

    frames, told = {}, {}
    for view in views(reader):
        # A tick comes again if the node was held up, and may have been rebuilt by then.
        frames.setdefault(view.frame.tick, view)
        while not told or max(told) < view.frame.tick:
            if "t_s" in (line := next(lines)):
                told.setdefault(round(10 * line["t_s"]), []).append(line)
        is_whole = [it for it in frames if it in told and min(told) < it < max(told)]
        if len(ticks := [it for it in is_whole if frames[it].parts]) >= 15:
            break

    assert view.text(view.frame.scenario_at) == welcome["scenario"]
    assert view.frame.origin.latitude_ndeg == 1e9 * welcome["origin"][0]
    names = [(it["name"], it["platform"]) for it in welcome["entities"]]
    assert names == [
        (view.text(it.name_at), view.text(it.platform_name_at)) for it in view.entities
    ]
    team, reserve = (view.entities[view.find(it)] for it in ("T", "Late"))
    assert (team.presence, view.name(team.carrier)) == (spm.SPM_SHM_MOUNTED, "Zürich-1")
    assert reserve.presence == spm.SPM_SHM_ABSENT

    places, ranges_m = set(), []
    for view, line in ((frames[it], line) for it in ticks for line in told[it]):
        if line["type"] == "pose":
            pose = view.entities[view.find(line["entity"])].pose
            at = (pose.position.east_mm, pose.position.north_mm, pose.height_mm)
            shared = [*at, pose.heading_mdeg, *pose.velocity_mm_s]
            sent = [*line["position"], line["heading_deg"], *line["velocity_m_s"]]
            assert all(abs(a / 1000 - b) < 0.011 for a, b in zip(shared, sent)), line
            places.add(at)
        elif line.get("part") == "platform":
            seen = (spm.SPM_SIGHT_KIND_PLATFORM, view.find(line["entity"]))
            (part,) = (it for it in view.parts if (it.kind, it.entity) == seen)
            assert abs(part.at.range_mm / 1000 - line["range_m"]) < 0.011
            ranges_m.append(line["range_m"])
    assert len(places) > 10 and 390 < min(ranges_m) < 410

    reader.stop_looking()
    assert any(not view.parts for view in views(reader))


def reader_that_stops_holds_up_nobody_and_learns_what_it_missed():
    spm_node()
    quick, slow = reader_of(), Reader("own", PATIENCE_S)
    before = slow.next()
    assert not take(quick, 0)
    quick.ask(spm.SPM_REQUEST_FIRE_AT, entity=0, target=before.find("R"))
    shot = (spm.SPM_DISPATCH_KIND_PROVISIONAL, spm.SPM_EVENT_KIND_FIRE)
    last = fired = next(it for it in views(quick) if has_event(it, *shot))
    while last.frame.number < fired.frame.number + 20:
        view = quick.next(PATIENCE_S)
        assert view.frames_missed or view.frame.tick - last.frame.tick in (0, 1)
        last = view

    after = slow.next()
    assert after.frame.number > fired.frame.number
    assert after.frames_missed == after.frame.number - before.frame.number - 1
    assert has_event(after, *shot) and after.dispatches_lost == 0
    assert not has_event(slow.next(), *shot)


def systems_go_back_when_their_reader_leaves_or_is_killed():
    spm_node()
    first, second = reader_of(), reader_of()
    red = first.next().find("R")
    assert not take(first, red)
    assert take(second, red)[0] == spm.SPM_RESULT_HELD
    first.close()

    taking = (
        f"reader.ask(spm.SPM_REQUEST_TAKE, entity={red}, system=spm.SPM_SYSTEM_WEAPON)"
    )
    until(lambda: not take(second, red))
    second.ask(spm.SPM_REQUEST_RELEASE, entity=red, system=spm.SPM_SYSTEM_WEAPON)
    third = rig.python(taking)
    assert take(second, red)[0] == spm.SPM_RESULT_HELD
    third.kill()
    until(lambda: not take(second, red))


def reader_outlasts_a_killed_node_and_nothing_is_left_behind():
    node, reader = spm_node(), reader_of()
    instance = reader.next().frame.instance
    node.kill()

    def is_gone():
        try:
            reader.next(0.1)
        except (NoNode, TimeoutError) as error:
            return isinstance(error, NoNode)

    until(is_gone)
    try:
        take(reader, 0)
        raise AssertionError("nobody could have answered")
    except NoNode:
        pass

    node = spm_node("--out", "again", scenario="platoon")
    view = reader.next(PATIENCE_S)
    assert view.is_new_node and view.frame.instance != instance
    assert view.text(view.frame.scenario_at) == "platoon"
    assert not reader.next(PATIENCE_S).is_new_node
    until(lambda: not take(reader, 0))

    # `iceoryx2` can catch signals, and must not.
    reader = None
    rig.python("").kill()
    node.terminate()
    node.exits(-signal.SIGTERM)
    assert rig.files()
    spm_node("--out", "last", "--duration", "1s").exits(0)
    assert rig.files() == []


def name_is_one_nodes_and_its_files_are_one_users():
    spm_node()
    reader = reader_of()
    spm_node("--out", "twin").exits(2).says(
        "another node on this computer has that name"
    )
    spm_node(name="a/b").exits(2).says("a name has 1 to 64 letters")
    spm_node("--out", "other", name="other", scenario="platoon")
    view = Reader("other", PATIENCE_S).next()
    assert view.text(view.frame.scenario_at) == "platoon"
    assert not take(reader, 0) and not reader.next().is_new_node

    modes = {it: it.stat().st_mode for it in rig.files()}
    assert any(it.is_relative_to("/dev/shm") for it in modes)
    assert [it for it, mode in modes.items() if mode & 0o022] == []
    assert [it for it, mode in modes.items() if mode & 0o044 and it.is_absolute()] == []


def reader_brings_in_an_entity_that_fires_and_leaves_with_it():
    spm_node(scenario=rig.REPOSITORY / "tests/c/pool.toml")
    owner, watcher = reader_of(), reader_of()
    guest, red = map(watcher.next().find, ("X-1", "R"))

    def shows(kind):
        confirmed = spm.SPM_DISPATCH_KIND_CONFIRMED
        return next(it for it in views(watcher) if has_event(it, confirmed, kind))

    hiding = {"entity": guest, "optical_percent": 0, "thermal_percent": 0}
    refused = refusal(owner.ask, spm.SPM_REQUEST_SIGNATURE, **hiding)
    assert refused[0] == spm.SPM_RESULT_NOT_TAKEN
    owner.ask(spm.SPM_REQUEST_CREATE, entity=guest, point=(5_000_000, 5_800_000))
    owner.ask(spm.SPM_REQUEST_SIGNATURE, **hiding)
    owner.ask(spm.SPM_REQUEST_SIGNAL, number=1)
    owner.ask(spm.SPM_REQUEST_DETONATE, entity=guest, target=red, is_on=True)
    entity = shows(spm.SPM_EVENT_KIND_HIT).entities[guest]
    assert entity.presence == spm.SPM_SHM_PRESENT
    assert entity.pose.position.north_mm == 5_800_000
    # The truck drives off when it hears word 1.
    assert any(it.entities[it.find("L")].state.speed_mm_s for it in views(watcher))

    owner.close()
    gone = shows(spm.SPM_EVENT_KIND_REMOVE).entities[guest]
    assert gone.presence == spm.SPM_SHM_ABSENT


def killed_readers_give_up_their_places():
    spm_node()
    crowd = rig.python("others = [Reader('own', 120) for _ in range(15)]")
    stimulator = rig.compile_c(rig.EXAMPLES / "c/stimulator.c")
    Process(stimulator, "own", "A11").exits(2).says("a node takes at most 16 readers")
    crowd.kill()
    crowd.wait()
    Process(stimulator, "own", "A11").says("A11 at 0.0 0.0")


def bad_requests_are_refused_with_their_cause():
    node, reader = spm_node(), reader_of()

    def request(**fields):
        return bytes(spm.SpmShmRequest(**{"version": 1, "kind": 1, **fields}))

    def asset(kind, **fields):
        return request(asset=spm.SpmRequest(kind=kind, **fields))

    def gaze(**fields):
        return request(kind=spm.SPM_SHM_REQUEST_LOOK, gaze=spm.SpmGaze(**fields))

    def line(text):
        return request(kind=spm.SPM_SHM_REQUEST_LINE, line=text)

    not_a_bool = bytearray(request())
    not_a_bool[spm.SpmShmRequest.asset.offset + spm.SpmRequest.is_on.offset] = 2
    bad, missing = spm.SPM_RESULT_BAD_ARGUMENT, spm.SPM_RESULT_NOT_FOUND
    for sent, result, words in [
        (b"", bad, "bytes, not 0"),
        (request()[:-1], bad, f"bytes, not {len(request()) - 1}"),
        (bytes(not_a_bool), bad, "a bool is neither 0 nor 1"),
        (request(version=2), bad, "version: 2 is not 1"),
        (request(kind=99), bad, "kind: 99"),
        (request(reserved=(0, 1)), bad, "reserved"),
        (asset(9999), bad, "asset: a value is out of range"),
        (asset(spm.SPM_REQUEST_FULL_STATE), bad, "every frame has"),
        (asset(spm.SPM_REQUEST_TAKE, entity=999, system=1), missing, "no such entity"),
        (gaze(field_mdeg=-1), bad, "gaze: a value is out of range"),
        (gaze(optics=spm.SPM_OPTICS_SENSOR + 99), missing, "sensor"),
        (line(b"x" * 256), bad, "NUL"),
        (line(b"\xff"), bad, "UTF-8"),
        (line(b""), spm.SPM_RESULT_DECLINED, "unknown order"),
        (line(b"halt Nobody"), spm.SPM_RESULT_DECLINED, "Nobody"),
    ]:
        refused = refusal(reader.send, sent)
        assert refused and refused[0] == result and words in refused[1], (
            words,
            refused,
        )

    draw = random.Random(1)
    for system in range(1, 6):
        for entity in (0, 1):
            refusal(reader.ask, spm.SPM_REQUEST_TAKE, entity=entity, system=system)
    results = set()
    for _ in range(500):
        sent = bytearray(asset(draw.randrange(5, 24), entity=draw.randrange(2)))
        for _ in range(draw.randrange(4)):
            at = spm.SpmShmRequest.asset.offset + 4 * draw.randrange(1, 10)
            sent[at : at + 4] = draw.choice(
                [b"\0\0\0\x80", b"\xff\xff\xff\x7f", draw.randbytes(4)]
            )
        results.add((refusal(reader.send, bytes(sent)) or [spm.SPM_RESULT_OK])[0])
    assert {spm.SPM_RESULT_OK, bad} <= results

    until(lambda: not refusal(reader.say, "pause"))
    assert any(view.frame.is_stopped for view in views(reader))
    until(lambda: not refusal(reader.say, "end"))
    node.exits(0)


def python_example_fires_at_what_its_sight_shows():
    spm_node().says("share its memory")
    gunner = Process(sys.executable, rig.EXAMPLES / "python/gunner.py", "own").exits(0)
    assert re.search("fired at R, 40. m\nconfirmed: (hit|miss)\n", gunner.said())


def c_example_tells_what_it_missed_and_follows_a_restart_to_the_end():
    program = rig.compile_c(rig.EXAMPLES / "c/stimulator.c")
    node, reader = spm_node(), reader_of()
    stimulator = Process(program, "own", "R").says("R at 0.0 400.0, 1 in sight")
    os.kill(stimulator.pid, signal.SIGSTOP)
    seen = int(re.findall(r"tick (\d+)", stimulator.said())[-1])
    next(it for it in views(reader) if it.frame.tick > seen + 25)
    os.kill(stimulator.pid, signal.SIGCONT)
    stimulator.says("missed ")

    node.kill()
    node.wait()
    spm_node("--out", "again")
    red = next(it for it in views(reader) if it.is_new_node).find("R")
    until(lambda: not take(reader, 0))
    until(
        lambda: not refusal(reader.ask, spm.SPM_REQUEST_FIRE_AT, entity=0, target=red)
    )
    reader.say("end")
    stimulator.exits(0).says("1 in sight\nended after 1 shots")


def c_library_refuses_misuse_and_gives_the_nodes_reasons():
    spm_node()
    Process(rig.compile_c(rig.HERE / "misuse.c")).exits(0)


if __name__ == "__main__":
    with rig.field():
        globals()[sys.argv[1]]()
