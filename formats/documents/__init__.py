"""Documents as words with places, or as tables: PDFs, scans, web pages, Word files and mail."""
