package job

// WebhookQueue is the subscriptions' own, so that neither a backlog of events nor a slow shop delays an alert.
const WebhookQueue = "webhooks"

// Webhooks sends events to the subscriptions that have any, a round at a time.
type Webhooks struct{}

// Kind implements jobqueue.Job.
func (Webhooks) Kind() string { return "webhooks" }

// Queue implements jobqueue.Job.
func (Webhooks) Queue() string { return WebhookQueue }

// EndingPass carries on the daily pass that logs the packages which end soon.
type EndingPass struct{}

// Kind implements jobqueue.Job.
func (EndingPass) Kind() string { return "ending_pass" }

// Queue implements jobqueue.Job.
func (EndingPass) Queue() string { return DefaultQueue }
