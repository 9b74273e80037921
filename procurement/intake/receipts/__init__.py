"""What became of the files that vendors sent, and which offers came of them."""
