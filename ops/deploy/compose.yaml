# Set OWNER_PASSWORD, SERVICE_PASSWORD and CUE_LEDGER_TOKENS, then: docker compose up -d --build
name: cue-ledger

x-ledger: &ledger
  build:
    context: ../..
    dockerfile: ops/deploy/Dockerfile
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_DB: ledger
      POSTGRES_USER: ledger_owner
      POSTGRES_PASSWORD: ${OWNER_PASSWORD:?set OWNER_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's first-time setup does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, ledger_owner, -d, ledger]
      interval: 2s
      retries: 30

  # Opening a ledger creates or upgrades its tables, which only the owner may do.
  migrate:
    <<: *ledger
    entrypoint: [python, -c, "from ledger import Ledger; Ledger.open().close()"]
    environment:
      CUE_LEDGER_DB: postgresql://ledger_owner@postgres/ledger
      PGPASSWORD: ${OWNER_PASSWORD}
    depends_on:
      postgres: {condition: service_healthy}

  roles:
    image: postgres:15
    entrypoint: [psql, -h, postgres, -U, ledger_owner, -d, ledger, -f, /roles.sql]
    environment:
      PGPASSWORD: ${OWNER_PASSWORD}
      SERVICE_PASSWORD: ${SERVICE_PASSWORD:?set SERVICE_PASSWORD}
    volumes: ["./roles.sql:/roles.sql:ro"]
    depends_on:
      migrate: {condition: service_completed_successfully}

  ledger:
    <<: *ledger
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:8000:8000"]
    environment:
      CUE_LEDGER_DB: postgresql://ledger_service@postgres/ledger
      PGPASSWORD: ${SERVICE_PASSWORD}
      CUE_LEDGER_TOKENS: ${CUE_LEDGER_TOKENS:?set CUE_LEDGER_TOKENS to NAME:SCOPE:SECRET}
      CUE_LEDGER_REBUILD_CRON: ${CUE_LEDGER_REBUILD_CRON:-0 3 * * 0}
      CUE_LEDGER_CERTIFY_CRON: ${CUE_LEDGER_CERTIFY_CRON:-@daily}
    depends_on:
      roles: {condition: service_completed_successfully}

volumes:
  postgres:
