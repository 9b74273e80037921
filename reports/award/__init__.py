"""The sign-off page, the issued scorecard, debriefs, and the page that verifies a report."""
