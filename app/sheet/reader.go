package sheet

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"simdesk/app/fault"
)

// The limits of a file that is read.
const (
	MaxFileBytes = 200 << 20
	MaxRows      = 1_000_000
	// MaxUnpackedBytes is the most that a workbook may unpack to.
	MaxUnpackedBytes = 1 << 30
	maxRowBytes      = 256 << 10
	// headRows is how many filled rows are searched for the header.
	headRows = 50
)

// ErrNoHeader refuses a file in which no row is a header.
var ErrNoHeader = errors.New("no header row")

var (
	errEmpty        = fault.Invalid("file", "error.file_empty")
	errFileTooLarge = tooLarge("error.file_too_large", MaxFileBytes>>20)
	errTooLong      = tooLarge("error.file_too_long", MaxRows)
	errUnpacked     = tooLarge("error.workbook_too_large", MaxUnpackedBytes>>20)
	errOldWorkbook  = fault.Invalid("file", "error.workbook_old")
	// errEnough ends a scan early.
	errEnough = errors.New("enough rows")
)

func tooLarge(key string, args ...int) error {
	refusal := fault.New(fault.CodeTooLarge, key).On("file")
	for _, arg := range args {
		refusal.Args = append(refusal.Args, strconv.Itoa(arg))
	}
	return refusal
}

// File is delimited text or an XLSX workbook. Its contents say which.
type File struct {
	io.ReaderAt
	Size int64
	// Encoding applies to text that has no byte-order mark.
	Encoding Encoding
}

// Stored is how a cell keeps its value.
type Stored int8

// Delimited text has only AsText.
const (
	AsText Stored = iota
	AsNumber
	// AsFormatted is a number that is shown otherwise, such as a date or 00123.
	AsFormatted
	// AsFormula was saved without its result.
	AsFormula
)

// Value is a cell that was read, less the space around it.
type Value struct {
	Text   string
	Stored Stored
}

// Row is a row with something in it.
type Row struct {
	// Line is where an editor or Excel shows its start.
	Line  int
	Cells []Value
	// Misquoted is set when a stray quotation mark leaves its cells in doubt.
	Misquoted bool
}

// At returns the cell in a column, which is blank past the row's end.
func (r Row) At(column int) Value {
	if column < 0 || column >= len(r.Cells) {
		return Value{}
	}
	return r.Cells[column]
}

func (r Row) blank() bool {
	return !r.Misquoted && !slices.ContainsFunc(r.Cells, func(v Value) bool { return v.Text != "" })
}

// HeaderScore says how many of a row's cells name a column, or 0 if it is no header.
type HeaderScore func(Row) int

// Table is the rows under a file's header. Its memory does not grow with them.
type Table struct {
	Header Row
	// Above is the title and whatever else precedes the header. First is the start of what follows it.
	Above, First []Row
	// A table has a Workbook, or else the Separator of its text.
	Workbook  *Workbook
	Separator rune

	score int
	// scan visits every row from the top, until visit fails.
	scan func(visit func(Row) error) error
}

// Open finds a file's table. The header decides the separator, or the sheet.
func Open(file File, score HeaderScore) (*Table, error) {
	switch {
	case file.Size == 0:
		return nil, errEmpty
	case file.Size > MaxFileBytes:
		return nil, errFileTooLarge
	}
	magic := make([]byte, min(4, file.Size))
	if _, err := file.ReadAt(magic, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch {
	case bytes.Equal(magic, []byte("PK\x03\x04")):
		return openWorkbook(file, score)
	case bytes.Equal(magic, []byte("\xD0\xCF\x11\xE0")):
		return nil, errOldWorkbook
	default:
		return openText(file, score)
	}
}

// Each visits the rows under the header, until visit fails.
func (t *Table) Each(visit func(Row) error) error {
	rows := 0
	return t.scan(func(row Row) error {
		if row.Line <= t.Header.Line || row.blank() {
			return nil
		}
		if rows++; rows > MaxRows {
			return errTooLong
		}
		return visit(row)
	})
}

// Close frees temporary files.
func (t *Table) Close() {
	if t.Workbook != nil {
		t.Workbook.strings.close()
	}
}

// survey meets whatever would refuse the whole file, before any row is handed out.
func (t *Table) survey() error { return t.Each(func(Row) error { return nil }) }

// findHeader returns the table whose header is among a scan's first rows, or nil.
// It may return both a table and an error from further down.
func findHeader(scan func(func(Row) error) error, score HeaderScore) (*Table, error) {
	t := &Table{scan: scan}
	err := scan(func(row Row) error {
		if row.blank() {
			return nil
		}
		switch known := score(row); {
		// Of two headers in a row, the upper names groups of columns.
		case known > t.score && len(t.First) == 0:
			t.Header, t.score = row, known
		case t.score == 0:
			t.Above = append(t.Above, row)
		default:
			t.First = append(t.First, row)
		}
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
