package poll

import "sync"

// turnstile lets a process make one claim at a time. Claims take turns in the
// database too, but waiting there would hold the connections that pages need.
type turnstile struct {
	turn sync.Mutex

	mu      sync.Mutex
	waiting map[int64]int
}

// enter waits for the turn, unless enough others are already waiting to claim for the account.
func (t *turnstile) enter(accountID int64) bool {
	if t.count(accountID, 1) > Overlap {
		t.count(accountID, -1)
		return false
	}
	t.turn.Lock()
	return true
}

func (t *turnstile) leave(accountID int64) {
	t.turn.Unlock()
	t.count(accountID, -1)
}

func (t *turnstile) count(accountID int64, change int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waiting == nil {
		t.waiting = make(map[int64]int)
	}
	t.waiting[accountID] += change
	return t.waiting[accountID]
}
