"""Reads the shared memory of `spm node`, and sends it requests. See docs/shared-memory.md.

It needs `pip install iceoryx2==0.10.0`. Copy this folder beside your own program.
"""

from .reader import NoNode, Reader, Refused, View

__all__ = ["NoNode", "Reader", "Refused", "View"]
