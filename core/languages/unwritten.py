"""Messages that reach pages without being written out in our source, so that the catalogs hold them too."""

JOINED = ("{first} and {last}", "{first} or {last}", "{low} to {high}", "at least {amount}", "row {number}")
DJANGO = (
    "Username",
    "Password",
    "Old password",
    "New password",
    "New password confirmation",
    "This field is required.",
    "Enter a valid email address.",
    "Please enter a correct username and password. Note that both fields may be case-sensitive.",
    "Your old password was entered incorrectly. Please enter it again.",
    "The two password fields didn’t match.",
    "This password is too short. It must contain at least {count} characters.",
    "This password is too common.",
    "This password is entirely numeric.",
    "The password is too similar to the {field}.",
)
