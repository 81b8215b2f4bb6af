package apptest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/alert"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/volume"
	"simdesk/app/query/overview"
)

// Months describes a main package of whole months.
func Months(code string, months int64, mb float64) catalog.Draft {
	return catalog.Draft{Code: code, Name: code, Type: catalog.Main, Calendar: catalog.NaturalMonth, Months: &months, AllowanceMB: &mb}
}

// Days describes a main package of whole days.
func Days(code string, days int64, mb float64) catalog.Draft {
	return catalog.Draft{Code: code, Name: code, Type: catalog.Main, Calendar: catalog.ByDay, Days: &days, AllowanceMB: &mb}
}

// AddOn describes an add-on.
func AddOn(code string, mb float64) catalog.Draft {
	return catalog.Draft{Code: code, Name: code, Type: catalog.AddOn, AllowanceMB: &mb}
}

// Sell puts packages in the catalogue.
func (w *World) Sell(drafts ...catalog.Draft) {
	w.T.Helper()
	for _, draft := range drafts {
		_, err := catalog.Add(w.Ctx, w.DB, Staff, draft)
		require.NoError(w.T, err)
	}
}

// AddCard adds a card on the account "mobile", lets its first checks run, and returns its ICCID.
func (w *World) AddCard() string {
	w.T.Helper()
	return w.AddCards("mobile", 1)[0]
}

// AddCards is AddCard for many cards, on any account.
func (w *World) AddCards(accountCode string, n int) (iccids []string) {
	w.T.Helper()
	on, err := carrieraccount.Find(w.Ctx, w.DB, accountCode)
	require.NoError(w.T, err)
	cards := make([]*fleet.Card, n)
	for i := range cards {
		iccid := w.NextICCID()
		cards[i] = &fleet.Card{ICCID: iccid, MSISDN: "144" + iccid[10:], AccountID: on.ID}
		iccids = append(iccids, iccid)
	}
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return fleet.InsertCards(w.Ctx, tx, Staff, w.Clock.Now(), cards) }))
	w.Settle()
	return iccids
}

// AddDevice adds a device with cards, and settles.
func (w *World) AddDevice(number string, iccids ...string) {
	w.T.Helper()
	_, err := w.Engine.AddDevice(w.Ctx, Staff, engine.DeviceDraft{DeviceNo: number, ICCIDs: iccids})
	require.NoError(w.T, err)
	w.Settle()
}

// Target names a card by its ICCID, the pool called "pool", or anything else as a device.
func Target(holder string) engine.Target {
	if holder == "pool" {
		return engine.Target{PoolNo: holder}
	}
	if _, err := fleet.ParseICCID(holder); err != nil {
		return engine.Target{DeviceNo: holder}
	}
	return engine.Target{ICCID: holder}
}

// Order buys packages for a card or device, settles, and returns the last one's usage id.
func (w *World) Order(holder string, codes ...string) (usageID int64) {
	w.T.Helper()
	for _, code := range codes {
		order, err := w.Engine.Order(w.Ctx, Staff, engine.OrderRequest{Target: Target(holder), PackageCode: code})
		require.NoError(w.T, err)
		usageID = order.UsageID
	}
	w.Settle()
	return usageID
}

// Do applies an action to a card, and settles.
func (w *World) Do(iccid string, action engine.Action) {
	w.T.Helper()
	require.NoError(w.T, w.Engine.Do(w.Ctx, Staff, iccid, action))
	w.Settle()
}

// AtCarrier changes a card at the simulator.
func (w *World) AtCarrier(iccid string, edit simulator.Edit) {
	w.T.Helper()
	_, err := w.Carrier.Set(w.Ctx, iccid, edit)
	require.NoError(w.T, err)
}

// Simulated returns a card as the simulator has it.
func (w *World) Simulated(iccid string) simulator.Card {
	w.T.Helper()
	card, err := w.Carrier.Card(w.Ctx, iccid)
	require.NoError(w.T, err)
	return card
}

