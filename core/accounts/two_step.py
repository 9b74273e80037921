"""Two-step sign-in: codes from an authenticator app (RFC 6238), and recovery codes for when it is lost."""

import base64
import re
import secrets
import time

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.db import transaction
from django.utils.crypto import constant_time_compare

from core import audit
from core.accounts import codes
from core.ciphers import cipher
from core.models import User
from core.models.accounts import Authenticator, RecoveryCode
from tco.problems import BadInput
from tco.words import say

STEP_S = 30
RECOVERY_CODES = 10


def is_on(user: User) -> bool:
    return Authenticator.objects.filter(user=user).exists()


def new_key() -> str:
    """Encrypted, as it is everywhere but on the user's screen."""
    return _cipher().encrypt(secrets.token_bytes(20)).decode()


def for_the_app(user: User, encrypted_key: str) -> tuple[str, str]:
    """The address to put in a QR code, and the key to type instead."""
    key = _cipher().decrypt(encrypted_key)
    return _totp(key).get_provisioning_uri(user.username, "Quotient"), base64.b32encode(key).decode()


@transaction.atomic
def turn_on(user: User, encrypted_key: str, code: str) -> list[str]:
    """Returns the recovery codes. Sessions that began without a code end."""
    step = _step_of(encrypted_key, code)
    if step is None:
        raise BadInput(
            "first_code", say("That code is wrong. Check your phone's clock, and type the newest code.")
        )
    _, created = Authenticator.objects.get_or_create(
        user=user, defaults={"encrypted_key": encrypted_key, "last_step": step}
    )
    if not created:
        raise BadInput("first_code", say("Two-step sign-in is already on."))
    user.end_sessions()
    audit.record(user, "user.two_step_on", "users", user.username)
    return new_recovery_codes(user)


@transaction.atomic
def turn_off(user: User, *, actor: User | None) -> None:
    if Authenticator.objects.filter(user=user).delete()[0]:
        audit.record(actor, "user.two_step_off", "users", user.username)


@transaction.atomic
def new_recovery_codes(user: User) -> list[str]:
    authenticator = Authenticator.objects.select_for_update().get(user=user)
    fresh = [codes.readable() for _ in range(RECOVERY_CODES)]
    authenticator.recovery_codes.all().delete()
    RecoveryCode.objects.bulk_create(
        RecoveryCode(authenticator=authenticator, sha256=codes.digest(_tidy(code))) for code in fresh
    )
    audit.record(user, "user.recovery_codes_made", "users", user.username)
    return fresh


@transaction.atomic
def use_code(user: User, code: str) -> bool:
    """Spends a code of either kind. Call `lockout.check_code`, which counts the failures."""
    authenticator = Authenticator.objects.select_for_update().filter(user=user).first()
    if authenticator is None:
        return False
    step = _step_of(authenticator.encrypted_key, code)
    if step is not None and step > authenticator.last_step:
        authenticator.last_step = step
        authenticator.save(update_fields=["last_step"])
        return True
    if authenticator.recovery_codes.filter(sha256=codes.digest(_tidy(code))).delete()[0]:
        audit.record(user, "user.recovery_code_used", "users", user.username)
        return True
    return False


def _step_of(encrypted_key: str, code: str) -> int | None:
    try:
        totp = _totp(_cipher().decrypt(encrypted_key))
    except InvalidToken:  # the deployment's secret key has changed; recovery codes still work
        return None
    now = int(time.time()) // STEP_S
    steps = (now + 1, now, now - 1)  # one step either way, for a phone's clock and slow typing
    return next((s for s in steps if constant_time_compare(totp.generate(s * STEP_S), _tidy(code))), None)


def _tidy(code: str) -> str:
    return re.sub(r"[\s-]", "", code).lower()


def _totp(key: bytes) -> TOTP:
    return TOTP(key, 6, SHA1(), STEP_S)


def _cipher() -> Fernet:
    return cipher("two-step", "key")
