# The production stack. docs/deployment.md explains it and its variables.

x-quotient: &quotient
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgresql://quotient@postgres:5432/quotient
    # Apart from the URL, where it would need percent-encoding.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    QUOTIENT_PRODUCTION: "1"
    QUOTIENT_PROXIES: ${QUOTIENT_PROXIES:-}
    QUOTIENT_API_PER_MINUTE: ${QUOTIENT_API_PER_MINUTE:-}
    OIDC_ISSUER: ${OIDC_ISSUER:-}
    OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
    OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
    QUOTIENT_JOB_LEASE_S: ${QUOTIENT_JOB_LEASE_S:-}
    QUOTIENT_JOB_QUEUE: ${QUOTIENT_JOB_QUEUE:-}
    QUOTIENT_URL: ${QUOTIENT_URL:-}
    QUOTIENT_TIME_ZONE: ${QUOTIENT_TIME_ZONE:-}
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
    QUOTIENT_SECRET_KEY: ${QUOTIENT_SECRET_KEY:-}
    QUOTIENT_SCREENING_URL: ${QUOTIENT_SCREENING_URL:-}
    QUOTIENT_S3_ENDPOINT: ${QUOTIENT_S3_ENDPOINT:-}
    QUOTIENT_S3_BUCKET: ${QUOTIENT_S3_BUCKET:-}
    QUOTIENT_S3_REGION: ${QUOTIENT_S3_REGION:-}
    QUOTIENT_S3_ACCESS_KEY: ${QUOTIENT_S3_ACCESS_KEY:-}
    QUOTIENT_S3_SECRET_KEY: ${QUOTIENT_S3_SECRET_KEY:-}
    QUOTIENT_METRICS_TOKEN: ${QUOTIENT_METRICS_TOKEN:-}
    QUOTIENT_LOG_FORMAT: ${QUOTIENT_LOG_FORMAT:-}
    QUOTIENT_LOG_LEVEL: ${QUOTIENT_LOG_LEVEL:-}
    EMAIL_HOST: ${EMAIL_HOST:-}
    EMAIL_PORT: ${EMAIL_PORT:-}
    EMAIL_SECURITY: ${EMAIL_SECURITY:-}
    EMAIL_HOST_USER: ${EMAIL_HOST_USER:-}
    EMAIL_HOST_PASSWORD: ${EMAIL_HOST_PASSWORD:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}

services:
  web:
    <<: *quotient
    command: [quotient, start, --no-demo, --no-worker]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - |
          import http.client, os
          web = http.client.HTTPConnection("127.0.0.1", int(os.environ.get("PORT", 8000)), timeout=5)
          web.request("GET", "/readyz")
          assert web.getresponse().status == 200
      interval: 10s
      timeout: 10s
      start_period: 2m

  # The worker and beat wait for the web app, which migrates the database and makes the keys.
  worker: &worker
    <<: *quotient
    command: [celery, --app, quotient.celery, worker, --concurrency, "2"]
    stop_grace_period: 1m
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD-SHELL, 'celery --app quotient.celery inspect ping --timeout 5 --destination "celery@$$(uname -n)"']
      interval: 1m
      timeout: 30s
      start_period: 1m

  # Imports and rankings never wait behind a PDF, as this one takes none.
  quick-worker:
    <<: *worker
    command: [celery, --app, quotient.celery, worker, --concurrency, "1", --queues, quotient]

  beat:
    <<: *quotient
    command: [celery, --app, quotient.celery, beat]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD-SHELL, 'find "$$QUOTIENT_DATA_DIR" -maxdepth 1 -name "beat-schedule*" -mmin -3 | grep -q .']
      interval: 1m
      timeout: 10s
      start_period: 1m

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: quotient
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since a first start briefly answers on the socket and then restarts.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, quotient]
      interval: 5s
      timeout: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 5s

volumes:
  data:
  postgres:
  redis:
