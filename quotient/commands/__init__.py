"""One module per subcommand of `quotient`; each defines a click `command`."""

NAMES = (
    "backup",
    "evaluate",
    "export-check",
    "manage",
    "read",
    "restore",
    "screen",
    "signing",
    "start",
    "user",
    "verify",
)
