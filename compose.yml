# Two replicas in Socket Mode on one PostgreSQL. Put the Slack and model settings in .env, with a
# POSTGRES_PASSWORD of letters and digits.
services:
  cod:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://cod:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/cod
    # Lets OPENAI_BASE_URL name a model on the host, on Linux as on Docker Desktop.
    extra_hosts:
      - host.docker.internal:host-gateway
    depends_on:
      postgres:
        condition: service_healthy
    deploy:
      replicas: 2
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: cod
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "cod"]
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  postgres:
