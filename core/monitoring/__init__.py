"""What an operator watches: health checks, logs and metrics."""
