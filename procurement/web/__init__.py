"""What the pages and the API of every subject share."""
