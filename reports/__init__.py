"""Scorecard pages, charts, the PDF, its seal and its verification."""
