# Two replicas on PostgreSQL, behind nginx with TLS. See docs/deploying.md.
name: neurostep

x-replica: &replica
  build: .
  restart: unless-stopped
  environment:
    NEUROSTEP_DATABASE_URL: postgresql://neurostep@database/neurostep
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    NEUROSTEP_PUBLIC_URL: ${PUBLIC_URL:?Give the address that users open}
    NEUROSTEP_TRUSTED_PROXIES: 172.29.87.2
  volumes:
    - backups:/data
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: neurostep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=neurostep]
      interval: 5s
      retries: 12

  # Fixed addresses, because nginx looks names up only as it starts.
  replica-1:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.87.11

  replica-2:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.87.12

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - "443:443"
    networks:
      default:
        ipv4_address: 172.29.87.2
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ${TLS_FOLDER:?Name the folder that holds fullchain.pem and privkey.pem}:/etc/nginx/tls:ro
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          ip_range: 172.29.87.128/25

volumes:
  database:
  backups:
