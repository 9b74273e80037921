"""From a fleet and its prices to monthly costs, and from those to the cost of one result."""
