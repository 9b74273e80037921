"""From issuing the rules to the award."""
