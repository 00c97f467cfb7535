# shellcheck shell=bash
# What the packaging tests share. They run from the top of the repository.

work=$(mktemp -d)
server=
package=

clean_up() {
    [ -z "$server" ] || kill "$server" || true
    [ -z "$package" ] || dpkg --purge "$package" >/dev/null
    rm -rf "$work"
}
trap clean_up EXIT

# start_server COMMAND... runs a server that takes any free port, and sets $server and $port.
start_server() {
    "$@" >"$work/log" 2>&1 &
    server=$!
    for _ in $(seq 6000); do
        port=$(sed -n 's/.*listening on http:.*:\([0-9]*\).*/\1/p' "$work/log")
        [ -z "$port" ] || return 0
        kill -0 "$server" 2>/dev/null || break
        sleep 0.1
    done
    cat "$work/log" >&2
    return 1
}

# fetch_tile WHAT
fetch_tile() {
    curl -fsS --noproxy '*' -o "$work/tile.png" \
        "http://127.0.0.1:$port/v1/terrain/tiles/14/8192/8192.png?seed=42"
    [ "$(head -c 4 "$work/tile.png" | tail -c 3)" = PNG ]
    echo "fetched a tile of $(wc -c <"$work/tile.png") bytes from $1"
}

# stop_server PID sends SIGTERM, and expects an exit status of 0.
stop_server() {
    kill -TERM "$1"
    wait "$server"
    server=
}
