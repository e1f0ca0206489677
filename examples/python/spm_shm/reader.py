"""The reader's end of a node's shared memory."""

import ctypes
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import iceoryx2 as iox2  # type: ignore

from . import layout

Row = TypeVar("Row", bound=ctypes.Structure)
BYTES = iox2.Slice[ctypes.c_uint8]
WORDS = iox2.Slice[ctypes.c_uint64]
OPEN_PAUSE_S = 0.1
# A node that has been silent for this long may have been killed.
SUSPICIOUS_SILENCE_S = 1.0
OPEN_ERRORS = (
    iox2.PublishSubscribeOpenError,
    iox2.RequestResponseOpenError,
    iox2.EventOpenError,
)

# It warns of having no file of settings, which is as it should be.
iox2.set_log_level_from_env_or(iox2.LogLevel.Error)


class NoNode(Exception):
    """No node has the name now. An open reader reads the next that takes it."""


class Refused(Exception):
    """The node has answered that a request has no effect. `result` is an `SPM_RESULT_`."""

    def __init__(self, reply: layout.SpmShmReply) -> None:
        super().__init__(reply.reason.decode())
        self.result: int = reply.result


def copy_of(sample: Any) -> bytearray:
    """A node has few frames to lend, and Python may keep an object for long. So it is copied."""
    payload = sample.payload()
    copy = bytearray(payload.as_memory_view())
    sample.delete()
    return copy


@dataclass
class Progress:
    """How many frames and dispatches of one instance of a node are behind a reader."""

    instance: int
    frames: int
    dispatches: int


class View:
    """One frame as a reader has it. Its attributes are those of C's `SpmShmView`."""

    def __init__(self, data: bytearray, tag: int, before: Progress | None) -> None:
        self.data = data
        self.frame = frame = layout.SpmShmFrame.from_buffer(data)
        self.entities = self.rows(layout.SpmShmEntity, frame.entities)
        # What happened before a reader came is no news to it.
        before = before or Progress(frame.instance, frame.number, frame.dispatch_total)
        self.is_new_node: bool = frame.instance != before.instance
        if self.is_new_node:
            before = Progress(frame.instance, 0, 0)
        self.frames_missed: int = frame.number - before.frames

        latest = self.rows(layout.SpmDispatch, frame.dispatches)
        unread = frame.dispatch_total - before.dispatches
        self.dispatches = latest[max(0, len(latest) - unread) :]
        self.dispatches_lost: int = unread - len(self.dispatches)

        self.parts: list[layout.SpmSight] = []
        self.parts_left_out = 0
        for picture in self.rows(layout.SpmShmPicture, frame.pictures):
            if picture.tag == tag:
                self.parts = self.rows(layout.SpmSight, picture.parts)[:]
                self.parts_left_out = picture.parts_left_out

    def rows(self, kind: type[Row], table: layout.SpmShmTable) -> "ctypes.Array[Row]":
        count: int = table.count
        return (kind * count).from_buffer(self.data, table.at)

    def text(self, at: int) -> str:
        """That at one of the frame's `_at` fields."""
        return self.data[at : self.data.index(0, at)].decode()

    def name(self, entity: int) -> str | None:
        is_known = entity < len(self.entities)
        return self.text(self.entities[entity].name_at) if is_known else None

    def find(self, name: str) -> int:
        """The id of the entity that has this name."""
        for number, entity in enumerate(self.entities):
            if self.text(entity.name_at) == name:
                return number
        raise KeyError(f"no entity is called {name}")


