package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/volume"
)

func editMobile(w *apptest.World, edit func(*carrieraccount.Draft)) error {
	on, err := carrieraccount.Find(w.Ctx, w.DB, "mobile")
	require.NoError(w.T, err)
	draft := on.Draft()
	edit(&draft)
	return w.Accounts.Edit(w.Ctx, apptest.Staff, draft)
}

// zoneAhead is three hours ahead of the business zone, so its month ends at 21:00.
const zoneAhead = "Pacific/Noumea"

// at900InMarch has a card on a 90-day package read at 900 MB an hour before that.
func at900InMarch(t *testing.T) (*apptest.World, string) {
	t.Helper()
	w, card := start(t, "2026-03-10")
	w.Sell(apptest.Days("D90", 90, 5000))
	w.Order(card, "D90")
	w.GoTo("2026-03-31 20:00")
	w.Read(card, 900)
	return w, card
}

func TestACounterResetsAtMidnightInItsAccountsZone(t *testing.T) {
	for _, zoneSetAfter := range []float64{0, 1, 2} {
		t.Run(fmt.Sprintf("set after %v readings", zoneSetAfter), func(t *testing.T) {
			w, card := at900InMarch(t)
			w.Clock.Set(apptest.Time("2026-03-31 21:00"))
			for _, mb := range []float64{1, 2, 3, 4} {
				if mb == zoneSetAfter+1 {
					require.NoError(t, editMobile(w, func(d *carrieraccount.Draft) { d.CycleZone = zoneAhead }))
				}
				w.Clock.Set(w.Clock.Now().Add(20 * time.Minute))
				w.Read(card, mb)
			}
			w.Use(card, 50)
			w.GoTo("2026-04-05 12:00")

			assert.Equal(t, []float64{950}, w.UsedMB(card))
			assert.Equal(t, 900*volume.MB, w.Number("select counter_bytes from cycle_totals where cycle_start = ?", apptest.Time("2026-03-01")))
		})
	}
}

func TestChangingAnAccountsCalendarIsNoReset(t *testing.T) {
	for name, edit := range map[string]func(*carrieraccount.Draft){
		"a zone ahead":   func(d *carrieraccount.Draft) { d.CycleZone = zoneAhead },
		"a zone behind":  func(d *carrieraccount.Draft) { d.CycleZone = "America/Los_Angeles" },
		"a later day":    func(d *carrieraccount.Draft) { d.CycleStartDay = 15 },
		"a day just now": func(d *carrieraccount.Draft) { d.CycleStartDay = 20 },
		"a day to come":  func(d *carrieraccount.Draft) { d.CycleStartDay = 27 },
	} {
		t.Run(name, func(t *testing.T) {
			w, card := start(t, "2026-03-20 12:00")
			w.Order(card, "M1000")
			w.Read(card, 600)
			require.NoError(t, editMobile(w, edit))
			w.Use(card, 610)
			w.Wait(time.Hour)

			assert.Equal(t, []float64{610}, w.UsedMB(card))
			assert.Empty(t, w.Entries(oplog.Credited))
		})
	}
}

func TestACreditReachesChargesFromTheEveningOnWhichTheCycleBegan(t *testing.T) {
	w, card := at900InMarch(t)
	require.NoError(t, editMobile(w, func(d *carrieraccount.Draft) { d.CycleZone = zoneAhead }))
	w.Use(card, 300)
	w.GoTo("2026-03-31 22:00")
	require.Equal(t, []float64{1200}, w.UsedMB(card))
	w.Read(card, 10, 11, 12)

	assert.Equal(t, []float64{912}, w.UsedMB(card))
}

func TestAnAccountsZoneIsItsCarriersOrElseOursAndMustExist(t *testing.T) {
	w, _ := start(t, "2026-03-10")
	blank := func(d *carrieraccount.Draft) { d.CycleZone = "" }
	assert.Equal(t, "Asia/Shanghai", w.AddAccount("unicom", "unicom", blank).CycleZone)
	assert.Equal(t, apptest.Zone.String(), w.AddAccount("cisco", "cisco", blank).CycleZone)
	for _, name := range []string{"Local", "Beijing", "../etc/passwd"} {
		apptest.Refused(t, editMobile(w, func(d *carrieraccount.Draft) { d.CycleZone = name }), "error.bad_zone")
	}
}
