// Package export lays lists out as the columns of a spreadsheet, in the context's language.
package export

import (
	"context"
	"io"
	"slices"

	"simdesk/app/platform/sheet"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

// Column is a heading's key, and how to get its cell from a row.
type Column[Row any] struct {
	key  string
	cell func(Row) sheet.Cell
}

// Pages reads one page of a list.
type Pages[Row any] func(store.PageRequest) (store.Page[Row], error)

// Whole is a list that is already read.
func Whole[Row any](rows []Row, err error) Pages[Row] {
	return func(store.PageRequest) (store.Page[Row], error) { return store.Page[Row]{Items: rows}, err }
}

// Write writes every page of a list. Each is read on its own, so no transaction waits for a slow download.
func Write[Row any](ctx context.Context, out io.Writer, format sheet.Format, columns []Column[Row], pages Pages[Row]) error {
	if ui.ForAgent(ctx) {
		columns = slices.DeleteFunc(columns, func(c Column[Row]) bool { return c.key == "column.account" })
	}
	header := make([]string, len(columns))
	for i, column := range columns {
		header[i] = i18n.From(ctx).T(column.key)
	}
	file, err := sheet.NewWriter(out, format, header...)
	if err != nil {
		return err
	}
	defer file.Close()

	cells := make([]sheet.Cell, len(columns))
	for request := (store.PageRequest{Size: store.MaxPageSize}); ; {
		page, err := pages(request)
		if err != nil {
			return err
		}
		for _, row := range page.Items {
			for i, column := range columns {
				cells[i] = column.cell(row)
			}
			if err := file.Write(cells...); err != nil {
				return err
			}
		}
		if request.Cursor = page.Next; page.Next == "" {
			return file.Finish()
		}
	}
}

// word is a member of a closed set, translated. A blank stays blank.
func word[Name ~string](ctx context.Context, prefix string, name Name) sheet.Cell {
	if name == "" {
		return sheet.Cell{}
	}
	return sheet.Text(i18n.From(ctx).T(prefix + string(name)))
}

func yesOrNo(ctx context.Context, yes bool) sheet.Cell {
	if yes {
		return word(ctx, "ui.", "yes")
	}
	return word(ctx, "ui.", "no")
}

func megabytes(bytes int64) sheet.Cell { return sheet.Number(volume.ToMB(bytes)) }

// knownMegabytes leaves what is unknown blank.
func knownMegabytes(bytes *int64) sheet.Cell {
	if bytes == nil {
		return sheet.Cell{}
	}
	return megabytes(*bytes)
}

// limit is an allowance or a limit, of which zero means none.
func limit(ctx context.Context, bytes int64) sheet.Cell {
	if bytes == 0 {
		return word(ctx, "export.", "unlimited")
	}
	return megabytes(bytes)
}

func yuan(fen int64) sheet.Cell { return sheet.Number(float64(fen) / 100) }
