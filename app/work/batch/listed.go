package batch

import (
	"context"
	"fmt"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
)

// listed is what a request's list of cards or devices comes to.
type listed struct {
	// items are in the list's order. Those of entries that name nothing have already failed.
	items    []*Item
	subjects []subject
	// repeats are the entries that name a card or a device again, and standIns counts the cards whose holder had come already.
	repeats  []string
	standIns int64
}

// problems are the entries that name nothing.
func (l *listed) problems() (failed []*Item) {
	for _, item := range l.items {
		if item.Status == Failed {
			failed = append(failed, item)
		}
	}
	return failed
}

func readListed(ctx context.Context, db bun.IDB, b *Batch, request Request) (*listed, error) {
	if b.OfDevices {
		return readDevices(ctx, db, b, request.DeviceNos)
	}
	cards, err := readList(ctx, db, b.scope(), request)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, item := range cards.items {
		if item.Status == Waiting {
			ids = append(ids, item.CardID)
		}
	}
	subjects, err := b.subjectsOf(ctx, db, ids)
	if err != nil {
		return nil, err
	}
	l := &listed{repeats: cards.repeats}
	l.subjects, _ = make(seenSubjects).split(subjects)
	l.standIns = int64(len(subjects) - len(l.subjects))
	unlisted := l.subjects
	for _, item := range cards.items {
		switch {
		case item.Status == Failed:
			l.add(item)
		case len(unlisted) > 0 && unlisted[0].CardID == item.CardID:
			l.add(unlisted[0].item())
			unlisted = unlisted[1:]
		}
	}
	return l, nil
}

func (l *listed) add(item *Item) {
	item.Position = int64(len(l.items)) + 1
	l.items = append(l.items, item)
}

func (s subject) item() *Item {
	return &Item{CardID: s.CardID, AccountID: s.AccountID, HolderID: s.HolderID, Status: Waiting}
}

// SplitDevices cuts pasted text into device numbers. It stops one past MaxList, which is enough to be refused.
func SplitDevices(pasted string) []string {
	entries := []string{} // Even an empty list is one of devices.
	separator := func(r rune) bool { return strings.ContainsRune(" \u00a0\u3000\r\n\t,;|，；、", r) }
	for entry := range strings.FieldsFuncSeq(pasted, separator) {
		if entries = appendUnquoted(entries, entry); len(entries) > MaxList {
			break
		}
	}
	return entries
}

// readDevices has the entries that name no device first.
func readDevices(ctx context.Context, db bun.IDB, b *Batch, entries []string) (*listed, error) {
	l := new(listed)
	var numbers []string
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		number, err := fleet.ParseDeviceNo(unquoted(entry))
		if err != nil {
			number = printable(entry)
		}
		switch {
		case seen[number]:
			l.repeats = append(l.repeats, number)
		case err != nil:
			l.add(&Item{Entry: number, Status: Failed, Fault: fault.As(err)})
		default:
			numbers = append(numbers, number)
		}
		seen[number] = true
	}
	var devices []*fleet.Device
	err := db.NewSelect().Model(&devices).Column("id", "device_no").Where("device_no = any(?::text[])", pgdialect.Array(numbers)).
		Where("?", b.scope().Covers("customer_id + 0")).Scan(ctx)
	if err != nil {
		return nil, fmt.Errorf("look up %d devices: %w", len(numbers), err)
	}
	idOf := make(map[string]int64, len(devices))
	for _, device := range devices {
		idOf[device.DeviceNo] = device.ID
	}
	var ids []int64
	for _, number := range numbers {
		if idOf[number] == 0 {
			l.add(&Item{Entry: number, Status: Failed, Fault: fault.NotFound("error.device_unknown", number)})
		} else {
			ids = append(ids, idOf[number])
		}
	}
	if l.subjects, err = b.subjectsOf(ctx, db, ids); err != nil {
		return nil, err
	}
	for _, s := range l.subjects {
		l.add(s.item())
	}
	return l, nil
}
