"""An OpenID Connect provider on loopback, which signs in whoever the test says."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

KEY = RSAKey.generate_key(2048, {"kid": "one"})


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.claims = {"sub": "7", "email": "Buyer@example.com", "email_verified": True}
        self.userinfo = {"sub": "7"}
        self.signing_key = KEY
        self.grants = {}
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        if url.path == "/authorize":
            asked, code = dict(parse_qsl(url.query)), secrets.token_hex()
            provider.grants[code] = asked
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            return self.answer({}, 302, Location=back)
        configuration = {
            "issuer": provider.issuer,
            "authorization_endpoint": f"{provider.issuer}/authorize",
            "token_endpoint": f"{provider.issuer}/token",
            "userinfo_endpoint": f"{provider.issuer}/userinfo",
            "jwks_uri": f"{provider.issuer}/keys",
        }
        pages = {
            "/.well-known/openid-configuration": configuration,
            "/keys": {"keys": [KEY.as_dict(private=False)]},
            "/userinfo": provider.userinfo,
        }
        return self.answer(pages.get(url.path, {}))

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = provider.grants.pop(form["code"], {})
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        is_client = self.headers["Authorization"] == f"Basic {base64.b64encode(b'quotient:shared').decode()}"
        if not is_client or asked.get("code_challenge") != proof.decode().rstrip("="):
            return self.answer({"error": "invalid_grant"}, 400)
        now = int(time.time())
        claims = {"iss": provider.issuer, "aud": "quotient", "iat": now, "exp": now + 60}
        claims |= {"nonce": asked["nonce"]} | provider.claims
        token = jwt.encode({"alg": "RS256", "kid": "one"}, claims, provider.signing_key)
        return self.answer({"access_token": "opaque", "token_type": "Bearer", "id_token": token})

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *parts):
        pass
