package importer

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
)

// chunkBytes is how much of a kept file is in memory at once.
const chunkBytes = 1 << 20

var errNotKept = fault.NotFound("error.upload_not_kept")

// KeptUpload is a file that was refused for its encoding. It is kept for
// PreviewLife in the database, since the next request may reach another process.
type KeptUpload struct {
	bun.BaseModel `bun:"table:kept_uploads,alias:upload"`

	ID       int64 `bun:",pk,autoincrement"`
	Kind     Kind
	FileName string
	Account  string
	// Encoding is the one that has not been tried.
	Encoding  sheet.Encoding
	CreatedAt time.Time
}

// Keep stores an upload, to be read in the other encoding.
func (im *Importer) Keep(ctx context.Context, upload Upload) (*KeptUpload, error) {
	kept := &KeptUpload{
		Kind: upload.Kind, FileName: upload.fileName(), Account: upload.Account,
		Encoding: upload.File.Encoding.Other(), CreatedAt: im.DB.Clock.Now(),
	}
	err := im.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := tx.NewInsert().Model(kept).Returning("id").Scan(ctx); err != nil {
			return err
		}
		buffer := make([]byte, chunkBytes)
		for position := int64(0); position < upload.File.Size; position += chunkBytes {
			chunk := buffer[:min(chunkBytes, upload.File.Size-position)]
			if n, err := upload.File.ReadAt(chunk, position); n < len(chunk) {
				return err
			}
			const insert = "insert into kept_upload_chunks (upload_id, position, contents) values ($1, $2, $3)"
			if _, err := tx.Tx.ExecContext(ctx, insert, pgx.QueryExecModeCacheDescribe, kept.ID, position, chunk); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("keep an upload: %w", err)
	}
	return kept, nil
}

// FindKept returns a kept upload.
func FindKept(ctx context.Context, db bun.IDB, id int64) (*KeptUpload, error) {
	kept := &KeptUpload{ID: id}
	switch err := db.NewSelect().Model(kept).WherePK().Scan(ctx); {
	case errors.Is(err, sql.ErrNoRows):
		return nil, errNotKept
	case err != nil:
		return nil, fmt.Errorf("find a kept upload: %w", err)
	default:
		return kept, nil
	}
}

// PreviewKept is Preview for a kept upload, which it uses up.
func (im *Importer) PreviewKept(ctx context.Context, by oplog.Actor, kept *KeptUpload) (*Import, error) {
	copied, err := os.CreateTemp("", "simdesk-upload-")
	if err != nil {
		return nil, fmt.Errorf("remove old uploads before keeping one: %w", err)
	}
	defer os.Remove(copied.Name())
	defer copied.Close()
	size, err := im.takeKept(ctx, kept.ID, copied)
	if err != nil {
		return nil, fmt.Errorf("fetch a kept upload: %w", err)
	}
	made, err := im.Preview(ctx, by, Upload{
		Kind: kept.Kind, Name: kept.FileName, Account: kept.Account,
		File: sheet.File{ReaderAt: copied, Size: size, Encoding: kept.Encoding},
	})
	if sheet.IsUndecodable(err) {
		return nil, fault.Invalid("file", "error.file_in_neither_encoding", fault.As(err).Args...)
	}
	return made, err
}

// takeKept moves a kept file out of the database. Of two who ask at once, one gets it.
func (im *Importer) takeKept(ctx context.Context, id int64, out io.Writer) (size int64, err error) {
	err = im.DB.Tx(ctx, func(tx bun.Tx) error {
		var ids []int64
		if err := tx.NewRaw("select id from kept_uploads where id = ? for update", id).Scan(ctx, &ids); err != nil || len(ids) == 0 {
			return cmp.Or[error](err, errNotKept)
		}
		chunks, err := tx.QueryContext(ctx, "select contents from kept_upload_chunks where upload_id = ? order by position", id)
		if err != nil {
			return err
		}
		defer chunks.Close()
		for chunks.Next() {
			var chunk sql.RawBytes
			if err := chunks.Scan(&chunk); err != nil {
				return err
			}
			if _, err := out.Write(chunk); err != nil {
				return err
			}
			size += int64(len(chunk))
		}
		if err := chunks.Err(); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "delete from kept_uploads where id = ?", id)
		return err
	})
	return size, err
}
