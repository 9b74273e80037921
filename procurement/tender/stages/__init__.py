"""The stages of an RFP, and its rules as they were issued and amended."""
