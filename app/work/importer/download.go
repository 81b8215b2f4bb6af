package importer

import (
	"context"
	"fmt"
	"io"

	"github.com/uptrace/bun"

	"simdesk/app/platform/sheet"
)

// Words put a download into a language.
type Words struct {
	// Header returns a name by which the column is recognised.
	Header func(Column) string
	// ProblemHeader heads the column that Problem fills.
	ProblemHeader string
	Problem       func(*Row) string
}

func (w Words) headers(kind Kind) (names []string) {
	for _, column := range kind.Columns() {
		names = append(names, w.Header(column))
	}
	return names
}

// WriteTemplate writes a file with a kind's headers and no rows.
func WriteTemplate(out io.Writer, format sheet.Format, kind Kind, words Words) error {
	file, err := sheet.NewWriter(out, format, words.headers(kind)...)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Finish()
}

// WriteBadRows writes an import's bad rows, as a file that can be mended and imported.
// A row that is not mended is still bad there.
func WriteBadRows(ctx context.Context, db bun.IDB, out io.Writer, format sheet.Format, from *Import, words Words) error {
	anyToCheck, err := db.NewSelect().Model((*Finding)(nil)).
		Where("import_id = ? and list = ? and finding.row->>'to_check' is not null", from.ID, BadRows).Exists(ctx)
	if err != nil {
		return fmt.Errorf("look for rows to check: %w", err)
	}
	headers := append(words.headers(from.Kind), words.ProblemHeader)
	if anyToCheck {
		headers = append(headers, words.Header(ToCheck))
	}
	file, err := sheet.NewWriter(out, format, headers...)
	if err != nil {
		return err
	}
	defer file.Close()
	err = EachBadRow(ctx, db, from.ID, func(row *Row) error {
		var cells []sheet.Cell
		for _, column := range from.Kind.Columns() {
			cells = append(cells, sheet.Identifier(row.cell(from.Kind, column)))
		}
		cells = append(cells, sheet.Text(words.Problem(row)))
		if anyToCheck {
			cells = append(cells, sheet.Identifier(row.ToCheck))
		}
		return file.Write(cells...)
	})
	if err != nil {
		return err
	}
	return file.Finish()
}
