package engine_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/engine"
	"simdesk/app/platform/volume"
)

func doing(w *apptest.World, iccid string, action engine.Action) engine.Operation {
	return func(e *engine.Engine) error { return e.Do(w.Ctx, apptest.Staff, iccid, action) }
}

func ordering(w *apptest.World, holder, code string) engine.Operation {
	return func(e *engine.Engine) error {
		_, err := e.Order(w.Ctx, apptest.Staff, engine.OrderRequest{Target: apptest.Target(holder), PackageCode: code})
		return err
	}
}

// everyRow is a digest of every table, and of the numbers that orders are given.
func everyRow(t *testing.T, w *apptest.World) (digest string) {
	require.NoError(t, w.DB.NewRaw(`select md5(string_agg(query_to_xml(format('select t::text from %I t order by 1', tablename), true, false, '')::text, '' order by tablename))
		|| coalesce(pg_sequence_last_value(pg_get_serial_sequence('package_usages', 'id')), 0)
		from pg_tables where schemaname = 'public'`).Scan(w.Ctx, &digest))
	return digest
}

// summary leaves out the ids, since a preview's new SIM has not that of the real one.
func summary(o *engine.Outcome) (lines []string) {
	for _, p := range o.Packages {
		lines = append(lines, fmt.Sprintf("%s %s", p.Terms.Code, p.Effect))
	}
	for _, card := range o.Cards {
		line := string(card.Effect)
		for _, entry := range card.Entries {
			line += " " + string(entry.Type)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestEveryPreviewLeavesNothingBehindAndIsWhatThenHappens(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.AddAccount("other", "onelink")
	w.AddDevice("D1")
	member := w.AddCard()
	first := w.Order(card, "M1000")
	second := w.Order(card, "M1000")
	third := w.Order(card, "M1000")
	w.Read(card, 400)
	newSIM := w.NextICCID()
	const by = apptest.Staff

	for _, step := range []struct {
		operation engine.Operation
		want      []string
	}{
		{ordering(w, card, "M1000"), []string{"M1000 queued", "not_stopped"}},
		{func(e *engine.Engine) error { return e.Cancel(w.Ctx, by, third) }, []string{"M1000 dequeued", "not_stopped"}},
		{func(e *engine.Engine) error { return e.Correct(w.Ctx, by, first, 1000, "found") }, []string{"M1000 corrected", "stops"}},
		{doing(w, card, engine.Exempt("goodwill", apptest.Time("2026-03-12"))), []string{"stop_called_off exempted"}},
		{doing(w, card, engine.EndExemption), []string{"stops exemption_ended"}},
		{func(e *engine.Engine) error { return e.StartNext(w.Ctx, by, first, "asked") }, []string{"M1000 ends", "M1000 starts", "stop_called_off"}},
		{func(e *engine.Engine) error { return e.Void(w.Ctx, by, second, "mistake") }, []string{"M1000 ends", "M1000 starts", "not_stopped"}},
		{doing(w, card, engine.Stop("stolen")), []string{"stops hold_set"}},
		{doing(w, card, engine.Resume("found", time.Time{})), []string{"stop_called_off hold_lifted"}},
		{doing(w, card, engine.Move("other")), []string{"not_stopped moved"}},
		{doing(w, card, engine.EditCard(fleet.Details{MSISDN: w.Card(card).MSISDN, Customer: "Acme"})), []string{"not_stopped edited"}},
		{func(e *engine.Engine) error {
			return e.Replace(w.Ctx, by, engine.Replacement{OldICCID: card, New: fleet.Draft{ICCID: newSIM}, Reason: "broken"})
		}, []string{"stops replaced_by hold_set retired", "not_stopped edited"}},
		{doing(w, newSIM, engine.Retire("lost")), []string{"M1000 stranded", "stops hold_set retired"}},
		{func(e *engine.Engine) error { return e.Join(w.Ctx, by, "D1", member) }, []string{"not_stopped joined_device"}},
		{ordering(w, "D1", "M1000"), []string{"M1000 starts", "not_stopped"}},
		{func(e *engine.Engine) error { return e.Leave(w.Ctx, by, member) }, []string{"M1000 stranded", "stops left_device"}},
		{func(e *engine.Engine) error { return e.EditDevice(w.Ctx, by, "D1", "Acme") }, nil},
	} {
		rows, logged := everyRow(t, w), w.Logged()
		previewed, err := w.Engine.Preview(step.operation)
		require.NoError(t, err)
		require.Equal(t, rows, everyRow(t, w), step.want)
		require.Equal(t, logged, w.Logged(), step.want)

		done, err := w.Engine.Perform(step.operation, nil)
		require.NoError(t, err)
		assert.Subset(t, summary(done), step.want)
		assert.Equal(t, summary(previewed), summary(done))
		assert.Equal(t, previewed.Shown(), done.Shown(), step.want)
		assert.True(t, done.Changed(), step.want)
		assert.NotEqual(t, rows, everyRow(t, w), step.want)
	}
}

func TestPreviewWaitsForNoLockAndLeavesOutWhatTheClockDoes(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	w.Order(card, "M1000")
	second := w.Order(card, "M1000")
	w.Clock.Set(apptest.Time("2026-04-01 00:00:01"))
	lockHolders(t, w, card)

	o, err := w.Engine.Preview(func(e *engine.Engine) error { return e.Void(w.Ctx, apptest.Staff, second, "") })
	require.NoError(t, err)
	assert.Equal(t, []string{"M1000 ends", "stops"}, summary(o))
	assert.Equal(t, 1000*volume.MB, o.Packages[0].LostBytes)
	assert.Equal(t, hold.NoPackage, o.Cards[0].Cause)
}

func TestOutcomeThatIsNotAcceptedIsNotWritten(t *testing.T) {
	w, card := start(t, "2026-03-10 10:00")
	unwanted := errors.New("not that")
	_, err := w.Engine.Perform(ordering(w, card, "M1000"), func(*engine.Outcome) error { return unwanted })
	require.ErrorIs(t, err, unwanted)
	assert.Empty(t, w.Packages(card))
}

func TestStopThatCannotGoOutNamesItsObstacle(t *testing.T) {
	w, _ := start(t, "2026-03-10 10:00")
	w.AddAccount("new", "onelink")
	card := w.AddCards("new", 1)[0]
	usage := w.Order(card, "M1000")

	voided, err := w.Engine.Perform(func(e *engine.Engine) error { return e.Void(w.Ctx, apptest.Staff, usage, "mistake") }, nil)
	require.NoError(t, err)
	assert.Equal(t, engine.Observing, voided.Cards[0].Obstacle)
	byHand, err := w.Engine.Preview(doing(w, card, engine.Stop("")))
	require.NoError(t, err)
	assert.Equal(t, engine.Stops, byHand.Cards[0].Effect)
	assert.Empty(t, byHand.Cards[0].Obstacle, "a person's stop goes out on an observing account")
}

func TestBusyHolderIsSaidToBeActivatingOnlyWhenAHandOverIsDue(t *testing.T) {
	w, card := start(t, "2026-03-10")
	w.Order(card, "M1000", "M1000")
	w.Clock.Set(apptest.Time("2026-04-01"))
	lockHolders(t, w, card)

	_, err := order(w, card, "M1000", "")
	apptest.Refused(t, err, "error.holder_activating")
}
