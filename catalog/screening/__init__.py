"""The restricted-party lists in force."""