class Reader:
    """A reader of the node that has `--shared-memory name`.

    Whatever waits raises `TimeoutError` if the node is silent, and `NoNode` if it is gone.
    """

    def __init__(self, name: str, timeout_s: float = 10.0) -> None:
        deadline = time.monotonic() + timeout_s
        self._process = (
            iox2.NodeBuilder.new()
            .signal_handling_mode(iox2.SignalHandlingMode.Disabled)
            .create(iox2.ServiceType.Ipc)
        )
        while True:
            try:
                self._open_services(name)
                break
            except OPEN_ERRORS as error:
                if time.monotonic() >= deadline:
                    raise NoNode(f"cannot open {name}: {error}") from error
                time.sleep(OPEN_PAUSE_S)
        self._listener = self._told.listener_builder().create()
        self._subscriber = self._frames.subscriber_builder().create()
        self._asker: tuple[Any, Any] | None = None
        self._tag = secrets.randbits(64)
        self._checked = time.monotonic()
        self._progress: Progress | None = None
        self._first: View | None = None
        self._first = self.next(deadline - time.monotonic())

    def _open_services(self, name: str) -> None:
        def service(part: str) -> Any:
            whole = f"spm/{layout.SPM_SHM_VERSION}/{name}/{part}"
            return self._process.service_builder(iox2.ServiceName.new(whole))

        self._frames, self._requests, self._told, self._asked = (
            service("frames").publish_subscribe(WORDS).open(),
            service("requests").request_response(BYTES, BYTES).open(),
            service("told").event().open(),
            service("asked").event().open(),
        )

    def next(self, timeout_s: float = 10.0) -> View:
        """The oldest frame that waits, or else the first to come."""
        view, self._first = self._first, None
        if view is None:
            data = self._wait_for(self._subscriber.receive, timeout_s)
            view = View(data, self._tag, self._progress)
        frame = view.frame
        self._progress = Progress(
            frame.instance, frame.number + 1, frame.dispatch_total
        )
        return view

    def ask(self, kind: int, **fields: Any) -> None:
        """Sends the `SpmRequest` that has this `SPM_REQUEST_` and these fields."""
        asset = layout.SpmRequest(kind=kind, **fields)
        self._request(kind=layout.SPM_SHM_REQUEST_ASSET, asset=asset)

    def look(self, **fields: Any) -> None:
        """Has every frame bring the sight picture of the `SpmGaze` with these fields."""
        self._request(kind=layout.SPM_SHM_REQUEST_LOOK, gaze=layout.SpmGaze(**fields))

    def stop_looking(self) -> None:
        self._request(kind=layout.SPM_SHM_REQUEST_STOP_LOOKING)

    def say(self, line: str) -> None:
        """Gives an order or a crew's command, in the words of the node's console."""
        self._request(kind=layout.SPM_SHM_REQUEST_LINE, line=line.encode())

    def _request(self, **fields: Any) -> None:
        version = layout.SPM_SHM_VERSION
        self.send(bytes(layout.SpmShmRequest(version=version, tag=self._tag, **fields)))

    def send(self, request: bytes, timeout_s: float = 10.0) -> None:
        """Sends the bytes of an `SpmShmRequest`, and waits for the node to take it."""
        # These are made for the first request, since the node then has to watch for our death.
        client, bell = self._asker = self._asker or (
            self._requests.client_builder()
            .backpressure_strategy(iox2.BackpressureStrategy.DiscardData)
            .initial_max_slice_len(ctypes.sizeof(layout.SpmShmRequest))
            .create(),
            self._asked.notifier_builder().create(),
        )
        loan = client.loan_slice_uninit(len(request))
        ctypes.memmove(loan.payload_ptr, request, len(request))
        pending = loan.assume_init().send()
        try:
            if pending.number_of_server_connections == 0:
                raise NoNode("the node is gone")
            bell.notify()
            data = self._wait_for(pending.receive, timeout_s)
        finally:
            pending.delete()
        reply = layout.SpmShmReply.from_buffer(data)
        if reply.result != layout.SPM_RESULT_OK:
            raise Refused(reply)

    def _wait_for(self, receive: Callable[[], Any], timeout_s: float) -> bytearray:
        deadline = time.monotonic() + timeout_s
        while (sample := receive()) is None:
            left_s = deadline - time.monotonic()
            if left_s <= 0:
                raise self._reason_for_silence()
            try:
                self._listener.timed_wait(iox2.Duration.from_secs_f64(left_s))
            except iox2.ListenerWaitError:
                pass  # A signal has cut the wait short.
        self._checked = time.monotonic()
        return copy_of(sample)

    def _reason_for_silence(self) -> Exception:
        if time.monotonic() - self._checked >= SUSPICIOUS_SILENCE_S:
            self._process.try_cleanup_dead_nodes()
            self._checked = time.monotonic()
        if self._frames.dynamic_config.number_of_publishers == 0:
            return NoNode("the node is gone")
        return TimeoutError("nothing has come from the node in time")

    def close(self) -> None:
        """Gives up its place, and hands back its systems."""
        for port in (self._subscriber, self._listener, *(self._asker or ())):
            port.delete()
