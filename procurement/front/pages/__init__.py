"""Pages. They draw and redirect; the rules are in the services that they call."""
