"""Usage: seal.py FORMAT [damaged] <plaintext >file

Encrypts an export as another app would, under the password "sésame". It follows those apps' published formats and
shares no code with checkem, so that a format which checkem misreads cannot pass its own test.
"""

import base64
import hashlib
import hmac
import json
import os
import sys

from argon2.low_level import Type, hash_secret_raw
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from nacl import bindings, pwhash

PASSWORD = "sésame".encode()


def b64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def harm(data: bytes) -> bytes:
    """Flips the last 20 bytes, if damage was asked for."""
    if "damaged" not in sys.argv:
        return data
    return data[:-20] + bytes(byte ^ 0xFF for byte in data[-20:])


def gcm(key: bytes, plaintext: bytes, associated: bytes | None = None) -> tuple[bytes, bytes]:
    """Returns the nonce, and the ciphertext with its tag."""
    nonce = os.urandom(12)
    return nonce, AESGCM(key).encrypt(nonce, plaintext, associated)


def cbc(key: bytes, start: bytes, plaintext: bytes) -> bytes:
    padding = 16 - len(plaintext) % 16
    encryptor = Cipher(algorithms.AES(key), modes.CBC(start)).encryptor()
    return encryptor.update(plaintext + bytes([padding]) * padding) + encryptor.finalize()


def argon2id(salt: bytes, passes: int, kibibytes: int, lanes: int) -> bytes:
    return hash_secret_raw(PASSWORD, salt, passes, kibibytes, lanes, 32, Type.ID)


def aegis(plaintext: bytes) -> dict:
    def parameters(nonce: bytes, sealed: bytes) -> dict:
        return {"nonce": nonce.hex(), "tag": sealed[-16:].hex()}

    master = os.urandom(32)
    salt = os.urandom(32)
    key_nonce, key = gcm(hashlib.scrypt(PASSWORD, salt=salt, n=1024, r=8, p=1, dklen=32), master)
    nonce, body = gcm(master, plaintext)

    slot = {"type": 1, "key": key[:-16].hex(), "key_params": parameters(key_nonce, key)}
    slot |= {"n": 1024, "r": 8, "p": 1, "salt": salt.hex()}
    return {"version": 1, "header": {"slots": [slot], "params": parameters(nonce, body)}, "db": b64(harm(body[:-16]))}


def two_fas(plaintext: bytes) -> dict:
    salt = os.urandom(256)
    key = hashlib.pbkdf2_hmac("sha256", PASSWORD, salt, 10_000)
    nonce, services = gcm(key, plaintext)
    reference_nonce, reference = gcm(key, b"reference")
    return {
        "schemaVersion": 4,
        "services": [],
        "servicesEncrypted": ":".join(map(b64, (harm(services), salt, nonce))),
        "reference": ":".join(map(b64, (reference, salt, reference_nonce))),
    }


def ente(plaintext: bytes) -> dict:
    salt = os.urandom(16)
    key = pwhash.argon2id.kdf(32, PASSWORD, salt, opslimit=2, memlimit=65_536)
    state = bindings.crypto_secretstream_xchacha20poly1305_state()
    header = bindings.crypto_secretstream_xchacha20poly1305_init_push(state, key)
    sealed = bindings.crypto_secretstream_xchacha20poly1305_push(state, plaintext, tag=3)
    return {
        "version": 1,
        "kdfParams": {"memLimit": 65_536, "opsLimit": 2, "salt": b64(salt)},
        "encryptedData": b64(harm(sealed)),
        "encryptionNonce": b64(header),
    }


def and_otp(plaintext: bytes) -> bytes:
    salt = os.urandom(12)
    key = hashlib.pbkdf2_hmac("sha1", PASSWORD, salt, 1000, 32)
    return harm((1000).to_bytes(4, "big") + salt + b"".join(gcm(key, plaintext)))


def and_otp_old(plaintext: bytes) -> bytes:
    return harm(b"".join(gcm(hashlib.sha256(PASSWORD).digest(), plaintext)))


def bitwarden(plaintext: bytes, kdf_type: int) -> dict:
    salt = b64(os.urandom(16))
    if kdf_type == 0:
        key = hashlib.pbkdf2_hmac("sha256", PASSWORD, salt.encode(), 3)
    else:
        key = argon2id(hashlib.sha256(salt.encode()).digest(), passes=3, kibibytes=2048, lanes=4)

    def box(text: bytes, is_content: bool) -> str:
        start = os.urandom(16)
        ciphertext = cbc(hmac.digest(key, b"enc\x01", "sha256"), start, text)
        mac = hmac.digest(hmac.digest(key, b"mac\x01", "sha256"), start + ciphertext, "sha256")
        return "2." + "|".join(map(b64, (start, harm(ciphertext) if is_content else ciphertext, mac)))

    return {
        "encrypted": True,
        "passwordProtected": True,
        "salt": salt,
        "kdfType": kdf_type,
        "kdfIterations": 3,
        "kdfMemory": 2,
        "kdfParallelism": 4,
        "data": box(plaintext, is_content=True),
        "encKeyValidation_DO_NOT_EDIT": box(b"check", is_content=False),
    }


