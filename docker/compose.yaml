# Two nodes behind nginx, at http://localhost:8080. From the project's root:
#   DATABASE_PASSWORD=... docker compose -f docker/compose.yaml up --build

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  environment:
    GROUNDED_STORE: postgres://games:${DATABASE_PASSWORD:?choose letters and digits}@postgres/games?sslmode=disable
    GROUNDED_BUS: nats://nats:4222
    GROUNDED_TRUSTED_PROXY: 172.29.87.2
  depends_on:
    postgres:
      condition: service_healthy
    nats:
      condition: service_started

services:
  node1: *node
  node2: *node

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    networks:
      default:
        ipv4_address: 172.29.87.2
    depends_on: [node1, node2]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: games
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?choose letters and digits}
    volumes: ["rooms:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "games"]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.11
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          ip_range: 172.29.87.128/25

volumes:
  rooms:
