"""Whether an option can be had at all. Gates come before scores, and no price offsets one."""
