# With SQLite:      docker compose up --detach
# With PostgreSQL:  docker compose --profile postgres up --detach
# docs/platforms.md and docs/postgresql.md say what each needs in .env.
name: foursquare

services:
  bot:
    build: .
    env_file: .env
    environment:
      FOURSQUARE_METRICS_ADDRESS: 0.0.0.0:9100
    volumes:
      # The database, its lock and its backups.
      - games:/data
    read_only: true
    tmpfs: [/tmp]
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:9100/healthz', timeout=8)"]
      interval: 30s
      timeout: 10s
      retries: 3
      start_period: 60s
    logging: &bounded-log
      driver: local
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    image: postgres:17
    profiles: [postgres]
    environment:
      POSTGRES_USER: foursquare
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, foursquare]
      interval: 5s
      retries: 12
    logging: *bounded-log

volumes:
  games:
  postgres:
