from django.conf import settings
from django.db import models
from django.utils import timezone

from tco.words import say


class Counter(models.Model):
    """Attempts within a window. Kept here and not in Redis, so that limits hold while Redis is down."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    ends_at_s = models.BigIntegerField(help_text="Unix time.")

    def __str__(self) -> str:
        return self.key


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    sha256 = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    usage_only = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Authenticator(models.Model):
    """The app on a user's phone."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="authenticator")
    encrypted_key = models.TextField()
    last_step = models.BigIntegerField(help_text="The newest time step used. A code works only once.")

    def __str__(self) -> str:
        return say("authenticator {0}", self.pk)


class RecoveryCode(models.Model):
    authenticator = models.ForeignKey(Authenticator, models.CASCADE, related_name="recovery_codes")
    sha256 = models.CharField(max_length=64)

    def __str__(self) -> str:
        return say("recovery code {0}", self.pk)


class Identity(models.Model):
    """Who a user is at the single sign-on provider."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_per_identity"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_per_user"),
        ]

    def __str__(self) -> str:
        return say("{0} at {1}", self.subject, self.issuer)
