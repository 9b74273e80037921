"""The deployment's seal on a PDF: its key, signing, and checking. No Django."""
