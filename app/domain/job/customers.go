package job

// Merge moves the cards and history of merged customers, a batch at a time.
type Merge struct{}

// Kind implements jobqueue.Job.
func (Merge) Kind() string { return "merge" }

// Queue implements jobqueue.Job.
func (Merge) Queue() string { return DefaultQueue }
