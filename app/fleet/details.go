package fleet

import (
	"cmp"
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/account"
	"simdesk/app/fault"
	"simdesk/app/oplog"
	"simdesk/app/store"
)

// Details are what staff may change about a card. A blank one is removed.
type Details struct{ MSISDN, IMEI, Customer string }

// EditCard replaces a card's details.
func EditCard(ctx context.Context, db *store.DB, actor oplog.Actor, iccid string, details Details) error {
	msisdn, msisdnErr := ParseMSISDN(details.MSISDN)
	imei, imeiErr := ParseIMEI(details.IMEI)
	customer, customerErr := ParseCustomer(details.Customer)
	if err := cmp.Or(msisdnErr, imeiErr, customerErr); err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		card, err := FindCard(ctx, tx, iccid)
		if err != nil {
			return err
		}
		// Under its holder's lock the card cannot move to an account that needs the number.
		if err := lockHolders(ctx, tx, card.HolderID); err != nil {
			return err
		}
		if err := tx.NewSelect().Model(card).WherePK().Scan(ctx); err != nil {
			return err
		}
		was := *card
		card.MSISDN, card.IMEI, card.Customer = msisdn, imei, customer
		if card.MSISDN != was.MSISDN {
			accounts, err := account.All(ctx, tx)
			if err != nil {
				return err
			}
			if err := CheckAddress(ctx, tx, card, accounts.ByID(card.AccountID)); err != nil {
				return err
			}
		}
		if _, err := tx.NewUpdate().Model(card).Column("msisdn", "imei", "customer").WherePK().Exec(ctx); err != nil {
			return err
		}
		return logEdits(ctx, tx, oplog.Entry{At: db.Clock.Now(), SubjectID: card.ID, Actor: actor},
			edit{"msisdn", was.MSISDN, msisdn}, edit{"imei", was.IMEI, imei}, edit{"customer", was.Customer, customer})
	})
}

// EditDevice replaces a device's customer.
func EditDevice(ctx context.Context, db *store.DB, actor oplog.Actor, deviceNo, customer string) error {
	customer, err := ParseCustomer(customer)
	if err != nil {
		return err
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		device, err := FindDevice(ctx, tx, deviceNo)
		if err != nil {
			return err
		}
		if err := tx.NewSelect().Model(device).WherePK().For("no key update").Scan(ctx); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(device).Set("customer = ?", customer).WherePK().Exec(ctx); err != nil {
			return err
		}
		return logEdits(ctx, tx, oplog.Entry{At: db.Clock.Now(), SubjectID: device.ID, Actor: actor}, edit{"customer", device.Customer, customer})
	})
}

// AddNote writes a note (备注) into the history of the card or device with an id.
func AddNote(ctx context.Context, db *store.DB, actor oplog.Actor, id int64, typed string) error {
	note, err := fault.Paragraph("note", typed, oplog.MaxNote)
	if err != nil {
		return err
	}
	if note == "" {
		return fault.Invalid("note", "error.required")
	}
	return db.Tx(ctx, func(tx bun.Tx) error {
		return oplog.Write(ctx, tx, &oplog.Entry{At: db.Clock.Now(), Type: oplog.Noted, SubjectID: id, Actor: actor, Note: note})
	})
}

type edit struct{ field, was, now string }

// logEdits writes an entry for each field that changed: Reason names it,
// Target is its new value, and Note its old one.
func logEdits(ctx context.Context, tx bun.Tx, common oplog.Entry, edits ...edit) error {
	var entries []*oplog.Entry
	for _, e := range edits {
		if e.was != e.now {
			entry := common
			entry.Type, entry.Reason, entry.Target, entry.Note = oplog.Edited, e.field, e.now, e.was
			entries = append(entries, &entry)
		}
	}
	return oplog.Write(ctx, tx, entries...)
}
