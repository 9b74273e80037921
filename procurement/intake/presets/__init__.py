"""A guided start: typical workloads and sites, a first RFP from a few answers, and copies."""
