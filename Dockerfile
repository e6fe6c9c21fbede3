# Two images: `--target sidecar` (the default) and `--target browser`.
ARG GO_IMAGE=golang:1.26-bookworm
ARG SIDECAR_IMAGE=scratch
ARG BROWSER_IMAGE=debian:bookworm-slim

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=""
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/boardshot ./cmd/boardshot \
 && mkdir -p -m 0700 /out/volume/data

FROM ${BROWSER_IMAGE} AS browser
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      chromium-headless-shell fontconfig fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core socat tini \
 && rm -rf /var/lib/apt/lists/* \
 && fc-cache --system-only \
 && useradd --uid 10002 --user-group --no-create-home --shell /usr/sbin/nologin browser
COPY deploy/browser-entry.sh /usr/local/bin/browser-entry
RUN chmod 0755 /usr/local/bin/browser-entry
USER 10002:10002
EXPOSE 9222
ENTRYPOINT ["tini", "--", "browser-entry"]

FROM ${SIDECAR_IMAGE} AS sidecar
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/boardshot /usr/local/bin/boardshot
# A new volume takes its owner from this folder.
COPY --from=build --chown=10001:10001 /out/volume/ /
ENV PATH=/usr/local/bin:/usr/bin:/bin BOARDSHOT_LISTEN=0.0.0.0:7070 BOARDSHOT_DATA=/data TMPDIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 7070
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s CMD ["boardshot", "health"]
ENTRYPOINT ["boardshot"]
CMD ["serve"]
