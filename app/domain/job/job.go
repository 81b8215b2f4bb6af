// Package job lists the kinds of background work. A job only says where to look: the tables say
// what is due, so a lost job loses nothing. Queued jobs survive an upgrade, so a kind, a queue
// and an argument keep their names.
package job

// The queues. Each has workers of its own, so that work which hangs or piles up delays no other queue's.
const (
	DefaultQueue  = "default"
	RolloverQueue = "rollover"
	CallsQueue    = "calls"
	BatchQueue    = "batches"
	ImportQueue   = "imports"
	NotifyQueue   = "notify"
)

// Rollover brings every holder that is due up to date, a batch at a time.
type Rollover struct{}

// Kind implements jobqueue.Job.
func (Rollover) Kind() string { return "rollover" }

// Queue implements jobqueue.Job.
func (Rollover) Queue() string { return RolloverQueue }

// SafetyPass carries on the pass that checks every holder.
type SafetyPass struct{}

// Kind implements jobqueue.Job.
func (SafetyPass) Kind() string { return "safety_pass" }

// Queue implements jobqueue.Job.
func (SafetyPass) Queue() string { return DefaultQueue }

// Calls makes the carrier calls that are due on one account, a batch at a time.
type Calls struct {
	AccountID int64 `json:"account_id"`
}

// Kind implements jobqueue.Job.
func (Calls) Kind() string { return "calls" }

// Queue implements jobqueue.Job.
func (Calls) Queue() string { return CallsQueue }

// Reschedule carries on the pass that brings standing checks into line with shortened intervals.
type Reschedule struct{}

// Kind implements jobqueue.Job.
func (Reschedule) Kind() string { return "reschedule" }

// Queue implements jobqueue.Job.
func (Reschedule) Queue() string { return DefaultQueue }

// Reread carries on the pass that has cards read again as a doubt begins or ends.
type Reread struct{}

// Kind implements jobqueue.Job.
func (Reread) Kind() string { return "reread" }

// Queue implements jobqueue.Job.
func (Reread) Queue() string { return DefaultQueue }

// Batch carries on one action on many cards.
type Batch struct {
	BatchID int64 `json:"batch_id"`
}

// Kind implements jobqueue.Job.
func (Batch) Kind() string { return "batch" }

// Queue implements jobqueue.Job.
func (Batch) Queue() string { return BatchQueue }

// Import writes the parts of confirmed imports, and removes imports and kept uploads that nobody came back to.
type Import struct{}

// Kind implements jobqueue.Job.
func (Import) Kind() string { return "import" }

// Queue implements jobqueue.Job.
func (Import) Queue() string { return ImportQueue }

// Notify sends what is due on one alert channel.
type Notify struct {
	ChannelID int64 `json:"channel_id"`
}

// Kind implements jobqueue.Job.
func (Notify) Kind() string { return "notify" }

// Queue implements jobqueue.Job.
func (Notify) Queue() string { return NotifyQueue }

// Report carries on the reports that are being counted or removed.
type Report struct{}

// Kind implements jobqueue.Job.
func (Report) Kind() string { return "report" }

// Queue implements jobqueue.Job.
func (Report) Queue() string { return DefaultQueue }

// CleanUp starts the nightly clean-up when it is due, and carries on the one under way.
type CleanUp struct{}

// Kind implements jobqueue.Job.
func (CleanUp) Kind() string { return "clean_up" }

// Queue implements jobqueue.Job.
func (CleanUp) Queue() string { return DefaultQueue }

// Verify starts the nightly verification when it is due, and carries on the one under way.
type Verify struct{}

// Kind implements jobqueue.Job.
func (Verify) Kind() string { return "verify" }

// Queue implements jobqueue.Job.
func (Verify) Queue() string { return DefaultQueue }

// Monitor runs the monitor once.
type Monitor struct{}

// Kind implements jobqueue.Job.
func (Monitor) Kind() string { return "monitor" }

// Queue implements jobqueue.Job.
func (Monitor) Queue() string { return DefaultQueue }
