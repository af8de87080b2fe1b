AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Dejabug, a triage bot for OpenShift bugs. Deploy it with `make deploy`; see docs/deploy-aws.md.

Parameters:
  AlarmEmail:
    Type: String
    Default: ""
    Description: Who is told of alarms. Leave it empty to subscribe to the topic yourself.
  LookConcurrency:
    Type: Number
    Default: 4
    MinValue: 2
    MaxValue: 1000
    Description: The most looks at once. This is what protects the tracker's rate limit.
  ScanConcurrency:
    Type: Number
    Default: 4
    MinValue: 2
    MaxValue: 1000
    Description: The most scans at once.
  PollMinutes:
    Type: Number
    Default: 5
    MinValue: 2
    Description: How often to ask the tracker what changed.
  SweepHours:
    Type: String
    Default: 3-5
    AllowedPattern: "[0-9]{1,2}(-[0-9]{1,2})?"
    Description: The hours, in UTC, in which to sweep. A run continues the night's sweep, or does nothing if that is finished.
  ScanRetentionDays:
    Type: Number
    Default: 365
    MinValue: 1
    Description: How long the result of a scan is kept.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 90, 180, 365]
    Description: How long logs are kept.

Conditions:
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    Layers: [!Ref Configuration]
    LoggingConfig: {LogGroup: !Ref Logs}
    Environment:
      Variables:
        DEJABUG_CONFIG: /opt/dejabug.yaml
        DEJABUG_SECRET: !Ref TrackerSecret
        DEJABUG_TABLE: !Ref Table
        DEJABUG_BUCKET: !Ref Bucket
        DEJABUG_LOOK_QUEUE: !Ref LookQueue
        DEJABUG_SCAN_QUEUE: !Ref ScanQueue
        DEJABUG_METRICS_NAMESPACE: !Sub Dejabug/${AWS::StackName}

