"""An RFP's audit trail, and the archive of all its records and files."""
