"""Speed and memory against their targets. docs/performance.md has the figures."""

import quotient  # noqa: F401 - it tunes the garbage collector, as in any process of the product
