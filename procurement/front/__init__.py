"""The RFP's own pages and API, the home page, search, and the lists of what each subject adds."""