def proton(plaintext: bytes) -> dict:
    salt = os.urandom(16)
    key = argon2id(salt, passes=2, kibibytes=19_456, lanes=1)
    content = b"".join(gcm(key, plaintext, b"proton.authenticator.export.v1"))
    return {"version": 1, "salt": b64(salt), "content": b64(harm(content))}


def stratum(plaintext: bytes) -> bytes:
    salt = os.urandom(16)
    key = argon2id(salt, passes=3, kibibytes=65_536, lanes=4)
    return harm(b"AUTHENTICATORPRO" + salt + b"".join(gcm(key, plaintext)))


def stratum_legacy(plaintext: bytes) -> bytes:
    salt = os.urandom(20)
    start = os.urandom(16)
    key = hashlib.pbkdf2_hmac("sha1", PASSWORD, salt, 64_000, 32)
    return harm(b"AuthenticatorPro" + salt + start + cbc(key, start, plaintext))


def free_otp(plaintext: bytes, is_old: bool) -> bytes:
    """The plaintext is a FreeOTP+ export, whose tokens have the same members."""

    def signed(data: bytes) -> list[int]:
        return [byte - 256 * (byte > 127) for byte in data]

    def box(key: bytes, secret: bytes, purpose: str) -> dict:
        nonce, sealed = gcm(key, secret, purpose.encode())
        octets = b"\x04\x0c" + nonce
        parameters = octets if is_old else b"\x30\x11" + octets + b"\x02\x01\x10"
        box = {"mCipher": "AES/GCM/NoPadding", "mCipherText": signed(harm(sealed))}
        return box | {"mParameters": signed(parameters), "mToken": purpose}

    def string(text: str) -> bytes:
        units = text.encode("utf-16-be")
        halves = (chr(int.from_bytes(units[at : at + 2], "big")) for at in range(0, len(units), 2))
        encoded = "".join(halves).encode("utf-8", "surrogatepass")
        return b"t" + len(encoded).to_bytes(2, "big") + encoded

    master = os.urandom(32)
    salt = os.urandom(32)
    hash_name = "SHA1" if is_old else "SHA512"
    recipe = {"mAlgorithm": "PBKDF2withHmac" + hash_name, "mIterations": 1000, "mSalt": signed(salt)}
    recipe["mEncryptedKey"] = box(hashlib.pbkdf2_hmac(hash_name, PASSWORD, salt, 1000, 32), master, "AES")

    members = {"masterKey": recipe}
    for number, token in enumerate(json.loads(plaintext)["tokens"]):
        if "secret" in token:
            members[f"id{number}"] = {"key": json.dumps(box(master, bytes(token.pop("secret")), "HmacSHA1"))}
        members[f"id{number}-token"] = token

    start = b"\xac\xed\0\5sr\0\x11java.util.HashMap\5\7\xda\xc1\xc3\x16`\xd1\3"
    fields = b"\0\1F\0\nloadFactorxp?@\0\0" if is_old else b"\0\2F\0\nloadFactorI\0\tthresholdxp?@\0\0\0\0\0\x0c"
    sizes = b"w\x08\0\0\0\x10" + len(members).to_bytes(4, "big")
    pairs = (string(key) + string(json.dumps(value, ensure_ascii=False)) for key, value in members.items())
    return start + fields + sizes + b"".join(pairs) + b"x"


SEALERS = {
    "freeOTP": lambda plaintext: free_otp(plaintext, is_old=False),
    "freeOTPOld": lambda plaintext: free_otp(plaintext, is_old=True),
    "aegis": aegis,
    "twoFAS": two_fas,
    "ente": ente,
    "andOTP": and_otp,
    "andOTPOld": and_otp_old,
    "bitwardenPBKDF2": lambda plaintext: bitwarden(plaintext, 0),
    "bitwardenArgon2": lambda plaintext: bitwarden(plaintext, 1),
    "proton": proton,
    "stratum": stratum,
    "stratumLegacy": stratum_legacy,
}

file = SEALERS[sys.argv[1]](sys.stdin.buffer.read())
sys.stdout.buffer.write(file if isinstance(file, bytes) else json.dumps(file).encode())
