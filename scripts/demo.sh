#!/usr/bin/env bash
# Shows Boardshot at work on examples/bakery.json. Usage: scripts/demo.sh BINARY FOLDER, both absolute.
# The sidecar stays in the background so that the printed MCP config works: for an hour, or until its data folder goes.
set -euo pipefail

binary=$1
out=$2
sample=$(dirname "$0")/../examples/bakery.json
minutes=60

# The demo makes its own secrets and links, whatever the shell has set up for a real sidecar.
unset BOARDSHOT_SECRET BOARDSHOT_ADMIN_TOKEN BOARDSHOT_PUBLIC_URL BOARDSHOT_LOG_FORMAT BOARDSHOT_LOG_LEVEL
umask 077
mkdir -p "$out"
rm -rf "$out"/data.*
data=$(mktemp -d "$out/data.XXXXXX")
log=$data/sidecar.log
trap 'cat "$log" >&2; rm -rf "$data"' EXIT

keep_sidecar() {
  trap '' HUP
  "$binary" serve --listen 127.0.0.1:0 --data "$data" &
  local sidecar=$!
  while [ -d "$data" ] && [ "$SECONDS" -lt $((minutes * 60)) ] && kill -0 "$sidecar" 2>/dev/null; do sleep 0.5; done
  kill "$sidecar" 2>/dev/null
}

# call TOKEN METHOD PATH [CURL ARGUMENT...] prints the answer; a refusal goes to stderr and fails.
call() {
  local answer
  if ! answer=$(curl --silent --show-error --fail-with-body --noproxy '*' --max-time 120 --request "$2" "$url$3" \
    --header @<(echo "Authorization: Bearer $1") --header 'Content-Type: application/json' "${@:4}"); then
    echo "$2 $3 failed: $answer" >&2
    return 1
  fi
  echo "$answer"
}

# values KEY prints each string that the JSON on stdin has under KEY.
values() {
  grep -oE "\"$1\": ?\"(\\\\.|[^\"\\\\])*\"" | sed -E 's/^"[^"]*": ?"//; s/"$//; s/\\"/"/g'
}

mint() {
  call "$admin" POST /v1/sessions --data "{\"board\":\"bakery\",\"access\":\"$1\",\"ttl\":\"${minutes}m\"}" | values token
}

: >"$log"
keep_sidecar </dev/null >>"$log" 2>&1 &
keeper=$!
url=
while [ -z "$url" ]; do
  kill -0 "$keeper" 2>/dev/null || exit 1
  sleep 0.1
  url=$(sed -n 's/.*msg=listening url=\([^ ]*\).*/\1/p' "$log")
done
admin=$(cat "$data/admin-token")
echo "Started the sidecar at $url."

call "$admin" PUT /v1/boards/bakery --data-binary "@$sample" >/dev/null
reader=$(mint read)
echo "Stored examples/bakery.json and minted a read-only session with 5 shots."

report=$(call "$reader" POST /v1/boards/bakery/shots --data '{}')
picture=$(values url <<<"$report")
call "$reader" GET "${picture#"$url"}" --output "$out/bakery.jpg" >/dev/null
echo "Took a shot. The verdict is \"$(values verdict <<<"$report")\":"
echo
paste -d ' ' <(values severity <<<"$report") <(values id <<<"$report" | grep :) <(values message <<<"$report") | sed 's/^/  /'
echo
echo "The picture: $out/bakery.jpg"

note=$(call "$reader" POST /v1/boards/bakery/notes --data \
  '{"element":"title","text":"The title is cut off, so nobody can read what this plan is for. Its box needs to be wider."}' | values link)
viewer=$(call "$admin" POST /v1/views --data "{\"board\":\"bakery\",\"access\":\"edit\",\"ttl\":\"${minutes}m\"}" | values url)
echo
echo "Left a note on the title. Open the live canvas, where you may also edit:"
echo
echo "  $viewer$note"

editor=$(mint edit)
cat >"$out/mcp.json" <<JSON
{
  "mcpServers": {
    "boardshot": {
      "command": "$binary",
      "args": ["mcp"],
      "env": {
        "BOARDSHOT_URL": "$url",
        "BOARDSHOT_TOKEN": "$editor"
      }
    }
  }
}
JSON
echo
echo "An MCP config with a fresh session that may edit, also in $out/mcp.json:"
echo
cat "$out/mcp.json"
echo
echo "Paste it into your client and ask: \"Look at the board and fix what is wrong.\""
echo "The sidecar keeps running for $minutes minutes. \`make demo-stop\` ends it sooner."
trap - EXIT
