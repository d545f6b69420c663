# Prometheus rules, for a scrape job named cue-ledger. docs/operations.md says what to do for each.
groups:
  - name: cue-ledger
    rules:
      - alert: CueLedgerDown
        expr: up{job="cue-ledger"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer."}

      - alert: CueLedgerNotReady
        expr: cue_ledger_ready == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot serve current figures; see /readyz."}

      - alert: CueLedgerProjectorHalted
        expr: max by (job, projector) (cue_ledger_projector_halted_position) > 0
        labels: {severity: critical}
        annotations:
          summary: 'Projector {{ $labels.projector }} cannot read event {{ $value | printf "%.0f" }}.'

      - alert: CueLedgerLagging
        expr: max by (job, projector) (cue_ledger_projector_lag_events) > 10000
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Projector {{ $labels.projector }} is far behind the log."}

      - alert: CueLedgerDrift
        expr: max by (job) (cue_ledger_last_rebuild_drift) > 0
        labels: {severity: warning}
        annotations: {summary: "The last rebuild found figures that differed from a replay."}

      - alert: CueLedgerRebuildFailing
        expr: max by (job) (cue_ledger_last_rebuild_failed) == 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The last rebuild failed."}

      - alert: CueLedgerRebuildStuck
        expr: time() - min by (job) (cue_ledger_unfinished_rebuild_timestamp_seconds) > 7200
        labels: {severity: warning}
        annotations: {summary: "A rebuild began over two hours ago, and has not ended."}

      # Eight days suits a weekly schedule.
      - alert: CueLedgerRebuildOverdue
        expr: time() - max by (job) (cue_ledger_last_rebuild_timestamp_seconds) > 8 * 86400
        labels: {severity: warning}
        annotations: {summary: "No rebuild has succeeded for eight days."}

      - alert: CueLedgerServerErrors
        expr: |
          sum by (job) (rate(
            cue_ledger_http_request_duration_seconds_count{status=~"5..", route!="/readyz"}[5m]
          )) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Requests have been failing for ten minutes."}
