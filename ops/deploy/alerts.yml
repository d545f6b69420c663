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
        annotations: {summary: "{{ $labels.instance }} is not ready; /readyz says why."}

      - alert: CueLedgerJobFailing
        expr: cue_ledger_job_up == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.job_name }} job of {{ $labels.instance }} is failing or stalled."

      - alert: CueLedgerDriftAlarm
        expr: max by (job, composer) (cue_ledger_drift_alarm) == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.composer }} is wrong more often than the risk that it is held to."

      # With no fresh labels, the alarm above cannot go off.
      - alert: CueLedgerLabelsOverdue
        expr: |
          max by (job, composer) (delta(cue_ledger_answers_pending[1d])) > 100
          and max by (job, composer) (changes(cue_ledger_answers_labelled[1d])) == 0
          and max by (job, composer) (cue_ledger_watched_risk)
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Answers of {{ $labels.composer }} pile up, and none was labelled for a day."

      - alert: CueLedgerNoCertificate
        expr: min by (job, composer) (cue_ledger_certificate_coverage) == 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The last renewal gave {{ $labels.composer }} no certificate."}

      - alert: CueLedgerMetricsIncomplete
        expr: cue_ledger_metrics_complete == 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot report drift and outcomes."}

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

      # This is about stored figures. CueLedgerDriftAlarm is about a composer.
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
