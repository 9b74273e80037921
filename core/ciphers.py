"""Encrypts what the database must hold but a reader of it must not use."""

import base64

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def cipher(purpose: str, secret: str = "") -> Fernet:
    """Its key comes from the deployment's secret key, and from `secret` too if one is given."""
    return Fernet(base64.urlsafe_b64encode(salted_hmac(purpose, secret, algorithm="sha256").digest()))
