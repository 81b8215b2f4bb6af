package fleet

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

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
