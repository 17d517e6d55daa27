#!/usr/bin/env python3
"""Usage: decrypt.py VAULT

Prints the accounts in a checkem vault, backup or sync file as otpauth URIs.
It follows vault-format.md, shares no code with checkem, and needs only libsodium.
"""

import ctypes
import ctypes.util
import getpass
import hashlib
import json
import struct
import sys
import unicodedata
from urllib.parse import quote, urlencode


def decrypt(data: bytes, passphrase: str) -> dict:
    body, checksum = data[:-32], data[-32:]
    if len(body) < 76 or hashlib.blake2b(body, digest_size=32).digest() != checksum:
        sys.exit("the file is damaged")
    magic, version, kibibytes, passes, salt, nonce = struct.unpack(">8sIII16s24s", body[:60])
    if (magic, version) != (b"checkem\0", 1):
        sys.exit("this is not a vault of format 1")

    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    sodium.sodium_init()
    size = ctypes.c_ulonglong
    password = unicodedata.normalize("NFC", passphrase).encode()
    key, sealed = ctypes.create_string_buffer(32), body[60:]
    plain = ctypes.create_string_buffer(len(sealed) - 16)
    argon2id = 2
    memory = ctypes.c_size_t(kibibytes * 1024)
    if sodium.crypto_pwhash(key, size(32), password, size(len(password)), salt, size(passes), memory, argon2id):
        sys.exit("there is not enough memory to derive the key")
    if sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(
        plain, None, None, sealed, size(len(sealed)), body[:60], size(60), nonce, key
    ):
        sys.exit("wrong passphrase")
    return json.loads(plain.raw)


def field(record: dict, name: str, default: object) -> object:
    return record["fields"].get(name, [0, default])[1]


def is_removed(record: dict) -> bool:
    removed = record.get("removed", {})
    return all(copy in removed and removed[copy] >= stamp for copy, stamp in record["edits"].items())


def uri(record: dict) -> str:
    origin = record["origin"]
    label = field(record, "label", origin["label"])
    query = {name: origin[name] for name in ("secret", "algorithm", "digits")}
    query |= {"counter": record.get("counter", 0)} if origin["type"] == "hotp" else {"period": origin["period"]}
    query |= {"issuer": label["issuer"]} if label["issuer"] else {}
    path = quote(label["issuer"], safe="") + ":" + quote(label["name"], safe="")
    return f"otpauth://{origin['type']}/{path}?{urlencode(query, quote_via=quote)}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    typed = getpass.getpass("Passphrase: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    with open(sys.argv[1], "rb") as file:
        accounts = decrypt(file.read(), typed)["accounts"]
    for _, record in sorted(accounts.items(), key=lambda item: (field(item[1], "position", 0), item[0])):
        if not is_removed(record):
            print(uri(record))
