package cardgroup_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/meter"
	"simdesk/app/platform/volume"
)

const mb = volume.MB

var billing = meter.Billing{CycleStartDay: 1}

// story is a group of 1,000 cards that use 0.3 MB an hour each.
type story struct {
	cardgroup.Group
	now     time.Time
	plan    cardgroup.Plan
	members []cardgroup.Member
}

func newStory() *story {
	s := &story{now: time.Date(2026, time.March, 11, 0, 0, 0, 0, time.UTC), plan: cardgroup.PlanFor([]cardgroup.Sizes{{Cards: 1000, Groups: 1}}, 10, 50)}
	for id := range int64(1000) {
		s.members = append(s.members, cardgroup.Member{CardID: id, SeenAt: s.now.Add(-time.Hour), RecentPerHour: 3 * mb / 10, PeakPerHour: mb})
	}
	s.read(72_000 * mb)
	s.grow(time.Hour, 300)
	s.Advance(s.members)
	return s
}

func (s *story) read(bytes int64) {
	s.Observe(meter.Reading{Bytes: bytes, At: s.now}, billing, 1000, s.plan)
}

func (s *story) grow(span time.Duration, megabytes int64) {
	s.now = s.now.Add(span)
	s.read(s.UsedBytes + megabytes*mb)
}

// search reads waves until the search ends. One card, if it is in the group, shows a surplus.
func (s *story) search(culprit, surplusMB int64) (last cardgroup.Step, read []int64) {
	for last = s.Advance(s.members); len(last.Read) > 0; last = s.Advance(s.members) {
		for _, id := range last.Read {
			read = append(read, id)
			s.members[id].SeenAt = s.now
			if id == culprit {
				s.members[id].SurplusBytes = surplusMB * mb
			}
		}
	}
	return last, read
}

func TestAGroupAtItsCardsPaceIsNotSearched(t *testing.T) {
	s := newStory()
	for _, megabytes := range []int64{75, 110, 0, 0, 230, 60} {
		s.grow(15*time.Minute, megabytes)
		assert.Empty(t, s.Search, megabytes)
	}
}

func TestASearchReadsTheLikeliestFirstAndEndsOnceTheTotalIsExplained(t *testing.T) {
	s := newStory()
	s.members[777].PeakPerHour = 50 * mb
	s.members[0].Stopped = true
	s.grow(30*time.Minute, 150+225)
	require.Equal(t, cardgroup.Summing, s.Search)

	last, read := s.search(150, 225)
	assert.Equal(t, []int64{150}, last.Found)
	assert.Len(t, read, 200)
	assert.Equal(t, []int64{777, 1}, read[:2])
	assert.Empty(t, s.Search)
}

func TestAKnownFastCardExplainsTheTotalOnlyWhileItRuns(t *testing.T) {
	s := newStory()
	s.members[5].RecentPerHour = 450 * mb
	s.grow(30*time.Minute, 375)
	_, read := s.search(-1, 0)
	assert.Empty(t, read)

	s.members[5].Stopped = true // Another takes over, so that the total keeps its pace.
	s.grow(45*time.Minute, 562)
	require.Equal(t, cardgroup.Summing, s.Search)
	last, _ := s.search(9, 337)
	assert.Equal(t, []int64{9}, last.Found)
}

func TestARiseThatNoCardExplainsIsSearchedOnce(t *testing.T) {
	s := newStory()
	s.grow(30*time.Minute, 400)
	last, read := s.search(-1, 0)
	assert.Len(t, read, 1000)
	assert.InDelta(t, 212, volume.ToMB(last.UnexplainedBytes), 1)
	for range 24 {
		s.grow(30*time.Minute, 400)
		assert.Empty(t, s.Search)
	}
}

func TestABlankOrAResetIsNoRise(t *testing.T) {
	s := newStory()
	before := s.UsedBytes
	s.now = s.now.Add(15 * time.Minute)
	s.read(0)
	assert.Equal(t, before, s.UsedBytes)
	s.grow(15*time.Minute, 150)
	assert.Empty(t, s.Search)

	s.now = time.Date(2026, time.April, 1, 0, 20, 0, 0, time.UTC)
	s.read(20 * mb)
	assert.Equal(t, 20*mb, s.UsedBytes)
	assert.Equal(t, time.April, s.CycleStart.Month())
	assert.Empty(t, s.Search)
}

func TestSearchesArePlannedOnlyWhereTheyPay(t *testing.T) {
	const budget = 10 / 1.08
	for name, c := range map[string]struct {
		sizes   []cardgroup.Sizes
		largest int64
	}{
		"a million in groups of 1,000":  {[]cardgroup.Sizes{{Cards: 1000, Groups: 1000}}, 1000},
		"a million in groups of 10,000": {[]cardgroup.Sizes{{Cards: 10_000, Groups: 100}}, 0},
		"ten million":                   {[]cardgroup.Sizes{{Cards: 1000, Groups: 10_000}}, 0},
		"small ones beside a huge one":  {[]cardgroup.Sizes{{Cards: 9_000_000, Groups: 1}, {Cards: 500, Groups: 2000}}, 500},
	} {
		plan := cardgroup.PlanFor(c.sizes, budget, 50)
		assert.Equal(t, c.largest, plan.LargestSearched, name)
		assert.Less(t, plan.CallsPerSecond, budget/5, name)
	}

	s := newStory()
	s.plan = cardgroup.Plan{}
	s.grow(time.Hour, 100_000)
	assert.Empty(t, s.Search)
}

func TestOutlookAndAlerts(t *testing.T) {
	rules := alert.Rules{alert.GroupRunningOut: {Threshold: 7}}
	now := time.Date(2026, time.March, 11, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		allowanceMB int64
		level       cardgroup.Level
		daysLeft    int
		fires       alert.Kind
		ends        int
	}{
		"no allowance":          {0, cardgroup.Unknown, 0, "", 2},
		"outlasts the cycle":    {9600, cardgroup.Lasts, 0, "", 2},
		"runs out later":        {6000, cardgroup.RunsOut, 15, "", 2},
		"just past the notice":  {4320, cardgroup.RunsOut, 8, "", 1},
		"runs out in five days": {3600, cardgroup.RunsOut, 5, alert.GroupRunningOut, 1},
		"used up":               {2400, cardgroup.Exceeded, 0, alert.GroupExceeded, 1},
	} {
		g := cardgroup.Group{AllowanceBytes: c.allowanceMB * mb}
		g.Observe(meter.Reading{Bytes: 2400 * mb, At: now}, billing, 10, cardgroup.Plan{})
		g.Forecast(billing)
		assert.Equal(t, c.level, g.Level(), name)
		if c.daysLeft > 0 {
			assert.Equal(t, now.AddDate(0, 0, c.daysLeft), g.RunsOutAt, name)
		}
		fire, gone := g.Alerts(rules, billing)
		var fired alert.Kind
		for _, a := range fire {
			fired = a.Kind
		}
		assert.Equal(t, c.fires, fired, name)
		assert.Len(t, gone, c.ends, name)
	}
}
