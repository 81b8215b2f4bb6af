package importer_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/engine"
	"simdesk/app/work/importer"
)

func TestAMissingOpeningBalanceIsChargedOnceAndOnlyFromTheCardsThatCameWithIt(t *testing.T) {
	t.Parallel()
	for name, later := range map[string]func(world){
		"the card moves account": func(w world) { w.Do(cardA, engine.Move("other")) },
		"the SIM is replaced": func(w world) {
			swap := engine.Replacement{OldICCID: cardA, New: fleet.Draft{ICCID: cardB}, Reason: "broken"}
			require.NoError(w.T, w.Engine.Replace(w.Ctx, apptest.Staff, swap))
		},
		"a card joins its device": func(w world) {
			_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: cardB, Account: "mobile"})
			require.NoError(w.T, err)
			require.NoError(w.T, w.Engine.Join(w.Ctx, apptest.Staff, "G1", cardB))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.AddAccount("other", "onelink")
			w.Use(cardA, 600)
			w.Use(cardB, 600)
			w.Exec("update accounts set paused = true")
			w.load(importer.Cards, "iccid,device_no,carrier_account\n$A,G1,mobile\n")
			w.load(importer.Packages, "device_no,package_code,activated_at,used_mb\nG1,Y,2026-01-15,\n")
			w.Exec("update accounts set paused = false")
			w.Wait(time.Hour)
			require.Equal(t, []float64{600}, w.UsedMB(cardA))

			later(w)
			w.Wait(time.Hour)
			assert.EqualValues(t, 600<<20, w.Number("select sum(bytes) from usage_entries"))
			w.assertLedgerAddsUp()
		})
	}
}
