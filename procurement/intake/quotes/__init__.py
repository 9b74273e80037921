"""From a vendor's file to an offer revision. Start at `service`."""
