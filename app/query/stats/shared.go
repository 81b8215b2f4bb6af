package stats

import (
	"context"
	"sync"
	"time"

	"simdesk/app/platform/store"
)

// sharedFor is how long, in real time, readers are given the same snapshot.
const sharedFor = 3 * time.Second

// Shared hands one snapshot to everybody who asks at about the same time, so
// that many open dashboards cost as much as one. Its zero value is ready for use.
type Shared struct {
	mu       sync.Mutex
	snapshot *Snapshot
	takenAt  time.Time
}

// Take returns a recent snapshot, which the caller must not change.
func (s *Shared) Take(ctx context.Context, db *store.DB) (*Snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.snapshot == nil || time.Since(s.takenAt) > sharedFor {
		snapshot, err := Take(ctx, db)
		if err != nil {
			return nil, err
		}
		s.snapshot = snapshot
		s.takenAt = time.Now()
	}
	return s.snapshot, nil
}
