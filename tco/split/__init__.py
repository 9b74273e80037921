"""The cheapest whole-unit mix of offers, sites and workloads."""
