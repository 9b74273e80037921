"""What a result holds from the comparison of its options. The work itself stands higher."""
