"""Export control and screening, which only legal decides."""
