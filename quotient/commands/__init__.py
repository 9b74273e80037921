"""One module per subcommand of `quotient`; each defines a click `command`."""
