package importer

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// List is one of a preview's lists of rows.
type List string

// The lists.
const (
	// OverLimit has the current main package of each holder that gets the quota hold.
	OverLimit List = "quota"
	BadRows   List = "bad"
	// Changes has known cards that will change, or packages that will differ from their rows.
	Changes List = "changes"
	// Sample has some of the new rows, to show that the file was understood.
	Sample List = "sample"
)

// Lists has them in the order of their weight.
var Lists = []List{OverLimit, BadRows, Changes, Sample}

// sampleSize is how many rows Sample has at most.
const sampleSize = 20

// Size is how many rows the import has in a list.
func (i *Import) Size(list List) int64 {
	switch s := i.Summary; {
	case list == OverLimit:
		return s.Quota
	case list == Changes:
		return s.Changed + s.Adjusted
	case list == Sample:
		return min(s.New, sampleSize)
	case i.Batch != nil:
		return i.Batch.Failed // A row can turn bad after the preview.
	default:
		return s.Bad
	}
}

// Finding is a row in a list.
type Finding struct {
	bun.BaseModel `bun:"table:import_findings,alias:finding"`

	ImportID int64    `bun:",pk"`
	List     List     `bun:",pk"`
	Line     int64    `bun:",pk"`
	Row      *Row     `bun:"type:jsonb"`
	Changes  []Change `bun:",nullzero,type:jsonb"`
}

// Change is a value that the import replaces. Either side may be blank.
type Change struct {
	Column Column `json:"column"`
	From   string `json:"from,omitempty"`
	To     string `json:"to,omitempty"`
}

// Status is the Column of a package's Change to a subscription.Status, by its number.
const Status Column = "status"

// Findings returns a page of a list, in the order of the file.
func Findings(ctx context.Context, db bun.IDB, importID int64, list List, page store.PageRequest) (store.Page[*Finding], error) {
	after, fetch, err := page.Parse()
	if err == nil {
		err = fault.OneOf("list", list, Lists...)
	}
	if err != nil {
		return store.Page[*Finding]{}, err
	}
	var found []*Finding
	err = db.NewSelect().Model(&found).Where("import_id = ? and list = ? and line > ?", importID, list, after.ID).
		Order("line").Limit(fetch).Scan(ctx)
	if err != nil {
		return store.Page[*Finding]{}, fmt.Errorf("list the findings of import %d: %w", importID, err)
	}
	return store.Cut(page, found, func(f *Finding) store.Key { return store.Key{ID: f.Line} }), nil
}

// EachBadRow visits an import's bad rows, until visit fails.
func EachBadRow(ctx context.Context, db bun.IDB, importID int64, visit func(*Row) error) error {
	for request := (store.PageRequest{Size: store.MaxPageSize}); ; {
		page, err := Findings(ctx, db, importID, BadRows, request)
		if err != nil {
			return err
		}
		for _, finding := range page.Items {
			if err := visit(finding.Row); err != nil {
				return err
			}
		}
		request.Cursor = page.Next
		if page.Next == "" {
			return nil
		}
	}
}
