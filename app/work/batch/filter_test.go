package batch_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/staff"
	"simdesk/app/query/find"
	"simdesk/app/work/batch"
)

func TestFilterIsCollectedWholeBeforeAnyCardIsTouched(t *testing.T) {
	w := newWorld(t)
	w.Exec("update accounts set paused = true")
	w.AddCards("mobile", 10_001)

	b := w.start(batch.Request{Action: batch.Tag, Params: batch.Params{Tag: "north"}, Filter: &find.CardFilter{Account: "mobile"}})
	assert.True(t, b.Collecting)
	assert.Zero(t, w.Number("select count(*) from tags"))

	b = w.settled(b)
	assert.True(t, b.Finished())
	assert.Equal(t, batch.Tally{Succeeded: 10_001}, b.Tally)
	assert.EqualValues(t, 10_001, w.Number("select count(*) from tags where tag = 'north'"))
}

func TestFilterTakesOnlyItsCards(t *testing.T) {
	w := newWorld(t)
	cards := w.AddCards("mobile", 3)
	for i := range fleet.MaxTags {
		w.run(batch.Request{Action: batch.Tag, Params: batch.Params{Tag: fmt.Sprint("t", i)}, ICCIDs: cards[:1]})
	}
	tagged := w.run(batch.Request{Action: batch.Tag, Params: batch.Params{Tag: "lost"}, ICCIDs: cards[:2]})
	assert.Equal(t, map[string]string{cards[0]: "error.tags_full"}, w.failures(tagged))

	retire := batch.Request{Action: batch.Retire, Params: batch.Params{Reason: "lost"}, Filter: &find.CardFilter{Tag: "lost", State: hold.Running}}
	assert.Equal(t, batch.Tally{Succeeded: 1}, w.run(retire).Tally)
	assert.Equal(t, hold.Retired, w.Card(cards[1]).State)
	assert.EqualValues(t, 2, w.Number("select count(*) from cards where state = 'running'"))

	nothing := w.start(retire)
	assert.True(t, nothing.Finished())
	assert.Zero(t, nothing.Total)

	retire.Filter = &find.CardFilter{Account: "nowhere"}
	_, err := w.try(retire)
	apptest.Refused(t, err, "error.account_unknown")
}

func TestPreviewTimesTheSlowestAccount(t *testing.T) {
	w := newWorld(t)
	slow := w.AddAccount("slow", "onelink", func(d *carrieraccount.Draft) { d.Name = "Slow" })
	cards := append(w.AddCards("slow", 9), w.AddCards("mobile", 20)...)
	w.Exec("update accounts set calls_per_second = 2, paused = true where id = ?", slow.ID)

	byFilter := poll(batch.CheckStatus)
	byFilter.Filter = new(find.CardFilter)
	for _, r := range []batch.Request{poll(batch.CheckStatus, cards...), byFilter} {
		p, err := w.Batches.Preview(w.Ctx, staff.Operator, r)
		require.NoError(t, err)
		assert.Equal(t, find.Count{N: 29}, p.Count)
		assert.Equal(t, 5*time.Second, p.Duration)
		assert.Equal(t, []string{"Slow"}, p.Paused)
	}

	p, err := w.Batches.Preview(w.Ctx, staff.Operator, order(cards[0], cards[0], "junk"))
	require.NoError(t, err)
	assert.Zero(t, p.Duration)
	assert.Equal(t, cards[:1], p.Repeats)
	assert.Len(t, p.Problems, 1)
	assert.Zero(t, w.Number("select count(*) from batches"))
}
