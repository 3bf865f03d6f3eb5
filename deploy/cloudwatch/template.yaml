AWSTemplateFormatVersion: "2010-09-09"
Description: A dashboard and alarms for the metrics that Handbell sends through the collector beside this.

Parameters:
  Email:
    Type: String
    Description: Who is told of an alarm. They must confirm the subscription.

Resources:
  Alarms:
    Type: AWS::SNS::Topic
    Properties:
      Subscription:
        - Protocol: email
          Endpoint: !Ref Email

  WorkerStopped:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No worker is running, so nobody is asked or reminded.
      Namespace: Handbell
      MetricName: handbell.worker.silence
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 120
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

  WorkIsLate:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Due work is over five minutes late.
      Namespace: Handbell
      MetricName: handbell.worker.lag
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  MessagesFailed:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Messages could not be sent. See Today.
      Namespace: Handbell
      MetricName: handbell.messages.failed
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  NoRecentBackup:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No copy has left the machine for two days. See Settings, under Backups.
      Namespace: Handbell
      MetricName: handbell.backup.age
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 12
      ComparisonOperator: GreaterThanThreshold
      Threshold: 172800
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Shifts today", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.shifts.held"],
              ["Handbell", "handbell.shifts.no_shows"],
              ["Handbell", "handbell.shifts.recovered"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Hours given today", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.shifts.hours"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Messages", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.messages.sent"],
              ["Handbell", "handbell.messages.received"],
              ["Handbell", "handbell.messages.waiting"],
              ["Handbell", "handbell.messages.failed"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Worker, in seconds", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.worker.lag"],
              ["Handbell", "handbell.worker.silence"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Model tokens today", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.model.tokens"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Model calls today", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.model.calls"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Open decisions", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.decisions.open"]]}},
          {"type": "metric", "width": 12, "height": 6, "properties": {
            "title": "Seconds since a copy left", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
              ["Handbell", "handbell.backup.age"]]}}
        ]}