// Use sets a card's counter at the carrier, without reading it.
func (w *World) Use(iccid string, mb float64) {
	w.T.Helper()
	w.AtCarrier(iccid, simulator.Edit{UsageBytes: new(int64(mb * float64(volume.MB)))})
}

// Read sets a card's counter to each figure in turn, and has it read. A figure that
// is repeated is read a second later, since for the same instant it would count once.
func (w *World) Read(iccid string, mbs ...float64) {
	w.T.Helper()
	for i, mb := range mbs {
		if i > 0 && mb == mbs[i-1] {
			w.Clock.Set(w.Clock.Now().Add(time.Second))
		}
		w.Use(iccid, mb)
		w.Check(iccid, schedule.Usage)
	}
}

// Check has the carrier asked about a card now, and settles.
func (w *World) Check(iccid string, kind schedule.Kind) {
	w.T.Helper()
	card := w.Card(iccid)
	asked := &schedule.Call{CardID: card.ID, Kind: kind, BatchID: schedule.Once, AccountID: card.AccountID, Class: schedule.OneCard, DueAt: w.Clock.Now()}
	require.NoError(w.T, w.DB.Tx(w.Ctx, func(tx bun.Tx) error { return schedule.Put(w.Ctx, tx, []*schedule.Call{asked}) }))
	w.Settle()
}

// Card reads a card.
func (w *World) Card(iccid string) *overview.Card {
	w.T.Helper()
	card, err := overview.OfCard(w.Ctx, w.DB, customer.Everyone, iccid)
	require.NoError(w.T, err)
	return card
}

// Packages returns the packages that a card uses, oldest order first.
func (w *World) Packages(iccid string) subscription.Queue {
	w.T.Helper()
	return w.Card(iccid).Holder.Packages
}

// UsedMB returns the usage of each package that a card uses.
func (w *World) UsedMB(iccid string) (used []float64) {
	w.T.Helper()
	for _, u := range w.Packages(iccid) {
		used = append(used, volume.ToMB(u.UsedBytes))
	}
	return used
}

// Statuses returns the status of each package that a card uses.
func (w *World) Statuses(iccid string) (statuses []subscription.Status) {
	w.T.Helper()
	for _, u := range w.Packages(iccid) {
		statuses = append(statuses, u.Status)
	}
	return statuses
}

// Alerts returns every alert of a kind, oldest first.
func (w *World) Alerts(kind alert.Kind) (alerts []*alert.Alert) {
	w.T.Helper()
	require.NoError(w.T, w.DB.NewSelect().Model(&alerts).Where("kind = ?", kind).Order("id").Scan(w.Ctx))
	return alerts
}

// Entries returns every log entry of a type, oldest first.
func (w *World) Entries(event oplog.Type) (entries []*oplog.Entry) {
	w.T.Helper()
	require.NoError(w.T, w.DB.NewSelect().Model(&entries).Where("type = ?", event).Order("id").Scan(w.Ctx))
	return entries
}

// Refused checks that err is the fault with a key, and returns it.
func Refused(t testing.TB, err error, key string) *fault.Error {
	t.Helper()
	refusal := fault.As(err)
	require.NotNil(t, refusal, "want the refusal %s, got %v", key, err)
	require.Equal(t, key, refusal.Key)
	return refusal
}

// OrderForAll buys packages for many cards in batches. It does not settle.
func (w *World) OrderForAll(iccids []string, codes ...string) {
	w.T.Helper()
	for part := range slices.Chunk(iccids, engine.BatchSize) {
		var ids []int64
		require.NoError(w.T, w.DB.NewRaw("select id from cards where iccid = any(?)", pgdialect.Array(part)).Scan(w.Ctx, &ids))
		left, err := w.Engine.OnCards(w.Ctx, Staff, ids, func(c *engine.Change, cards []*fleet.Card) error {
			for _, card := range cards {
				for _, code := range codes {
					if err := engine.OrderPackage(code)(c, card); err != nil {
						return err
					}
				}
			}
			return nil
		})
		require.NoError(w.T, err)
		require.Empty(w.T, left)
	}
}
