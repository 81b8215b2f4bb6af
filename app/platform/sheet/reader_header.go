package sheet

import (
	"errors"
	"slices"
	"strings"
)

// headRows is how many filled rows are searched for the header.
const headRows = 50

// ErrNoHeader refuses a file in which no row is a header.
var ErrNoHeader = errors.New("no header row")

// errEnough ends a scan early.
var errEnough = errors.New("enough rows")

// HeaderScore says how many of a row's cells name a column, or 0 if it is no header.
type HeaderScore func(Row) int

// findHeader returns the table whose header is among a scan's first rows, or nil.
// It may return both a table and an error from further down.
func findHeader(scan func(func(Row) error) error, score HeaderScore) (*Table, error) {
	t := &Table{scan: scan}
	var upper Row
	err := scan(func(row Row) error {
		if row.blank() {
			return nil
		}
		header := row
		known := 0
		if len(t.First) == 0 {
			header = headerOf(upper, row, score)
			known = score(header)
		}
		// A lower header row may name only columns that are not read.
		continuesHeader := known > 0 && known == t.score && score(row) == 0 && dividesGroup(upper, row)
		switch {
		case known > t.score || continuesHeader:
			t.Header = header
			t.score = known
		case t.score == 0:
			t.Above = append(t.Above, row)
		default:
			t.First = append(t.First, row)
		}
		upper = header
		if len(t.Above) == headRows || len(t.First) == headRows {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	if t.score == 0 {
		return nil, err
	}
	return t, err
}

// headerOf is a row as a header. A title that is merged down two rows stands in the upper one alone.
func headerOf(upper, lower Row, score HeaderScore) Row {
	titles := slices.DeleteFunc(slices.Clone(upper.Cells), Value.blank)
	if upper.Line != lower.Line-1 || len(titles) < 2 {
		return lower
	}
	all := lower.withTitlesFrom(upper.Cells)
	if lower.Width == 0 || lower.Width >= len(upper.Cells) {
		return all
	}
	// A sentence with commas must not widen the header of a text, or rows that are too wide would pass.
	if within := lower.withTitlesFrom(upper.Cells[:lower.Width]); score(within) >= score(all) {
		return within
	}
	all.Width = len(all.Cells)
	return all
}

// withTitlesFrom fills a row's blanks from the cells above them.
func (r Row) withTitlesFrom(upper []Value) Row {
	cells := make([]Value, max(len(r.Cells), len(upper)))
	copy(cells, r.Cells)
	for column, title := range upper {
		labelsItsNeighbour := strings.HasSuffix(title.Text, ":") || strings.HasSuffix(title.Text, "：")
		if cells[column].blank() && !labelsItsNeighbour && !slices.Contains(r.Cells, title) {
			cells[column] = title
		}
	}
	r.Cells = cells
	return r
}

// dividesGroup reports whether a row has a cell under a blank, as it has under a title that spans columns.
func dividesGroup(upper, lower Row) bool {
	for column, cell := range lower.Cells {
		if !cell.blank() && upper.At(column).blank() {
			return true
		}
	}
	return false
}
