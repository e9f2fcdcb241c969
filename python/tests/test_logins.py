"""The server against tokens that PyJWT makes."""

import asyncio
import base64
import hmac
import json
import os
import subprocess
import time

import jwt
import pytest
from conftest import Server
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from grounded_decision import ProtocolError, protocol
from grounded_decision.client import connect

SECRET = "a secret that is long enough for each of the three HMAC algorithms, at 64 bytes"
KEYS = {
    "RS256": rsa.generate_private_key(65537, 2048),
    "PS256": rsa.generate_private_key(65537, 2048),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "ES384": ec.generate_private_key(ec.SECP384R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}


def claims(**changes):
    given = {"sub": "7", "name": "Seven", "iss": "site", "aud": "games", "exp": time.time() + 60}
    return {key: value for key, value in (given | changes).items() if value is not None}


def write_key_set(path, keys):
    def public(algorithm, key):
        jwk = jwt.get_algorithm_by_name(algorithm).to_jwk(key.public_key(), as_dict=True)
        return jwk | {"kid": algorithm, "alg": algorithm}

    path.write_text(json.dumps({"keys": [{"kty": "new"}, *map(public, keys, keys.values())]}))


@pytest.fixture
def site(tmp_path):
    (tmp_path / "secret").write_text(f"\ufeff{SECRET}\r\n")
    write_key_set(tmp_path / "keys", KEYS)
    flags = ["--jwt-secret-file", tmp_path / "secret", "--jwks-file", tmp_path / "keys"]
    server = Server("memory", [*flags, "--jwt-issuer", "site", "--jwt-audience", "games"])
    yield server
    server.kill()


def sign_in(server, token):
    """The player's id and name, and whether they are an admin; or why they are refused."""

    async def main():
        async with connect(server.url, token=token, name="Chosen") as client:
            assert client.token == token
            try:
                await client.request(protocol.ResultsRequest(), protocol.ResultsReply)
            except ProtocolError as error:
                return client.player.id, client.player.name, error.reason
            return client.player.id, client.player.name, "admin"

    try:
        return asyncio.run(main())
    except ProtocolError as error:
        return f"{error.reason}: {error}"


def test_good_tokens_sign_in(site):
    for algorithm, key in ({"HS256": SECRET, "HS512": SECRET} | KEYS).items():
        for headers in [{}, {"kid": algorithm}]:
            assert sign_in(site, jwt.encode(claims(), key, algorithm, headers)) == (
                "u:7",
                "Seven",
                "not_admin",
            )
    for changes, expected in [
        ({"role": "admin", "aud": ["shop", "games"]}, ("u:7", "Seven", "admin")),
        ({"nbf": time.time() + 30}, ("u:7", "Seven", "not_admin")),
        ({"role": ["admin"], "name": None}, ("u:7", "Chosen", "not_admin")),
        ({"sub": "g:1", "name": "\x1b" + "x" * 50}, ("u:g:1", "x" * 40, "not_admin")),
    ]:
        assert sign_in(site, jwt.encode(claims(**changes), SECRET)) == expected


def test_bad_tokens_are_refused_with_their_cause(site):
    def part(value):
        return base64.urlsafe_b64encode(value).rstrip(b"=").decode()

    head, _, signature = jwt.encode(claims(), SECRET).split(".")
    altered = f"{head}.{part(json.dumps(claims(role='admin')).encode())}"
    public = (
        KEYS["RS256"]
        .public_key()
        .public_bytes(serialization.Encoding.DER, serialization.PublicFormat.PKCS1)
    )
    for token, cause in [
        (jwt.encode(claims(exp=int(time.time()) - 2), SECRET), "has expired"),
        (jwt.encode(claims(exp=0), SECRET), "unusable exp"),
        (jwt.encode(claims(exp=None), SECRET), "no usable exp"),
        (jwt.encode(claims(nbf=time.time() + 600), SECRET), "not valid yet"),
        (jwt.encode(claims(aud="shop"), SECRET), "another aud"),
        (jwt.encode(claims(aud=None), SECRET), "no usable aud"),
        (jwt.encode(claims(iss="other"), SECRET), "another iss"),
        (jwt.encode(claims(sub="a\0b"), SECRET), "sub"),
        (jwt.encode(claims(), SECRET[::-1]), "not signed"),
        (jwt.encode(claims(), None, "none"), "not signed"),
        (jwt.encode(claims(), KEYS["RS256"], "PS256"), "not signed"),
        (f"{altered}.{signature}", "not signed"),
        (f"{altered}.{part(hmac.digest(public, altered.encode(), 'sha256'))}", "not signed"),
    ]:
        refusal = sign_in(site, token)
        assert refusal.startswith("bad_token") and cause in refusal


def test_a_changed_key_set_is_read_again_unless_it_is_broken(site, tmp_path):
    new = ed25519.Ed25519PrivateKey.generate()
    old_token, new_token = (jwt.encode(claims(), key, "EdDSA") for key in [KEYS["EdDSA"], new])
    write_key_set(tmp_path / "keys", {"EdDSA": new})
    assert ("not signed" in sign_in(site, old_token), sign_in(site, new_token)[0]) == (True, "u:7")
    (tmp_path / "keys").write_text('{"keys": [')
    assert sign_in(site, new_token)[0] == "u:7"


def test_the_token_command_signs_what_pyjwt_reads(site, tmp_path):
    flags = [
        "--jwt-secret-file",
        tmp_path / "secret",
        "--jwt-issuer",
        "site",
        "--jwt-audience",
        "games",
    ]
    token = subprocess.check_output(
        [os.environ["GROUNDED_BIN"], "token", "boss", "--admin", *flags], text=True
    ).strip()
    assert jwt.decode(token, SECRET, ["HS256"], audience="games", issuer="site")["role"] == "admin"
    assert sign_in(site, token) == ("u:boss", "Chosen", "admin")