Resources:
  # Functions. Each invocation gets one job, so that a job that kills its
  # function takes no other with it.

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings: {ThrottlingRateLimit: 200, ThrottlingBurstLimit: 1000}

  WebhookFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: .
      Role: !GetAtt WebhookRole.Arn
      MemorySize: 512
      Timeout: 15
      Environment:
        Variables:
          DEJABUG_SECRET: !Ref WebhookSecret
      Events:
        Webhook:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /webhook/{project}
            PayloadFormatVersion: "2.0"

  LookFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: .
      Role: !GetAtt LookRole.Arn
      MemorySize: 2048 # Holds an index of 300,000 similar bugs while it loads the next.
      Timeout: 180
      RecursiveLoop: Allow # Looks and scans queue each other, which Lambda would stop after 16 turns.
      Events:
        Jobs:
          Type: SQS
          Properties:
            Queue: !GetAtt LookQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref LookConcurrency}

  ScanFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: .
      Role: !GetAtt ScanRole.Arn
      MemorySize: 3008 # For the processor time that comes with it. New accounts allow no more.
      Timeout: 900
      EphemeralStorage: {Size: 10240} # A zip is read from disk, and a download may have 8 GiB.
      RecursiveLoop: Allow
      Events:
        Jobs:
          Type: SQS
          Properties:
            Queue: !GetAtt ScanQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref ScanConcurrency}

  SweepFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: .
      Role: !GetAtt SweepRole.Arn
      MemorySize: 512
      Timeout: 900
      Events:
        Nightly:
          Type: ScheduleV2
          Properties:
            OmitName: true # Or SAM gives the schedules of all stacks one name.
            ScheduleExpression: !Sub cron(0/20 ${SweepHours} * * ? *)

  PollFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      CodeUri: .
      Role: !GetAtt PollRole.Arn
      MemorySize: 2048 # Builds the index of similar bugs.
      Timeout: 900
      EventInvokeConfig: {MaximumRetryAttempts: 0} # The next poll is the retry.
      Events:
        Often:
          Type: ScheduleV2
          Properties:
            OmitName: true
            ScheduleExpression: !Sub rate(${PollMinutes} minutes)

  Configuration:
    Type: AWS::Serverless::LayerVersion
    Properties:
      LayerName: !Sub ${AWS::StackName}-configuration
      Description: dejabug.yaml and the files that it names.
      ContentUri: dist/configuration
      RetentionPolicy: Delete # SAM would keep every version, even after the stack has gone.

  # Queues. Lambda demands a visibility timeout no shorter than the function's
  # own; the functions shorten it for each job. They also set the pauses between
  # attempts, such that maxReceiveCount lasts more than a day.

  LookQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600
      VisibilityTimeout: 240
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt LookDeadLetters.Arn
        maxReceiveCount: 120

  LookDeadLetters:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  ScanQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600
      VisibilityTimeout: 960
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt ScanDeadLetters.Arn
        maxReceiveCount: 120

  ScanDeadLetters:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  # Data, which outlives the stack.

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, Prefix: scans/, ExpirationInDays: !Ref ScanRetentionDays}

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  # Two secrets, so that the one function that strangers can reach cannot read
  # the tracker's token. The stack creates them without a value.

  TrackerSecret:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Description: A JSON object of the tokens and keys that dejabug.yaml names.

  WebhookSecret:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Description: A JSON object of the webhook secrets that dejabug.yaml names.

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # Roles. Any story in internal/running/bot fails at a call that its function's
  # role lacks. `make test-aws` also fails if a role has more than is called.

  WebhookRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: webhook
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt Logs.Arn]
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: [!Ref WebhookSecret]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt LookQueue.Arn]

  LookRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: look
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt Logs.Arn]
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: [!Ref TrackerSecret]
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
                Resource: [!GetAtt LookQueue.Arn]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt LookQueue.Arn, !GetAtt ScanQueue.Arn]
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: [!GetAtt Table.Arn]
              - Effect: Allow
                Action: [s3:GetObject]
                Resource: [!Sub "${Bucket.Arn}/scans/*", !Sub "${Bucket.Arn}/index/*"]
              - Effect: Allow
                Action: [s3:PutObject]
                Resource: [!Sub "${Bucket.Arn}/scans/_notes/*"]
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn]

  ScanRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: scan
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt Logs.Arn]
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: [!Ref TrackerSecret]
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
                Resource: [!GetAtt ScanQueue.Arn]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt LookQueue.Arn, !GetAtt ScanQueue.Arn]
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem]
                Resource: [!GetAtt Table.Arn]
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject]
                Resource: [!Sub "${Bucket.Arn}/scans/*"]
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn]

  SweepRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: sweep
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt Logs.Arn]
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: [!Ref TrackerSecret]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt LookQueue.Arn]
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: [!GetAtt Table.Arn]
              - Effect: Allow
                Action: [s3:GetObject]
                Resource: [!Sub "${Bucket.Arn}/scans/*"]
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn]

  PollRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: poll
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt Logs.Arn]
              - Effect: Allow
                Action: [secretsmanager:GetSecretValue]
                Resource: [!Ref TrackerSecret]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt LookQueue.Arn]
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: [!GetAtt Table.Arn]
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject]
                Resource: [!Sub "${Bucket.Arn}/index/*"]
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn]

  # Alarms.

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  LookDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Looks failed for a day and were given up on. Mend the cause, then redrive them.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt LookDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ScanDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Scans failed for a day and were given up on. Mend the cause, then redrive them.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt ScanDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FailingJobs:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '"a job keeps failing"'
      MetricTransformations:
        - {MetricNamespace: !Sub "Dejabug/${AWS::StackName}", MetricName: FailingJobs, MetricValue: "1"}

  FailingJobsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A job has kept failing for about half an hour. Search the logs for "job failed".
      Namespace: !Sub Dejabug/${AWS::StackName}
      MetricName: FailingJobs
      Statistic: Sum
      Period: 1800 # Longer than the pause between two attempts.
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  LookAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A look has waited half an hour for its turn. Raise LookConcurrency.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt LookQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 1800
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ScanAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A scan has waited an hour for its turn. Raise ScanConcurrency.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt ScanQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 3600
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  PollAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Polls have failed for half an hour. The tracker is down, or its token has expired.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref PollFunction}]
      Statistic: Sum
      Period: 600
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  SweepAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Every sweep of the last day has failed.
      Metrics:
        - {Id: succeeded, Expression: runs - errors}
        - Id: runs
          ReturnData: false
          MetricStat:
            Stat: Sum
            Period: 86400
            Metric:
              Namespace: AWS/Lambda
              MetricName: Invocations
              Dimensions: [{Name: FunctionName, Value: !Ref SweepFunction}]
        - Id: errors
          ReturnData: false
          MetricStat:
            Stat: Sum
            Period: 86400
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref SweepFunction}]
      EvaluationPeriods: 1
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: notBreaching # A new stack has had no night yet.
      AlarmActions: [!Ref Alarms]

Outputs:
  WebhookUrl:
    Description: Give this to the tracker, followed by the project's name.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/webhook/
  TrackerSecret:
    Value: !Ref TrackerSecret
  WebhookSecret:
    Value: !Ref WebhookSecret
  PollFunction:
    Value: !Ref PollFunction
  Logs:
    Value: !Ref Logs
  Alarms:
    Value: !Ref Alarms
  LookDeadLetters:
    Value: !GetAtt LookDeadLetters.Arn
  ScanDeadLetters:
    Value: !GetAtt ScanDeadLetters.Arn
  Table:
    Value: !Ref Table
  Bucket:
    Value: !Ref Bucket
