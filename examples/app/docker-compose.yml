# From the top of the repository:
#   APP_TOKEN=$(openssl rand -hex 16) docker compose -f docker-compose.yml -f examples/app/docker-compose.yml up --build
services:
  app:
    build: examples/app
    environment:
      APP_TOKEN: ${APP_TOKEN:?set APP_TOKEN}
    ports:
      - 127.0.0.1:3000:3000
    read_only: true
    cap_drop: [ALL]

  sidecar:
    environment:
      BOARDSHOT_SOURCE: http://app:3000/api/boards/{board}
      BOARDSHOT_SOURCE_HEADER: "Authorization: Bearer ${APP_TOKEN}"
      BOARDSHOT_SOURCE_MAP: /app/fields.json
      BOARDSHOT_THEME: /app/theme
    volumes:
      - ./examples/app:/app:ro
    depends_on: [app]
