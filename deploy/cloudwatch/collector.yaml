# For the AWS Distro for OpenTelemetry Collector, on the same machine as Handbell.
receivers:
  otlp:
    protocols:
      http:
        endpoint: 127.0.0.1:4318

exporters:
  awsemf:
    namespace: Handbell
    log_group_name: /handbell/metrics
    dimension_rollup_option: NoDimensionRollup
    # Every process reports the same values, so they need no dimensions.
    metric_declarations:
      - dimensions: [[]]
        metric_name_selectors: ['^handbell\.']
  awsxray:

service:
  pipelines:
    metrics:
      receivers: [otlp]
      exporters: [awsemf]
    traces:
      receivers: [otlp]
      exporters: [awsxray]
