name: boardshot

services:
  sidecar:
    build:
      context: .
      target: sidecar
    environment:
      BOARDSHOT_BROWSER: http://browser:9222
      # These come from your shell or .env. The first start makes the secrets that are not set, and keeps them in the volume.
      BOARDSHOT_PUBLIC_URL:
      BOARDSHOT_SECRET:
      BOARDSHOT_ADMIN_TOKEN:
    ports:
      - 127.0.0.1:7070:7070
    volumes:
      - data:/data
    networks: [default, browser]
    depends_on: [browser]
    healthcheck:
      test: [CMD, boardshot, health, --ready]
    read_only: true
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
    stop_grace_period: 40s # longer than --drain
    restart: unless-stopped

  # Its debugging port has no authentication: never publish it, and give this service no secret.
  browser:
    build:
      context: .
      target: browser
    networks: [browser]
    read_only: true
    tmpfs:
      - /tmp:mode=1777
    shm_size: 1gb
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
      # Docker's default profile forbids the user namespaces that Chromium's sandbox is made of.
      - seccomp:./deploy/browser-seccomp.json
    restart: unless-stopped

networks:
  browser:
    internal: true

volumes:
  data:
