# In this folder: echo HANDBELL_HOST=volunteer.example.org > .env && docker compose up --detach --build
name: handbell

services:
  handbell:
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    restart: unless-stopped
    env_file: .env
    environment:
      HANDBELL_URL: https://${HANDBELL_HOST:?Put your host name in .env}
      # Safe because no port is published, so only Caddy can reach it.
      HANDBELL_PROXIES: "1"
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      HANDBELL_HOST: ${HANDBELL_HOST}
      HANDBELL_UPSTREAM: handbell:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ../server/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
