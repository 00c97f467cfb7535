# Alerting rules for Prometheus: see docs/operating.md.
groups:
  - name: worldseed
    rules:
      - alert: WorldseedRefusesTiles
        expr: rate(worldseed_jobs_refused_total{lane="light"}[5m]) > 0
        for: 10m
        annotations:
          summary: The queue of chunks and tiles keeps filling. Add cores or replicas.

      - alert: WorldseedTilesAreSlow
        expr: >
          histogram_quantile(0.99,
            rate(worldseed_http_request_duration_seconds_bucket{route=~"tile|chunk"}[5m])) > 1
        for: 10m
        annotations:
          summary: One chunk or tile in a hundred takes over a second. Add cores, or raise --memo-mb.

      - alert: WorldseedJobsLackMemory
        expr: avg_over_time(worldseed_jobs_awaiting_memory[5m]) > 0.5
        for: 10m
        annotations:
          summary: Jobs wait for memory most of the time. Raise --jobs-mb, or look for slow readers.

      - alert: WorldseedConnectionsRunOut
        expr: worldseed_connections / worldseed_connections_limit > 0.9
        for: 10m
        annotations:
          summary: Nine connections in ten are taken. Raise --max-connections.

      - alert: WorldseedStoreFails
        expr: worldseed_store_up == 0 or rate(worldseed_store_errors_total[5m]) > 0
        for: 10m
        annotations:
          summary: The second level of the cache keeps failing. Standard error has the cause.
