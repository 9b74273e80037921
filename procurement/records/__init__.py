"""An RFP's own rows, who may see them, and the one door for changing them."""
