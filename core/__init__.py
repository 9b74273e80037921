"""Users, stored files, audit events and jobs."""
