"""Whether a workload's software runs on an offer, and what porting it costs."""
