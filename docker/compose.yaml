# HAProxy, two replicas and Valkey on one machine: see docs/fleet.md.
#
#   docker compose -f docker/compose.yaml up --build --wait
#
# FLEET_PUBLISH=0.0.0.0:80 opens it to other machines, with no keys and no rate limit until you turn
# on the lines for them below. Set FLEET_NETWORK if 172.29.87.0/24 is taken.
name: worldseed

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates

# The image brings its own health check.
x-replica: &replica
  <<: *confined
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    WORLDSEED_WORKERS: "2"
    WORLDSEED_ACCESS_LOG: "true"
    WORLDSEED_CACHE_MB: "256"
    WORLDSEED_MEMO_MB: "128"
    WORLDSEED_JOBS_MB: "1152"
    WORLDSEED_BODIES_MB: "256"
    WORLDSEED_CACHE_URL: redis://valkey:6379
    WORLDSEED_TRUSTED_PROXIES: ${FLEET_NETWORK:-172.29.87}.10
    # Long enough for HAProxy to see /readyz fail twice.
    WORLDSEED_STOP_DELAY: "2"
    WORLDSEED_GRACE: "25"
    # WORLDSEED_API_KEYS: /etc/worldseed/keys.txt
    # WORLDSEED_PRESETS: /etc/worldseed/presets
    # WORLDSEED_RATE_LIMIT: "200"
  # volumes: ["./private:/etc/worldseed:ro"] # which user 10001 must be able to read
  # The four budgets above, and 256 MB for connections, threads and the allocator.
  mem_limit: 2048m
  stop_grace_period: 30s
  depends_on: [valkey]

services:
  haproxy:
    <<: *confined
    image: haproxy:2.6-alpine
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    tmpfs: ["/tmp:mode=1777"]
    environment:
      FLEET_LISTEN: 0.0.0.0:8080
      FLEET_FIRST: ${FLEET_NETWORK:-172.29.87}.11:8080
      FLEET_SECOND: ${FLEET_NETWORK:-172.29.87}.12:8080
      FLEET_SOCKETS: /tmp
    ports: ["${FLEET_PUBLISH:-127.0.0.1:8080}:8080"]
    networks:
      outside:
      inside:
        ipv4_address: ${FLEET_NETWORK:-172.29.87}.10
    # Two buffers of 256 KB for each of its 4,200 connections, at the worst.
    mem_limit: 2560m
    ulimits:
      nofile: 16384
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      timeout: 3s
    stop_grace_period: 30s
    depends_on: [first, second]

  # The addresses are fixed, so that HAProxy needs no DNS to find a replica that was made anew.
  first:
    <<: *replica
    networks:
      inside:
        ipv4_address: ${FLEET_NETWORK:-172.29.87}.11

  second:
    <<: *replica
    networks:
      inside:
        ipv4_address: ${FLEET_NETWORK:-172.29.87}.12

  # Only a cache, so it saves nothing. Evicting by frequency keeps the hot set through a scan.
  valkey:
    <<: *confined
    image: valkey/valkey:8-alpine
    user: valkey
    command: [valkey-server, --save, "", --maxmemory, 1gb, --maxmemory-policy, allkeys-lfu]
    mem_limit: 1536m
    networks:
      inside:
        ipv4_address: ${FLEET_NETWORK:-172.29.87}.13
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 10s
      timeout: 3s

networks:
  outside:
  inside:
    internal: true
    ipam:
      config:
        - subnet: ${FLEET_NETWORK:-172.29.87}.0/24
