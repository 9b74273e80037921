import pytest
from click.testing import CliRunner
from django.contrib.auth import authenticate

from core.models import AuditEvent, Role, User
from quotient.cli import main
from quotient.commands.user import ROLES


@pytest.fixture
def user_command(transactional_db):
    return lambda *arguments: CliRunner().invoke(main, ["user", *arguments])


def signs_in(username, result):
    return authenticate(username=username, password=result.stdout.split()[-1]) is not None


def test_an_account_from_first_password_to_disabled(user_command):
    added = user_command("add", "counsel", "--role", "legal", "--name", "Asesoría Jurídica")
    assert signs_in("counsel", added)
    assert str(User.objects.get(role="legal")) == "Asesoría Jurídica"

    reset = user_command("reset-password", "counsel")
    assert (signs_in("counsel", added), signs_in("counsel", reset)) == (False, True)

    user_command("change", "counsel", "--role", "viewer")
    assert user_command("list").stdout.split() == ["counsel", "viewer"]
    user_command("change", "counsel", "--disable")
    assert not signs_in("counsel", reset)
    actions = AuditEvent.objects.filter(scope="users").order_by("id").values_list("action", flat=True)
    assert list(actions) == ["user.added", "user.password_reset", "user.changed", "user.changed"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "finance", "--role", "legal"], "username: A user with that username already exists"),
        (["add", "two words", "--role", "legal"], "username: Enter a valid username"),
        (["add", "legal", "--role", "legal", "--email", "nowhere"], "email: Enter a valid email"),
        (["reset-password", "legal"], "nobody is called 'legal'"),
    ],
)
def test_mistakes_are_named_and_change_nothing(user_command, arguments, message):
    User.objects.create(username="finance", role="finance")
    result = user_command(*arguments)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert list(User.objects.values_list("username", "role")) == [("finance", "finance")]


def test_the_command_offers_every_role():
    assert list(ROLES.choices) == Role.values
