package importer

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"simdesk/app/fault"
	"simdesk/app/sheet"
)

var (
	errNoHeader = map[Kind]error{
		Cards:    fault.Invalid("file", "error.no_card_header"),
		Packages: fault.Invalid("file", "error.no_package_header"),
	}
	errNoRows = fault.Invalid("file", "error.file_without_rows")
	totalsRow = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|[合总小共] *计|共 *\d+ *[张条行个]).{0,3}$`)
)

// Read parses a file with no database, and visits each of its rows, good or bad.
// It returns the headers of the columns that it passed over. A fault refuses the whole file.
func Read(kind Kind, file sheet.File, zone *time.Location, visit func(*Row) error) (ignored []string, err error) {
	if err := fault.OneOf("kind", kind, Kinds...); err != nil {
		return nil, err
	}
	table, err := sheet.Open(file, kind.score)
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, errNoHeader[kind]
	} else if err != nil {
		return nil, err
	}
	defer table.Close()
	r := &reader{kind: kind, table: table, zone: zone, seen: make(map[[20]byte]int32)}
	if r.layout, err = kind.layoutOf(table.Header); err != nil {
		return nil, err
	}
	return r.ignored, r.read(visit)
}

type reader struct {
	layout
	kind  Kind
	table *sheet.Table
	zone  *time.Location
	// seen has the line of each card so far.
	seen map[[20]byte]int32
}

func (r *reader) read(visit func(*Row) error) error {
	for _, above := range r.table.Above {
		if _, err := parseICCID(above.At(r.place(ICCID)).Text); err == nil {
			return fault.Invalid("file", "error.row_above_header", strconv.Itoa(above.Line), strconv.Itoa(r.table.Header.Line))
		}
	}
	rows := 0
	err := r.table.Each(func(cells sheet.Row) error {
		row := r.parse(cells)
		if row.Problem != nil || row.Sale != nil && row.Sale.ICCID == "" {
			if skip, err := r.isFurniture(cells); skip || err != nil {
				return err
			}
		}
		rows++
		return visit(row)
	})
	if err != nil || rows == 0 {
		return cmp.Or[error](err, errNoRows)
	}
	return r.checkMerges()
}

// isFurniture reports whether a row is the totals, or the header again, as where files were joined.
func (r *reader) isFurniture(cells sheet.Row) (bool, error) {
	if r.kind.score(cells) == 0 {
		label := cells.At(r.place(ICCID)).Text
		// A customer or a device may be called Total.
		if label == "" && r.place(Customer) != 0 && cells.At(r.place(PackageCode)).Text == "" {
			label = cells.At(0).Text
		}
		return totalsRow.MatchString(label), nil
	}
	if again, err := r.kind.layoutOf(cells); err != nil || !maps.Equal(again.places, r.places) {
		return false, fault.Invalid("file", "error.second_header", strconv.Itoa(cells.Line))
	}
	return true, nil
}

// checkMerges refuses cells that look filled in every row, and are so only in the first.
func (r *reader) checkMerges() error {
	if r.table.Workbook == nil {
		return nil
	}
	for _, merge := range r.table.Workbook.Merges {
		for _, place := range r.places {
			if merge.LastLine >= r.table.First[0].Line && merge.FirstColumn <= place && place <= merge.LastColumn {
				return fault.Invalid("file", "error.cells_merged", merge.Name)
			}
		}
	}
	return nil
}

func (r *reader) parse(cells sheet.Row) *Row {
	row := &Row{Line: cells.Line, Cells: make([]string, len(r.kind.Columns()))}
	err := r.checkShape(cells)
	for i, column := range r.kind.Columns() {
		text, cellErr := cellText(column, cells.At(r.place(column)), r.table.Workbook)
		if row.Cells[i] = clip(text, maxKept); row.Cells[i] != text {
			_, clipErr := fault.Line(string(column), text, maxKept)
			cellErr = cmp.Or(cellErr, clipErr)
		}
		err = cmp.Or(err, cellErr)
	}
	cell := func(column Column) string { return row.cell(r.kind, column) }
	switch {
	case err != nil:
	case r.kind == Cards:
		if row.Card, err = parseCard(cell); err == nil {
			err = r.checkRepeat(row)
		}
	default:
		row.Sale, err = parseSale(cell, r.zone, !strings.ContainsRune(";；", r.table.Separator))
	}
	row.refuse(r.kind, err)
	return row
}

func (r *reader) checkRepeat(row *Row) error {
	var key [20]byte
	copy(key[:], row.Card.ICCID)
	if first, repeated := r.seen[key]; repeated {
		row.Card = nil
		return fault.Invalid(string(ICCID), "error.card_repeated", strconv.Itoa(int(first)))
	}
	r.seen[key] = int32(row.Line)
	return nil
}

// checkShape refuses a line of text whose cells may have slipped out of their columns.
func (r *reader) checkShape(cells sheet.Row) error {
	width := len(r.table.Header.Cells)
	switch {
	case cells.Misquoted:
		return fault.New(fault.CodeInvalid, "error.row_misquoted")
	case r.table.Workbook != nil || len(cells.Cells) <= width:
		return nil
	case !slices.ContainsFunc(cells.Cells[width:], func(v sheet.Value) bool { return v.Text != "" }) && r.trailsHarmlessly(cells):
		return nil
	default:
		return fault.New(fault.CodeInvalid, "error.row_too_wide", strconv.Itoa(len(cells.Cells)), strconv.Itoa(width))
	}
}

// trailsHarmlessly reports whether a row's blank cells past the header are only
// separators: most rows have them, or no cell before the last could have been split.
func (r *reader) trailsHarmlessly(cells sheet.Row) bool {
	alike := 0
	for _, other := range r.table.First {
		if len(other.Cells) == len(cells.Cells) {
			alike++
		}
	}
	last := len(r.table.Header.Cells) - 1
	splittable := len(r.ignored) > 0 || slices.ContainsFunc([]Column{Customer, Tags, UsedMB}, func(column Column) bool {
		return r.place(column) >= 0 && r.place(column) < last
	})
	return !splittable || alike > 1 && 2*alike > len(r.table.First)
}
