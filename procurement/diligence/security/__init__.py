"""An RFP's security and support requirements, and the answers of each offer."""
