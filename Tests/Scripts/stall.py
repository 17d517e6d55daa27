"""Usage: stall.py PATH. Mounts over PATH a FUSE file system that takes requests and never answers, as sshfs does offline.

It needs a mount namespace of its own, prints a line once it is mounted, and ends with its standard input.
"""

import ctypes
import os
import select
import struct
import sys

INIT = 26
path = sys.argv[1]
device = os.open("/dev/fuse", os.O_RDWR)
options = f"fd={device},rootmode={os.stat(path).st_mode & 0o170000:o},user_id=0,group_id=0"
if ctypes.CDLL(None).mount(b"stall", path.encode(), b"fuse", 0, options.encode()) != 0:
    sys.exit("cannot mount")
print("mounted", flush=True)

while sys.stdin not in select.select([device, sys.stdin], [], [])[0]:
    _, operation, unique = struct.unpack_from("IIQ", os.read(device, 1 << 20))
    if operation == INIT:
        version_and_limits = struct.pack("IIIIHHI", 7, 22, 0, 0, 1, 1, 4096)
        os.write(device, struct.pack("IiQ", 16 + len(version_and_limits), 0, unique) + version_and_limits)
