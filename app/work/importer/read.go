package importer

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
)

var (
	errNoHeader = map[Kind]error{
		Cards:    fault.Invalid("file", "error.no_card_header"),
		Packages: fault.Invalid("file", "error.no_package_header"),
	}
	errNoRows = fault.Invalid("file", "error.file_without_rows")
)

// Notes are what a person should know of how a file was read.
type Notes struct {
	// Ignored are the headers of the columns that were passed over.
	Ignored []string `bun:"type:jsonb"`
	// Untitled are the letters of the columns that were passed over with values and no header.
	Untitled []string `bun:"type:jsonb"`
	// HiddenRows were read like any others.
	HiddenRows int64
}

// Read parses a file with no database, and visits each of its rows, good or bad.
// Dates are in the zone of now. A fault refuses the whole file.
func Read(kind Kind, file sheet.File, now time.Time, visit func(*Row) error) (Notes, error) {
	if err := fault.OneOf("kind", kind, Kinds...); err != nil {
		return Notes{}, err
	}
	table, err := sheet.Open(file, kind.score)
	if errors.Is(err, sheet.ErrNoHeader) {
		return Notes{}, errNoHeader[kind]
	} else if err != nil {
		return Notes{}, err
	}
	defer table.Close()
	r := &reader{kind: kind, table: table, now: now, seen: make(map[[20]byte]int32), untitled: make(map[int]bool)}
	r.mostlyRounded = sync.OnceValues(r.countRounded)
	if r.layout, err = kind.layoutOf(table.Header); err != nil {
		return Notes{}, err
	}
	err = r.read(visit)
	return r.notes(), err
}

type reader struct {
	layout
	kind  Kind
	table *sheet.Table
	now   time.Time
	// seen has the line of each card so far.
	seen          map[[20]byte]int32
	untitled      map[int]bool
	hiddenRows    int64
	mostlyRounded func() (bool, error)
}

func (r *reader) notes() Notes {
	notes := Notes{Ignored: append([]string{}, r.ignored...), Untitled: []string{}, HiddenRows: r.hiddenRows}
	for _, index := range slices.Sorted(maps.Keys(r.untitled)) {
		notes.Untitled = append(notes.Untitled, sheet.ColumnName(index))
	}
	return notes
}

func (r *reader) read(visit func(*Row) error) error {
	for _, above := range r.table.Above {
		if _, err := parseICCID(above.At(r.indexOf(ICCID)).Text); err == nil {
			return fault.Invalid("file", "error.row_above_header", strconv.Itoa(above.Line), strconv.Itoa(r.table.Header.Line))
		}
	}
	rows := 0
	err := r.table.Each(func(cells sheet.Row) error {
		row := r.parse(cells)
		if row.Problem != nil || row.Sale != nil && row.Sale.ICCID == "" {
			if again, err := r.isHeaderAgain(cells); again || err != nil {
				return err
			}
		}
		if row.Problem != nil && r.isTotals(cells) {
			return nil
		}
		if err := r.checkRounding(row); err != nil {
			return err
		}
		r.checkRepeat(row)
		r.note(cells)
		rows++
		return visit(row)
	})
	if err != nil || rows == 0 {
		return cmp.Or[error](err, errNoRows)
	}
	return r.checkMerges()
}

// isHeaderAgain reports whether a row repeats the header, as where files were joined.
func (r *reader) isHeaderAgain(cells sheet.Row) (bool, error) {
	if r.kind.score(cells) == 0 {
		return false, nil
	}
	if again, err := r.kind.layoutOf(cells); err != nil || !maps.Equal(again.indexes, r.indexes) {
		return false, fault.Invalid("file", "error.second_header", strconv.Itoa(cells.Line))
	}
	return true, nil
}

func (r *reader) note(cells sheet.Row) {
	if cells.Hidden {
		r.hiddenRows++
	}
	for index, cell := range cells.Cells {
		// Past the header of a text there is no column, and the row is bad.
		isColumn := r.table.Workbook != nil || index < r.table.Header.Width
		if isColumn && cell.Text != "" && r.table.Header.At(index).Text == "" {
			r.untitled[index] = true
		}
	}
}

func (r *reader) parse(cells sheet.Row) *Row {
	if err := r.checkShape(cells); err != nil {
		return r.slippedRow(cells, err)
	}
	row, err := r.rowOf(cells)
	cell := func(column Column) string { return row.cell(r.kind, column) }
	switch {
	case err != nil:
	case r.kind == Cards:
		row.Card, err = parseCard(cell)
	default:
		row.Sale, err = parseSale(cell, r.now, r.pointIsDecimal())
	}
	row.refuse(r.kind, err)
	for _, amount := range []Column{UsedMB, Price, PriceFen} {
		if row.Problem != nil && !r.pointIsDecimal() && eitherWay.MatchString(cell(amount)) {
			row.ToCheck = cmp.Or(row.ToCheck, cell(amount)) // In a download, the point would be the decimal mark.
		}
	}
	return row
}

// pointIsDecimal is clear for a file that semicolons divide, as they do where the decimal mark is a comma.
func (r *reader) pointIsDecimal() bool { return !strings.ContainsRune(";；", r.table.Separator) }

// rowOf takes the text of a row's cells, and returns the first reason that one cannot be trusted.
func (r *reader) rowOf(cells sheet.Row) (row *Row, first error) {
	row = &Row{Line: cells.Line, Cells: make([]string, len(r.kind.Columns()))}
	var doubts []string
	if unchecked := cells.At(r.indexOf(ToCheck)).Text; unchecked != "" {
		first = fault.Invalid(string(ToCheck), "error.row_unchecked")
		doubts = append(doubts, unchecked)
	}
	for i, column := range r.kind.Columns() {
		text, err := cellText(column, cells.At(r.indexOf(column)), r.table.Workbook)
		if row.Cells[i] = clip(text, maxKept); row.Cells[i] != text {
			_, clipErr := fault.Line(string(column), text, maxKept)
			err = cmp.Or(err, clipErr)
		}
		// A download holds every cell as text, which mends no ICCID.
		if err != nil && column != ICCID {
			doubts = append(doubts, text)
		}
		first = cmp.Or(first, err)
	}
	row.ToCheck = clip(strings.Join(doubts, ", "), maxKept)
	return row, first
}

// checkRepeat refuses a row whose card an earlier one has, with or without its twentieth digit.
func (r *reader) checkRepeat(row *Row) {
	if row.Card == nil {
		return
	}
	key := func(iccid string) (key [20]byte) {
		copy(key[:], iccid)
		return key
	}
	for _, iccid := range append(fleet.OtherForms(row.Card.ICCID), row.Card.ICCID) {
		if first, repeated := r.seen[key(iccid)]; repeated {
			row.Card = nil
			row.refuse(r.kind, fault.Invalid(string(ICCID), "error.card_repeated", strconv.Itoa(int(first))))
			return
		}
	}
	r.seen[key(row.Card.ICCID)] = int32(row.Line)
}
