#!/usr/bin/env python3
"""Usage: decrypt.py VAULT

Prints the accounts in a checkem vault, backup or sync file as otpauth URIs. It asks for the passphrase or a recovery key.
It follows vault-format.md, shares no code with checkem, and needs only libsodium.
"""

import base64
import ctypes
import ctypes.util
import getpass
import hashlib
import json
import re
import struct
import sys
import unicodedata
from urllib.parse import quote, urlencode

sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
sodium.sodium_init()
size = ctypes.c_ulonglong


def blake2b(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=32).digest()


def passphrase_key(passphrase: str, header: bytes) -> bytes:
    kibibytes, passes, salt = struct.unpack(">II16s", header[12:36])
    if not (8 <= kibibytes <= 2 << 20 and 1 <= passes <= 8):
        sys.exit("the header asks for more work than checkem ever does")

    password = unicodedata.normalize("NFC", passphrase).encode()
    key = ctypes.create_string_buffer(32)
    memory = ctypes.c_size_t(kibibytes * 1024)
    argon2id = 2
    if sodium.crypto_pwhash(key, size(32), password, size(len(password)), salt, size(passes), memory, argon2id):
        sys.exit("there is not enough memory to derive the key")
    return key.raw


def open_box(box: bytes, associated: bytes, key: bytes) -> dict:
    nonce, sealed = box[:24], box[24:]
    plain = ctypes.create_string_buffer(max(0, len(sealed) - 16))
    if sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(
        plain, None, None, sealed, size(len(sealed)), associated, size(len(associated)), nonce, key
    ):
        sys.exit("wrong passphrase or recovery key")
    return json.loads(plain.raw)


def recovered_data_key(typed: str, slots: bytes) -> bytes | None:
    symbols = re.sub("[^A-Z0-9]", "", typed.upper()).translate(str.maketrans("018", "OIB"))
    if not re.fullmatch("[A-Z2-7]{32}", symbols):
        return None

    random = base64.b32decode(symbols)[:16]
    public, secret, data_key = (ctypes.create_string_buffer(32) for _ in range(3))
    sodium.crypto_box_seed_keypair(public, secret, blake2b(b"checkem recovery seed" + random))
    for _made, sealed in struct.iter_unpack(">Q80s", slots):
        if sodium.crypto_box_seal_open(data_key, sealed, size(80), public, secret) == 0:
            return data_key.raw
    return None


def parts(data: bytes) -> list[bytes]:
    found = []
    while data:
        end = 4 + int.from_bytes(data[:4], "big")
        found.append(data[4:end])
        data = data[end:]
    return found


def decrypt(data: bytes, typed: str) -> dict:
    body, checksum = data[:-32], data[-32:]
    if len(body) < 76 or blake2b(body) != checksum:
        sys.exit("the file is damaged")

    magic, version = struct.unpack(">8sI", body[:12])
    if magic != b"checkem\0" or version not in (1, 2):
        sys.exit("this is not a vault of format 1 or 2")
    if version == 1:
        return open_box(body[36:], body[:60], passphrase_key(typed, body))

    _reserved, recovery_slots, document, _collection, passphrase_slot = parts(body[44:])
    data_key = recovered_data_key(typed, recovery_slots)
    if data_key is None:
        before_slot = body[: -len(passphrase_slot) - 4]
        data_key = bytes.fromhex(open_box(passphrase_slot, before_slot, passphrase_key(typed, body))["secret"])
    return open_box(document, b"document", data_key)


def field(record: dict, name: str, default: object) -> object:
    return record["fields"].get(name, [0, default])[1]


def is_removed(record: dict) -> bool:
    removed = record.get("removed", {})
    return all(copy in removed and removed[copy] >= stamp for copy, stamp in record["edits"].items())


def uri(record: dict) -> str:
    origin = record["origin"]
    label = field(record, "label", origin["label"])
    kind = field(record, "type", origin["type"])
    query = {"secret": origin["secret"]} | {name: field(record, name, origin[name]) for name in ("algorithm", "digits")}
    if kind == "hotp":
        query["counter"] = record.get("counter", 0)
    else:
        query["period"] = field(record, "period", origin["period"])
    query |= {"issuer": label["issuer"]} if label["issuer"] else {}
    path = quote(label["issuer"], safe="") + ":" + quote(label["name"], safe="")
    return f"otpauth://{kind}/{path}?{urlencode(query, quote_via=quote)}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if sys.stdin.isatty():
        typed = getpass.getpass("Passphrase or recovery key: ")
    else:
        typed = sys.stdin.readline().rstrip("\r\n")
    with open(sys.argv[1], "rb") as file:
        accounts = decrypt(file.read(), typed)["accounts"]
    for _, record in sorted(accounts.items(), key=lambda item: (field(item[1], "position", 0), item[0])):
        if record["origin"] and not is_removed(record) and not field(record, "replaced", False):
            print(uri(record))
