# See docs/deploy.md. Secrets come from .env, and have no defaults.
name: support-copilot

# Only checked here. Its value reaches the services through env_file, whole.
x-required: ${SUPPORT_COPILOT_API_TOKEN:?set it in .env}

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-copilot: &copilot
  <<: *service
  image: support-copilot:local
  pull_policy: never # the migrate service builds it
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Raw, or Compose would cut a password at its "$". Quotes then arrive too, and RAW_ENV has them removed.
  env_file: [{ path: .env, format: raw }]
  environment:
    SUPPORT_COPILOT_DATABASE_URL: postgresql://copilot:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/copilot
    SUPPORT_COPILOT_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    SUPPORT_COPILOT_RAW_ENV: "true"
    SUPPORT_COPILOT_POLICY: /policy
  volumes:
    - data:/data
    - type: bind
      source: ./policy
      target: /policy
      read_only: true
      bind: { create_host_path: false }
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *copilot
  # Six model calls of 30 s each. A worker killed sooner loses nothing, but its calls are paid for twice.
  stop_grace_period: 200s
  healthcheck:
    test: [CMD-SHELL, "find /tmp/heartbeat -newermt '30 seconds ago' | grep -q ."]
    interval: 15s
    timeout: 5s
    retries: 2
    start_period: 60s

services:
  postgres:
    <<: *service
    image: postgres:15
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: copilot
      POSTGRES_DB: copilot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256m
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, because the image's first-run server listens only on its socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, copilot]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 60s

  redis:
    <<: *service
    image: redis:7.2
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 30s

  migrate:
    <<: *copilot
    build: { context: ., dockerfile: infra/deploy/Dockerfile }
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  http:
    <<: *copilot
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    # Loopback only: put a proxy with TLS in front.
    ports: ["${HTTP_ADDRESS:-127.0.0.1:8000}:8000"]
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
      interval: 15s
      timeout: 10s
      retries: 2
      start_period: 60s

  reviewer:
    <<: *worker
    command: [worker, --queues, approvals, --concurrency, "2", --heartbeat, /tmp/heartbeat]

  worker:
    <<: *worker
    command: [worker, --queues, "tickets,deliveries", --concurrency, "${WORKER_THREADS:-4}", --heartbeat, /tmp/heartbeat]

volumes:
  data:
  postgres:
  redis:
