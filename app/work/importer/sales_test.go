package importer_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/subscription"
	"simdesk/app/work/importer"
)

const saleHeader = "iccid,package_code,created_at,activated_at,expires_at,used_mb\n"

func withCards(t *testing.T) world {
	w := newWorld(t)
	w.load(importer.Cards, "iccid\n$A\n$B\n$C\n")
	return w
}

func (w world) assertLedgerAddsUp() {
	assert.Zero(w.T, w.Number(`select count(*) from package_usages u
		where used_bytes + coalesce((select sum(used_bytes) from past_periods where usage_id = u.id), 0)
			<> coalesce((select sum(bytes) from usage_entries where usage_id = u.id), 0)`))
}

func TestOverlappingPackagesBecomeAQueue(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	done := w.load(importer.Packages, saleHeader+`$A,M,2026-03-05,2026-03-05,2026-03-31,7
$B,D,2026-03-08,,,
$A,M,2026-03-02 09:00,2026-03-02 09:00,2026-03-31 23:59:59,412.5
$A,X,2026-03-01,,,20
$A,M,2026-02-01,2026-02-01,2026-02-28,900
`)
	assert.Equal(t, importer.Summary{New: 5, Adjusted: 3}, done.Summary)
	assert.Equal(t, "2 [{status  0} {activated_at 2026-03-05 00:00:00 } {expires_at 2026-03-31 23:59:59 } {used_mb 7 }]", w.listed(done, importer.Changes)[0])
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Active, subscription.Active, subscription.Pending}, w.Statuses(cardA))
	assert.Equal(t, []float64{900, 20, 412.5, 0}, w.UsedMB(cardA))
	q := w.Packages(cardA)
	assert.Equal(t, []int{1, 0, 2, 3}, []int{q[0].Priority, q[1].Priority, q[2].Priority, q[3].Priority})
	assert.Equal(t, q[2].ID, q[1].MasterID)
	assert.WithinDuration(t, apptest.Time("2026-03-02 09:00"), q[2].ActivatedAt, 0)
	assert.WithinDuration(t, w.Clock.Now(), w.Packages(cardB)[0].ActivatedAt, 0)
	assert.WithinDuration(t, apptest.Time("2026-04-08 23:59:59"), w.Packages(cardB)[0].ExpiresAt(), 0)
	w.assertLedgerAddsUp()

	w.Order(cardA, "D")
	assert.Equal(t, 4, w.Packages(cardA)[4].Priority)
	w.GoTo("2026-04-01 00:00:10")
	assert.Equal(t, []subscription.Status{subscription.Expired, subscription.Expired, subscription.Expired, subscription.Active, subscription.Pending}, w.Statuses(cardA))
}

func TestTheSameFileAgainAddsNothing(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	const twin = "$A,M,2026-03-02 09:00:45,,2026-03-31 23:59:59,412.50\n"
	assert.EqualValues(t, 2, w.load(importer.Packages, saleHeader+twin+twin).Summary.New, "identical rows are separate purchases")
	w.Order(cardA, "X")
	w.Wait(time.Hour)

	const resaved = "412,5;2026/3/31;2026/3/2 9:00;M;'$A\n"
	const header = "已用流量（MB）;到期时间;订购时间;套餐编码;ICCID\n"
	assert.Equal(t, importer.Summary{Unchanged: 2}, w.load(importer.Packages, header+resaved+resaved).Summary)
	done := w.load(importer.Packages, header+resaved+resaved+resaved)
	assert.Equal(t, []string{"4 iccid holder_has_packages"}, w.listed(done, importer.BadRows))
	assert.Len(t, w.Packages(cardA), 3)
}

func TestAHoldersRowsStandOrFallTogether(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	inDevice, ordered := w.AddCard(), w.AddCard()
	w.AddDevice("G1", inDevice)
	w.Order(ordered, "M")
	done := w.load(importer.Packages, "iccid,device_no,package_code,created_at\n$A,,M,\n$B,,X,\n$A,,M,01/02/2026\n$C,,gone,\n"+
		inDevice+",,M,\n"+ordered+",,M,\n,G1,M,\n,G2,M,\n")
	assert.Equal(t, []string{
		"2  holder_has_bad_row", "3 package_code addon_needs_main", "4 created_at date_ambiguous", "5 package_code package_unknown",
		"6 iccid order_for_device", "7 iccid holder_has_packages", "9 device_no device_unknown",
	}, w.listed(done, importer.BadRows))
	assert.Empty(t, w.Packages(cardA))
	assert.Equal(t, []subscription.Status{subscription.Active}, w.Statuses(inDevice))
}

func TestOnlyAPackageOverItsLimitStopsACard(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	made := w.preview(importer.Packages, text(saleHeader+"$A,M,,2026-02-01,,5000\n$B,M,,2026-03-01,,1000\n$C,M,,2026-03-01,,1000\n$C,X,,,,\n"))
	assert.Equal(t, []int64{1, 1, 1}, []int64{made.Summary.Quota, made.Summary.QuotaCards, made.Summary.Ended})
	assert.Equal(t, []string{"3 [{used_mb  1000}]"}, w.listed(made, importer.OverLimit))
	w.confirm(made)
	w.Wait(2 * time.Hour)
	assert.Empty(t, w.Card(cardA).Holds.List(), "its package ended elsewhere")
	assert.Equal(t, []hold.Hold{hold.Quota}, w.Card(cardB).Holds.List())
	assert.Empty(t, w.Card(cardC).Holds.List())
}

func TestAnEndDateIncludesItsWholeDay(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	w.load(importer.Packages, saleHeader+"$A,D,,2026-02-20,2026-03-10,\n$B,D,,2026-02-20,2026-03-10 00:00:00,\n$C,D,,2026-03-01,2026/3/31 0:00,\n")
	for iccid, end := range map[string]string{cardA: "2026-03-11", cardB: "2026-03-11", cardC: "2026-04-01"} {
		assert.WithinDuration(t, apptest.Time(end), w.Packages(iccid).Main().EndsAt, 0)
	}
}

func TestTheCounterIsChargedOnlyWhereNoBalanceWasGiven(t *testing.T) {
	t.Parallel()
	for name, readFirst := range map[string]bool{"read before the packages": true, "read after them": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Exec("update accounts set paused = ?", !readFirst)
			for _, iccid := range []string{cardA, cardB, cardC} {
				w.Use(iccid, 300)
			}
			w.load(importer.Cards, "iccid,device_no\n$A\n$B,G1\n$C\n")
			w.Use(cardB, 320)
			w.Wait(2 * time.Hour)
			w.load(importer.Packages, "iccid,device_no,package_code,activated_at,used_mb\n$A,,Y,2026-01-15,280\n,G1,Y,2026-01-15,\n$C,,M,2026-03-05,\n")
			w.Exec("update accounts set paused = false")
			w.Wait(time.Hour)
			w.Read(cardA, 310)
			w.Read(cardB, 330)
			assert.Equal(t, []float64{290, 330, 0}, []float64{w.UsedMB(cardA)[0], w.UsedMB(cardB)[0], w.UsedMB(cardC)[0]})
			assert.Zero(t, w.Number("select coalesce(sum(bytes), 0) from usage_entries where usage_id = 0"))
			w.assertLedgerAddsUp()
		})
	}
}

func TestThePreviewCountsACounterThatIsOverTheLimit(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Use(cardA, 1200)
	w.load(importer.Cards, "iccid\n$A\n")
	done := w.load(importer.Packages, saleHeader+"$A,M,,2026-03-01,,\n")
	assert.Equal(t, []string{"2 [{used_mb  1200}]"}, w.listed(done, importer.OverLimit))
	assert.Equal(t, []hold.Hold{hold.Quota}, w.Card(cardA).Holds.List())
}

func TestAnAddOnThatWasSoldOntoAnUnlimitedPackageIsKept(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	unlimited := apptest.Months("U", 1, 0)
	unlimited.AllowanceMB, unlimited.Unlimited = nil, true
	w.Sell(unlimited)
	w.load(importer.Packages, saleHeader+"$A,U,,2026-03-01,,\n$A,X,,2026-03-02,,\n")
	assert.Equal(t, []subscription.Status{subscription.Active, subscription.Active}, w.Statuses(cardA))
}
