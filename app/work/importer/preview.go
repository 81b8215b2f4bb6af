package importer

import (
	"cmp"
	"context"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"github.com/uptrace/bun"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/subscription"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/store"
)

// maxGroup is the most rows that may name one holder: a full queue, and a full set of add-ons.
const maxGroup = subscription.MaxPriority + subscription.MaxAddOns + 2

// Upload is a file to import.
type Upload struct {
	Kind Kind
	Name string
	File sheet.File
	// Account is that of the new cards whose rows name none. Where there is only one it may be blank.
	Account string
}

func (u Upload) fileName() string { return excerpt(strings.ToValidUTF8(filepath.Base(u.Name), "?")) }

// Preview reads a file and judges every row, in one transaction that leaves the fleet alone.
func (im *Importer) Preview(ctx context.Context, by oplog.Actor, upload Upload) (*Import, error) {
	if err := fault.OneOf("kind", upload.Kind, Kinds...); err != nil {
		return nil, err
	}
	made := &Import{
		Kind: upload.Kind, FileName: upload.fileName(),
		Notes:     Notes{Ignored: []string{}, Untitled: []string{}},
		CreatedBy: by, CreatedAt: im.DB.Clock.Now(),
	}
	err := im.DB.BulkTx(ctx, func(tx store.BulkTx) error {
		p, err := newPlanner(ctx, tx, made, made.CreatedAt)
		if err != nil {
			return err
		}
		return store.InOrder(
			func() error { return p.chooseAccount(upload.Account) },
			func() error { return tx.NewInsert().Model(made).Returning("id").Scan(ctx) },
			func() error { return p.stage(tx, upload.File) },
			func() error { return p.judgeStaged(tx.Tx) },
			func() error {
				return tx.NewUpdate().Model(made).Column("ignored", "untitled", "hidden_rows", "summary").WherePK().Returning("id").Scan(ctx)
			},
		)
	})
	return made, err
}

func (p *planner) chooseAccount(code string) error {
	if code == "" && len(p.accounts) == 1 {
		code = p.accounts[0].Code
	}
	if code == "" || p.Kind != Cards {
		return nil
	}
	on, err := p.accounts.ByCode(code)
	if err == nil {
		p.Account = on.Code
	}
	return blame(Account, err)
}

// stage copies the file's rows into a temporary table, for PostgreSQL to sort them into groups.
func (p *planner) stage(tx store.BulkTx, file sheet.File) error {
	_, err := p.db.ExecContext(p.ctx, `create temporary table staged (grouping text collate "C", line integer, row bytea) on commit drop`)
	if err != nil {
		return err
	}
	var readErr error
	next, stop := iter.Pull(func(yield func([]any) bool) {
		p.Notes, readErr = Read(p.Kind, file, p.now, func(row *Row) error {
			encoded, err := json.Marshal(row)
			if err == nil && !yield([]any{row.group(p.Kind), int32(row.Line), encoded}) {
				return context.Canceled
			}
			return err
		})
	})
	defer stop()
	err = tx.Direct(func(conn *pgx.Conn) error {
		_, err := conn.CopyFrom(p.ctx, pgx.Identifier{"staged"}, []string{"grouping", "line", "row"},
			pgx.CopyFromFunc(func() ([]any, error) {
				values, _ := next()
				return values, nil
			}))
		return err
	})
	return cmp.Or(err, readErr)
}

// judgeStaged cuts the staged rows into parts that split no group, and judges each.
func (p *planner) judgeStaged(tx bun.Tx) error {
	if _, err := tx.ExecContext(p.ctx, "declare sorted no scroll cursor for select grouping, row from staged order by grouping, line"); err != nil {
		return err
	}
	var part []*Row
	var group string
	for groupStart := 0; ; {
		var fetched []struct {
			Grouping string
			Row      []byte
		}
		if err := tx.NewRaw("fetch ? from sorted", engine.BatchSize).Scan(p.ctx, &fetched); err != nil {
			return err
		}
		if len(fetched) == 0 {
			return p.keep(tx, part)
		}
		for _, staged := range fetched {
			if staged.Grouping != group || group == "" {
				if len(part) >= engine.BatchSize {
					if err := p.keep(tx, part); err != nil {
						return err
					}
					part = nil
				}
				group = staged.Grouping
				groupStart = len(part)
			}
			if len(part)-groupStart == maxGroup {
				return fault.New(fault.CodeTooLarge, "error.group_too_large", strconv.Itoa(maxGroup), strconv.Itoa(part[groupStart].Line)).On("file")
			}
			part = append(part, new(Row))
			if err := json.Unmarshal(staged.Row, part[len(part)-1]); err != nil {
				return err
			}
		}
	}
}

// keep judges a part, and stores what the preview lists and what is to be written.
func (p *planner) keep(tx bun.Tx, rows []*Row) error {
	if _, err := p.plan(rows); err != nil {
		return err
	}
	p.Summary.add(p.tally)
	if err := store.InsertAll(p.ctx, tx, p.findings, ""); err != nil || len(p.writes) == 0 {
		return err
	}
	p.rememberPreview()
	contents, err := json.Marshal(p.writes)
	if err != nil {
		return err
	}
	_, err = tx.Tx.ExecContext(p.ctx, "insert into import_parts (import_id, contents) values ($1, $2)", pgx.QueryExecModeCacheDescribe, p.ID, contents)
	return err
}

func (s *Summary) add(more Summary) {
	*s = Summary{
		New: s.New + more.New, Changed: s.Changed + more.Changed, Unchanged: s.Unchanged + more.Unchanged, Bad: s.Bad + more.Bad,
		Devices: s.Devices + more.Devices, Pools: s.Pools + more.Pools, Customers: s.Customers + more.Customers,
		Adjusted: s.Adjusted + more.Adjusted, Waiting: s.Waiting + more.Waiting,
		Quota: s.Quota + more.Quota, QuotaCards: s.QuotaCards + more.QuotaCards, Ended: s.Ended + more.Ended,
	}
}
