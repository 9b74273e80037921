"""The buyer's private decision: RFPs, sites, workloads, offers, evidence and evaluations."""
