package fleet

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/hold"
	"simdesk/app/domain/meter"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/schedule"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Draft is a card as a person describes it.
type Draft struct {
	ICCID    string
	Account  string
	MSISDN   string
	IMEI     string
	Customer string
}

// Card checks the draft, and returns the card that it describes, not yet stored.
func (d Draft) Card(accounts carrieraccount.Accounts) (*Card, error) {
	iccid, iccidErr := ParseICCID(d.ICCID)
	owner, accountErr := accounts.ByCode(d.Account)
	details, detailsErr := Details{MSISDN: d.MSISDN, IMEI: d.IMEI, Customer: d.Customer}.Parse()
	if err := cmp.Or(iccidErr, accountErr, detailsErr); err != nil {
		return nil, err
	}
	return &Card{AccountID: owner.ID, ICCID: iccid, MSISDN: details.MSISDN, IMEI: details.IMEI, Customer: details.Customer}, nil
}

// CheckAddress refuses a card that its carrier could not tell from another,
// since a stop would then reach the wrong one.
func CheckAddress(ctx context.Context, db bun.IDB, card *Card, on *carrieraccount.Account) error {
	if !on.Protocol().NeedsMSISDN {
		return nil
	}
	if card.MSISDN == "" {
		return fault.Invalid("msisdn", "error.msisdn_needed", on.Code)
	}
	var others []string
	err := db.NewSelect().Model((*Card)(nil)).Column("iccid").
		Where("msisdn = ? and account_id = ? and iccid <> ? and state <> ?", card.MSISDN, on.ID, card.ICCID, hold.Retired).
		Limit(1).Scan(ctx, &others)
	if err != nil {
		return fmt.Errorf("look for another card with the number of %s: %w", card.ICCID, err)
	}
	if len(others) > 0 {
		return fault.Conflict("error.msisdn_taken", others[0]).On("msisdn")
	}
	return nil
}

// AddCard stores one card, and has the carrier asked about it at once.
func AddCard(ctx context.Context, db *store.DB, actor oplog.Actor, draft Draft) (card *Card, err error) {
	err = db.Tx(ctx, func(tx bun.Tx) error {
		if card, err = addCard(ctx, tx, actor, db.Clock.Now(), draft); err != nil {
			return err
		}
		return schedule.Wake(ctx, db, tx, card.AccountID)
	})
	return card, err
}

func addCard(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, draft Draft) (*Card, error) {
	accounts, err := carrieraccount.All(ctx, tx)
	if err != nil {
		return nil, err
	}
	card, err := draft.Card(accounts)
	if err != nil {
		return nil, err
	}
	if err := CheckAddress(ctx, tx, card, accounts.ByID(card.AccountID)); err != nil {
		return nil, err
	}
	if err := InsertCard(ctx, tx, actor, now, card); err != nil {
		return nil, err
	}
	return card, nil
}

// InsertCard stores one checked card, unless its ICCID is taken, in either of its forms.
func InsertCard(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, card *Card) error {
	if err := CheckNoOtherForm(ctx, tx, card.ICCID); err != nil {
		return err
	}
	err := InsertCards(ctx, tx, actor, now, []*Card{card})
	if store.Violates(err, "cards_iccid_key") {
		return fault.Conflict("error.card_exists", card.ICCID).On("iccid")
	}
	return err
}

// InsertCards stores checked cards and gives them ids. Each starts with no
// hold, never read, and with all three carrier checks due. One may name as
// its holder a device that has never had a package.
func InsertCards(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, cards []*Card) error {
	owners := make([]owner, len(cards))
	for i, card := range cards {
		owners[i] = owner{id: &card.CustomerID, name: &card.Customer}
	}
	if err := ensureOwners(ctx, tx, actor, now, owners); err != nil {
		return err
	}
	holders := make([]*Holder, len(cards))
	for i, card := range cards {
		holders[i] = new(Holder)
		if card.HolderID == 0 {
			holders[i].CustomerID = card.CustomerID
		}
	}
	if err := insertHolders(ctx, tx, holders); err != nil {
		return err
	}
	meters := make([]*meter.Meter, len(cards))
	entries := make([]*oplog.Entry, len(cards))
	var checks []*schedule.Call
	for i, card := range cards {
		card.ID = holders[i].ID
		card.HolderID = cmp.Or(card.HolderID, holders[i].ID)
		card.CreatedAt = now
		card.Settle(hold.NoSupply, 0, now)
		meters[i] = &meter.Meter{CardID: card.ID}
		entries[i] = &oplog.Entry{At: now, Type: oplog.CardAdded, SubjectID: card.ID, CustomerID: card.CustomerID, Actor: actor}
		checks = append(checks, schedule.FirstChecks(card.ID, card.AccountID, len(cards), now)...)
	}
	return store.InOrder(
		func() error { return store.InsertAll(ctx, tx, cards, "") },
		func() error { return store.InsertAll(ctx, tx, meters, "") },
		func() error { return store.InsertAll(ctx, tx, checks, "") },
		func() error { return oplog.Write(ctx, tx, entries...) },
	)
}

// InsertDevices stores checked devices, with no cards yet, and gives them ids.
func InsertDevices(ctx context.Context, tx bun.Tx, actor oplog.Actor, now time.Time, devices []*Device) error {
	owners := make([]owner, len(devices))
	for i, device := range devices {
		owners[i] = owner{id: &device.CustomerID, name: &device.Customer}
	}
	if err := ensureOwners(ctx, tx, actor, now, owners); err != nil {
		return err
	}
	holders := make([]*Holder, len(devices))
	for i, device := range devices {
		holders[i] = &Holder{CustomerID: device.CustomerID}
	}
	if err := insertHolders(ctx, tx, holders); err != nil {
		return err
	}
	entries := make([]*oplog.Entry, len(devices))
	for i, device := range devices {
		device.ID = holders[i].ID
		device.CreatedAt = now
		entries[i] = &oplog.Entry{At: now, Type: oplog.DeviceAdded, SubjectID: device.ID, CustomerID: device.CustomerID, Actor: actor}
	}
	err := store.InsertAll(ctx, tx, devices, "")
	if len(devices) == 1 && store.Violates(err, "devices_number") {
		return fault.TakenInAnyCase("device_no", devices[0].DeviceNo)
	}
	if err != nil {
		return err
	}
	return oplog.Write(ctx, tx, entries...)
}

// insertHolders stores holders, and gives them ids.
func insertHolders(ctx context.Context, tx bun.Tx, holders []*Holder) error {
	ids, err := store.NextIDs(ctx, tx, "holders", len(holders))
	if err != nil {
		return err
	}
	for i, id := range ids {
		holders[i].ID = id
	}
	return store.InsertAll(ctx, tx, holders, "")
}
