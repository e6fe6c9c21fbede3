#!/usr/bin/env bash
# Installs what is missing of: browser (Chromium and fonts), demo, test, lint. Usage: scripts/setup.sh PART...
set -euo pipefail

required=()
optional=()

has() { command -v "$1" >/dev/null; }

has_chromium() {
  local name
  for name in ${BOARDSHOT_CHROMIUM:+"$BOARDSHOT_CHROMIUM"} chromium-headless-shell chrome-headless-shell chromium \
    chromium-browser google-chrome /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if has "$name"; then return 0; fi
  done
  return 1
}

has_font() { has fc-list && [ -n "$(fc-list "$1")" ]; }

on_linux() { [ "$(uname)" = Linux ]; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
  has apt-get || return 1
  echo "Installing what is missing: $*"
  as_root apt-get update -qq || true # one broken source need not stop the others
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

for part in "$@"; do
  case $part in
  browser)
    has_chromium || required+=(chromium-headless-shell)
    if on_linux; then
      has fc-list || optional+=(fontconfig)
      has_font "Noto Sans CJK JP" || optional+=(fonts-noto-cjk)
      has_font "Noto Color Emoji" || optional+=(fonts-noto-color-emoji)
      has_font "Noto Sans Devanagari" || optional+=(fonts-noto-core)
    fi
    ;;
  demo)
    has curl || required+=(curl)
    ;;
  test)
    has curl || optional+=(curl)
    has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || optional+=(postgresql)
    # The browser image's entry script is tested in a network namespace, which takes root.
    if on_linux && [ "$(id -u)" = 0 ]; then
      has_chromium && ! has chromium-headless-shell && optional+=(chromium-headless-shell)
      has socat || optional+=(socat)
      has tini || optional+=(tini)
      has ip || optional+=(iproute2)
    fi
    ;;
  lint)
    has npm || required+=(nodejs npm)
    has shellcheck || required+=(shellcheck)
    ;;
  *)
    echo "setup.sh: unknown part \"$part\"; use browser, demo, test or lint" >&2
    exit 2
    ;;
  esac
done

if [ ${#required[@]} -gt 0 ] && ! install_packages "${required[@]}"; then
  echo "Could not install ${required[*]} (Debian's names). Install the like on your system and try again." >&2
  echo "Any Chromium or Google Chrome will do: put it on PATH, or set BOARDSHOT_CHROMIUM to its path." >&2
  exit 1
fi
if [ ${#optional[@]} -gt 0 ] && ! install_packages "${optional[@]}"; then
  echo "Could not install ${optional[*]} (Debian's names). Going on without; \`boardshot doctor\` says what that costs." >&2
fi
