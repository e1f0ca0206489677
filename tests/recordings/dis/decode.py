"""Prints what opendis finds in a pcap, as one JSON object for each PDU."""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from opendis.PduFactory import createPdu

FILE_HEADER_BYTES = 24
PACKET_HEADER_BYTES = 16
ETHERNET_BYTES = 14
IP_UDP_BYTES = 28
RAW_IP = 101


def datagrams(capture: bytes) -> Iterator[bytes]:
    order = "<" if capture[0] == 0xD4 else ">"
    (link,) = struct.unpack_from(f"{order}I", capture, 20)
    headers = IP_UDP_BYTES + (0 if link == RAW_IP else ETHERNET_BYTES)
    offset = FILE_HEADER_BYTES
    while offset < len(capture):
        (length,) = struct.unpack_from(f"{order}I", capture, offset + 8)
        offset += PACKET_HEADER_BYTES
        yield capture[offset + headers : offset + length]
        offset += length


def xyz(vector: Any) -> list[float]:
    return [vector.x, vector.y, vector.z]


def management(pdu: Any) -> dict[str, list[float]]:
    ids = [pdu.originatingEntityID, pdu.receivingEntityID]
    found = {"entities": [it.entityID for it in ids]}
    for name, field in [
        ("reason", "reason"),
        ("frozen", "frozenBehavior"),
        ("acknowledged", "acknowledgeFlag"),
        ("response", "responseFlag"),
        ("request", "requestID"),
        ("report", "eventType"),
    ]:
        if hasattr(pdu, field):
            found[name] = [getattr(pdu, field)]
    if hasattr(pdu, "_datums"):
        datums = pdu._datums.fixedDatumRecords
        found["datums"] = [it.fixedDatumID for it in datums]
        found["values"] = [it.fixedDatumValue for it in datums]
    return found


def fields(pdu: Any) -> dict[str, list[float]]:
    found = {"header": [pdu.protocolVersion, pdu.pduType]}
    if pdu.protocolFamily == 5:
        return found | management(pdu)
    if pdu.pduType == 1:
        angles, reckoning = pdu.entityOrientation, pdu.deadReckoningParameters
        return found | {
            "entities": [pdu.entityID.entityID],
            "location": xyz(pdu.entityLocation),
            "velocity": xyz(pdu.entityLinearVelocity),
            "orientation": [angles.psi, angles.theta, angles.phi],
            "acceleration": xyz(reckoning.entityLinearAcceleration),
            "turning": xyz(reckoning.entityAngularVelocity),
        }
    return found | {
        "entities": [pdu.firingEntityID.entityID, pdu.targetEntityID.entityID],
        "location": xyz(pdu.location),
        "velocity": xyz(pdu.velocity),
        "event": [pdu.eventID.eventNumber],
        "warhead": [pdu.descriptor.warhead],
    }


if __name__ == "__main__":
    for datagram in datagrams(Path(sys.argv[1]).read_bytes()):
        print(json.dumps(fields(createPdu(datagram))))
