package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
)

var iccidWithin = regexp.MustCompile(`\d{6}[0-9A-Za-z]{13}`)

// checkShape refuses a line of text whose cells may have slipped out of their columns.
func (r *reader) checkShape(cells sheet.Row) error {
	width := r.table.Header.Width
	switch {
	case r.table.Workbook != nil:
		return nil
	case cells.Misquoted || slices.ContainsFunc(cells.Cells, r.swallowedRow):
		return fault.New(fault.CodeInvalid, "error.row_misquoted")
	case cells.Width <= width, len(cells.Cells) <= width && r.trailsHarmlessly(cells):
		return nil
	default:
		return fault.New(fault.CodeInvalid, "error.row_too_wide", strconv.Itoa(cells.Width), strconv.Itoa(width))
	}
}

// swallowedRow reports whether a cell holds what looks like the next row, as it does between two stray quotation marks.
func (r *reader) swallowedRow(cell sheet.Value) bool {
	_, below, broken := strings.Cut(cell.Text, "\n")
	return broken && strings.ContainsRune(below, r.table.Separator) && iccidWithin.MatchString(below)
}

// trailsHarmlessly reports whether a row's blank cells past the header are only
// separators: most rows have them, or no cell before the last could have been split.
func (r *reader) trailsHarmlessly(cells sheet.Row) bool {
	alike := 0
	for _, other := range r.table.First {
		if other.Width == cells.Width {
			alike++
		}
	}
	last := r.table.Header.Width - 1
	splittable := len(r.ignored) > 0 || slices.ContainsFunc([]Column{Customer, Tags, UsedMB, Price, PriceFen}, func(column Column) bool {
		return r.indexOf(column) >= 0 && r.indexOf(column) < last
	})
	return !splittable || alike > 1 && 2*alike > len(r.table.First)
}

// slippedRow is a row whose cells are in doubt. It keeps in its columns only what
// names its holder, so that the holder's other rows are held back with it.
func (r *reader) slippedRow(cells sheet.Row, why error) *Row {
	row := &Row{Line: cells.Line, Cells: make([]string, len(r.kind.Columns()))}
	for i, column := range r.kind.Columns() {
		if column == ICCID || (column == DeviceNo || column == PoolNo) && r.kind == Packages {
			row.Cells[i] = clip(cells.At(r.indexOf(column)).Text, maxKept)
		}
	}
	texts := make([]string, len(cells.Cells))
	for i, cell := range cells.Cells {
		texts[i] = cell.Text
	}
	row.ToCheck = clip(strings.Join(texts, string(r.table.Separator)), maxKept)
	row.refuse(r.kind, why)
	return row
}

// checkMerges refuses cells that look filled in every row, and are so only in the first.
func (r *reader) checkMerges() error {
	if r.table.Workbook == nil {
		return nil
	}
	for _, merge := range r.table.Workbook.Merges {
		for _, index := range r.indexes {
			if merge.LastLine >= r.table.First[0].Line && merge.FirstColumn <= index && index <= merge.LastColumn {
				return fault.Invalid("file", "error.cells_merged", merge.Name)
			}
		}
	}
	return nil
}
