"""The software that a workload must carry over to an offer."""
