package poll

import "sync"

// claimLock lets a process make one claim at a time. Claims take turns in the
// database too, but waiting there would hold the connections that pages need.
type claimLock struct {
	turn sync.Mutex

	mu      sync.Mutex
	waiting map[int64]int
}

// tryLock waits for the lock, unless enough others are already waiting to claim for the account.
func (l *claimLock) tryLock(accountID int64) bool {
	if l.addWaiting(accountID, 1) > Overlap {
		l.addWaiting(accountID, -1)
		return false
	}
	l.turn.Lock()
	return true
}

func (l *claimLock) unlock(accountID int64) {
	l.turn.Unlock()
	l.addWaiting(accountID, -1)
}

func (l *claimLock) addWaiting(accountID int64, change int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting == nil {
		l.waiting = make(map[int64]int)
	}
	l.waiting[accountID] += change
	return l.waiting[accountID]
}
