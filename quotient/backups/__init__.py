"""A whole deployment in one zip, which any supported database and file store can take back.

manifest.json            the release, its migrations, and each table's columns, row count and last id
tables/NAME.jsonl        a row on each line
files/SHA256             stored files
keys/                    the secret key and the signing folder
"""
