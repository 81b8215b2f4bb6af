package importer_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
	"simdesk/app/work/importer"
	"simdesk/app/work/verify"
)

const (
	march = "$A,M,2026-03-01,2026-03-01,2026-03-31,300\n"
	may   = "$A,M,2026-03-01,2026-05-01,2026-05-31,\n"
)

func (w world) unsound() (findings []verify.Finding) {
	_, err := verify.Fleet(w.Ctx, w.DB, func(f verify.Finding) { findings = append(findings, f) })
	require.NoError(w.T, err)
	return findings
}

// estimates are the first and last days of a card's pending packages, by priority.
func (w world) estimates(iccid string) (days []string) {
	h := w.Card(iccid).Holder
	for _, u := range h.Packages {
		if slot, pending := h.Slots[u.ID]; pending {
			days = append(days, slot.Start.Format("01-02")+" to "+slot.End.Add(-time.Second).Format("01-02"))
		}
	}
	return days
}

func TestDatesOutrankTheOrderOfRows(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	done := w.load(importer.Packages, saleHeader+may+"$A,M,2026-03-01,2026-04-01 09:00,2026-04-30,\n"+march+`
$B,M,2026-03-01,,2026-05-31,
$B,M,2026-03-01,,2026-04-30,
$B,M,2026-03-01,,2026-03-31,300
$C,M,2026-02-01,,,
$C,M,2026-02-15,2026-05-01,,
$C,M,2026-03-01,2026-03-01,,300
`)
	assert.EqualValues(t, 3, done.Summary.Waiting)
	for _, card := range []string{cardA, cardB, cardC} {
		assert.Equal(t, []float64{300, 0, 0}, w.UsedMB(card), card)
		assert.Equal(t, []string{"04-01 to 04-30", "05-01 to 05-31"}, w.estimates(card), card)
	}
	for _, midnight := range []string{"2026-04-01", "2026-05-01"} {
		w.GoTo(midnight)
		assert.WithinDuration(t, apptest.Time(midnight), w.Packages(cardA).Main().StartsAt, 0)
	}
	assert.Zero(t, w.Number("select count(*) from operations where type = 'hold_set'"))
	assert.Empty(t, w.unsound())
}

func TestAGapBeforeADatedPackageIsALapse(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	w.load(importer.Packages, saleHeader+may+march)
	assert.False(t, w.Card(cardA).Holder.Queued, "it is listed among the cards that are running out")

	w.GoTo("2026-04-30 23:59")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Pending}, w.Statuses(cardA))
	assert.Equal(t, []hold.Hold{hold.NoPackage}, w.Card(cardA).Holds.List())
	assert.WithinDuration(t, apptest.Time("2026-05-01"), w.Card(cardA).Holder.DueAt, 0)
	assert.Empty(t, w.unsound())

	w.Clock.Set(apptest.Time("2026-05-01 03:00"))
	assert.NotEmpty(t, w.unsound(), "no worker has started it")
	w.Settle()
	assert.WithinDuration(t, apptest.Time("2026-05-01"), w.Packages(cardA).Main().StartsAt, 0)
	assert.Empty(t, w.Card(cardA).Holds.List())
	assert.Empty(t, w.unsound())
}

func TestAHolderWithOnlyALaterPackageKeepsRunningUnpackaged(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	done := w.load(importer.Packages, saleHeader+"$A,M,,2026-04-15,2026-05-14,\n")
	assert.Equal(t, importer.Summary{New: 1, Waiting: 1}, done.Summary)
	w.Read(cardA, 40)
	assert.Empty(t, w.Card(cardA).Holds.List())
	assert.Equal(t, []float64{0}, w.UsedMB(cardA))
	assert.EqualValues(t, 40, w.Number("select sum(bytes)::bigint >> 20 from usage_entries where usage_id = 0"))
	assert.Empty(t, w.unsound())

	w.Exec("update holders set due_at = null")
	assert.Len(t, w.unsound(), 1, "nothing would start it")
	w.GoTo("2026-04-15")
	assert.WithinDuration(t, apptest.Time("2026-05-14 23:59:59"), w.Packages(cardA).Main().ExpiresAt(), 0, "the file's end outranks the catalogue's")
}

func TestADatedPackageHoldsUpNoOrder(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	w.load(importer.Packages, saleHeader+may)
	w.Order(cardA, "M", "D")
	assert.Equal(t, []subscription.Status{subscription.Pending, subscription.Active, subscription.Pending}, w.Statuses(cardA))
	assert.Equal(t, []string{"05-01 to 05-31", "04-01 to 04-30"}, w.estimates(cardA))
	w.GoTo("2026-04-01")
	assert.Empty(t, w.unsound())
	w.GoTo("2026-05-01")
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Expired, subscription.Expired}, w.Statuses(cardA))
	assert.Zero(t, w.Number("select count(*) from operations where type = 'hold_set'"))
}

func TestStaffMayStartADatedPackageEarly(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	w.load(importer.Packages, saleHeader+march+may)
	require.NoError(t, w.Engine.StartNext(w.Ctx, apptest.Staff, w.Packages(cardA).Main().ID, "asked"))
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active}, w.Statuses(cardA))
	assert.WithinDuration(t, apptest.Time("2026-03-31 23:59:59"), w.Packages(cardA).Main().ExpiresAt(), 0)
	assert.Empty(t, w.unsound())
}

func TestAnAddOnEndsWithThePackageThatItWasBoughtFor(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	done := w.load(importer.Packages, saleHeader+"$A,X,2026-02-10,,,20\n$A,M,2026-02-01,2026-02-01,,900\n"+march+`$A,X,2026-03-02,,,5
$B,M,,2026-02-01,,
$B,X,,2026-02-10,,
$C,M,,2026-03-01,,
$C,X,,2026-04-10,,
`)
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Expired, subscription.Active, subscription.Active}, w.Statuses(cardA))
	assert.Equal(t, []float64{900, 20, 300, 5}, w.UsedMB(cardA))
	assert.Equal(t, w.Packages(cardA)[0].ID, w.Packages(cardA)[1].MasterID)
	assert.Equal(t, "2 [{status  3} {expires_at  2026-02-28 23:59:59}]", w.listed(done, importer.Changes)[0])
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Expired}, w.Statuses(cardB))
	assert.Equal(t, []string{"8  holder_has_bad_row", "9 package_code addon_dated_ahead"}, w.listed(done, importer.BadRows))
	assert.Empty(t, w.unsound())
}
