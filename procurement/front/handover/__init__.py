"""RFPs that nobody can run any more, because their last procurement member has left or changed role."""
