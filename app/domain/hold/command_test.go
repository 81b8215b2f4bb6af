package hold_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/oplog"
)

// story follows one card through events that the simulator does not produce:
// a carrier that acts late, or never.
type story struct {
	*testing.T
	hold.Service
	now time.Time
}

var (
	running = carrier.Status{State: carrier.Running}
	stopped = carrier.Status{State: carrier.Stopped}
)

func overQuota(t *testing.T) *story {
	s := &story{T: t, now: time.Date(2026, time.March, 10, 10, 0, 0, 0, time.UTC)}
	s.Observe(running, s.now)
	s.supply(hold.Spent)
	return s
}

func (s *story) supply(supply hold.Supply) { s.Settle(supply, 0, s.now) }

// send waits for the next command, checks that it is the one wanted, and begins it.
func (s *story) send(want hold.Command) hold.Attempt {
	s.Helper()
	command, at := s.Next(0)
	require.Equal(s, want, command)
	if at.After(s.now) {
		s.now = at
	}
	return s.Begin(command, s.now)
}

func (s *story) answer(attempt hold.Attempt, change carrier.Change) hold.Event {
	defer s.supply(s.Supply)
	return s.Succeed(attempt, change, s.now)
}

func (s *story) read(status carrier.Status) hold.Event {
	defer s.supply(s.Supply)
	return s.Observe(status, s.now)
}

func TestStopThatLandsLateIsStillOursAndIsUndone(t *testing.T) {
	s := overQuota(t)
	s.answer(s.send(hold.Stop), carrier.Change{Status: stopped})
	s.read(running)
	s.supply(hold.Ample)

	sent := s.SentAt
	verify := s.send(hold.Verify)
	assert.Equal(t, sent.Add(30*time.Minute), s.now)
	assert.Equal(t, oplog.Stopped, s.answer(verify, carrier.Change{Status: stopped}))
	s.send(hold.Resume)
}

func TestStopThatNeverLandsIsDisownedInTheEnd(t *testing.T) {
	s := overQuota(t)
	s.Fail(s.send(hold.Stop), &carrier.Error{Message: "timed out"}, s.now)
	s.supply(hold.Ample)
	s.answer(s.send(hold.Verify), carrier.Change{Status: running})
	s.answer(s.send(hold.Verify), carrier.Change{Status: running})

	assert.Equal(t, oplog.FoundStopped, s.read(stopped))
	assert.Equal(t, hold.FoundStopped, s.State)
}

func TestRetryThatFindsAnUnansweredStopDoneOwnsIt(t *testing.T) {
	s := overQuota(t)
	s.Fail(s.send(hold.Stop), &carrier.Error{Message: "timed out"}, s.now)

	assert.Equal(t, oplog.Stopped, s.answer(s.send(hold.Stop), carrier.Change{Status: stopped, Already: true}))
	s.supply(hold.Ample)
	s.send(hold.Resume)
}

func TestCommandThatIsAcceptedButNeverDoneBacksOffAndAlerts(t *testing.T) {
	s := overQuota(t)
	began := s.now
	for range 3 {
		require.False(t, s.Alarming())
		s.answer(s.send(hold.Stop), carrier.Change{Status: stopped})
		s.read(running)
	}

	assert.True(t, s.Alarming())
	assert.Equal(t, 90*time.Second, s.now.Sub(began))
}

func TestUnansweredResumeIsVerifiedWhenTheHoldReturns(t *testing.T) {
	s := overQuota(t)
	s.answer(s.send(hold.Stop), carrier.Change{Status: stopped})
	s.supply(hold.Ample)
	s.Fail(s.send(hold.Resume), &carrier.Error{Message: "timed out"}, s.now)
	s.supply(hold.Spent)

	assert.Equal(t, oplog.Resumed, s.answer(s.send(hold.Verify), carrier.Change{Status: running}))
	s.send(hold.Stop)
}

func TestBackoffDoublesUpToAnHour(t *testing.T) {
	assert.Equal(t, []time.Duration{30 * time.Second, time.Minute, 32 * time.Minute, time.Hour, time.Hour},
		[]time.Duration{hold.Backoff(1), hold.Backoff(2), hold.Backoff(7), hold.Backoff(8), hold.Backoff(1000)})
}

func TestCoolDownCountsFromTheCarriersAnswer(t *testing.T) {
	s := overQuota(t)
	stop := s.send(hold.Stop)
	s.now = s.now.Add(4 * time.Second)
	s.answer(stop, carrier.Change{Status: stopped})
	s.supply(hold.Ample)

	_, at := s.Next(3 * time.Minute)
	assert.Equal(t, s.now.Add(3*time.Minute), at)
}

func TestOnlyAChangeStartsTheCoolDown(t *testing.T) {
	const coolDown = 30 * time.Minute
	for name, failure := range map[string]*carrier.Error{
		"never reached": {Remedy: carrier.Wait, NoEffect: true},
		"refused":       {NoEffect: true},
		"unanswered":    {},
	} {
		s := overQuota(t)
		s.answer(s.send(hold.Stop), carrier.Change{Status: stopped})
		s.now = s.now.Add(time.Hour)
		s.supply(hold.Ample)
		s.Fail(s.send(hold.Resume), failure, s.now)
		s.read(stopped)

		command, at := s.Next(coolDown)
		assert.Equal(t, hold.Resume, command, name)
		assert.Equal(t, 30*time.Second, at.Sub(s.now), name)
	}
}

func TestRefusedCommandLeavesTheEarlierCoolDownRunning(t *testing.T) {
	s := overQuota(t)
	stoppedAt := s.now
	s.answer(s.send(hold.Stop), carrier.Change{Status: stopped})
	s.now = s.now.Add(time.Minute)
	s.supply(hold.Ample)
	s.Fail(s.send(hold.Resume), &carrier.Error{NoEffect: true}, s.now)

	_, at := s.Next(3 * time.Minute)
	assert.Equal(t, stoppedAt.Add(3*time.Minute), at)
}

func TestUnansweredStopThatLandedStartsTheCoolDown(t *testing.T) {
	s := overQuota(t)
	s.Fail(s.send(hold.Stop), &carrier.Error{Message: "timed out"}, s.now)
	s.read(stopped)
	s.supply(hold.Ample)

	command, at := s.Next(3 * time.Minute)
	assert.Equal(t, hold.Resume, command)
	assert.Equal(t, s.now.Add(3*time.Minute), at)
}
