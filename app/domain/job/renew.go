package job

// Renew tries the automatic renewals that are due, a batch at a time.
type Renew struct{}

// Kind implements jobqueue.Job.
func (Renew) Kind() string { return "renew" }

// Queue implements jobqueue.Job.
func (Renew) Queue() string { return DefaultQueue }
