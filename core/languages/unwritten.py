"""Messages that reach pages without being written out in our source, so that the catalogs hold them too."""

JOINED = (
    "{offer} from {vendor} at {site}",
    "{first} and {last}",
    "{first} or {last}",
    "{low} to {high}",
    "at least {amount}",
    "row {number}",
)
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
    "Your password must contain at least {count} characters.",
    "Your password can’t be too similar to your other personal information.",
    "Your password can’t be a commonly used password.",
    "Your password can’t be entirely numeric.",
    "Enter the same password as before, for verification.",
    "This password is too common.",
    "This password is entirely numeric.",
    "The password is too similar to the {field}.",
)
