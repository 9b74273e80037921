"""The one way in for files: upload, read in a job, preview each thing found, answer its questions, apply."""
