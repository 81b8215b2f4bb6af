package fleet

import (
	"cmp"
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Details are what staff may change about a card. A blank one is removed.
type Details struct{ MSISDN, IMEI, Customer string }

// fill checks the details, and copies them to a card.
func (d Details) fill(card *Card) error {
	var msisdnErr, imeiErr, customerErr error
	card.MSISDN, msisdnErr = ParseMSISDN(d.MSISDN)
	card.IMEI, imeiErr = ParseIMEI(d.IMEI)
	card.Customer, customerErr = ParseCustomer(d.Customer)
	return cmp.Or(msisdnErr, imeiErr, customerErr)
}

// EditCard replaces a card's details.
func EditCard(ctx context.Context, db *store.DB, actor oplog.Actor, iccid string, details Details) error {
	return ReviseCard(ctx, db, actor, iccid, func(stored *Details) { *stored = details })
}

// ReviseCard changes a card's details as they stand under its holder's lock.
func ReviseCard(ctx context.Context, db *store.DB, actor oplog.Actor, iccid string, revise func(*Details)) error {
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
		details := Details{MSISDN: card.MSISDN, IMEI: card.IMEI, Customer: card.Customer}
		revise(&details)
		if err := details.fill(card); err != nil {
			return err
		}
		if card.MSISDN != was.MSISDN {
			accounts, err := carrieraccount.All(ctx, tx)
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
			edit{"msisdn", was.MSISDN, card.MSISDN}, edit{"imei", was.IMEI, card.IMEI}, edit{"customer", was.Customer, card.Customer})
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
