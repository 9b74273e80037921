"""Legal's work on export flags: determinations, licences, attestations and the queue."""
