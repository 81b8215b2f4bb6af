package job

// PoolQueue keeps a pool's stops and resumes from waiting for a month-end's hand-overs.
const PoolQueue = "pools"

// PoolMembers has the members of pools that have changed follow them, a batch at a time.
type PoolMembers struct{}

// Kind implements jobqueue.Job.
func (PoolMembers) Kind() string { return "pool_members" }

// Queue implements jobqueue.Job.
func (PoolMembers) Queue() string { return PoolQueue }
