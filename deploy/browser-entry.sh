#!/bin/bash
# Runs headless Chromium with its debugging port on 9222 of every interface. Arguments go to Chromium.
# It ends when Chromium or the forwarder does, so that the container is restarted.
set -eu

# Fonts and certificates want a writable home, and the root file system is read-only.
HOME=$(mktemp -d)
export HOME
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$HOME"' EXIT
trap 'exit 0' TERM INT

# Debian's launcher in /usr/bin does not exec, so a signal to it would not reach the browser.
/usr/lib/chromium/chromium-headless-shell \
  --remote-debugging-port=9223 \
  --user-data-dir="$HOME/profile" \
  --font-render-hinting=none \
  --disable-lcd-text \
  --force-color-profile=srgb \
  --hide-scrollbars \
  --disable-gpu \
  --disable-partial-raster \
  --disable-frame-rate-limit \
  --host-resolver-rules='MAP * ~NOTFOUND' \
  --disable-background-networking \
  --disable-component-update \
  --disable-sync \
  --disable-quic \
  --no-first-run \
  --disable-background-timer-throttling \
  --disable-backgrounding-occluded-windows \
  --disable-renderer-backgrounding \
  "$@" about:blank &

# Chromium listens on loopback whatever it is told. The retries cover its start.
socat TCP-LISTEN:9222,fork,reuseaddr,nodelay TCP:127.0.0.1:9223,nodelay,retry=100,interval=0.1 &

status=0
wait -n || status=$?
echo "browser-entry: Chromium or its forwarder ended with status $status" >&2
exit 1
