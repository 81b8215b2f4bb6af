package sheet

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"simdesk/app/platform/fault"
)

// The limits of a file that is read.
const (
	MaxFileBytes = 200 << 20
	MaxRows      = 1_000_000
	// MaxUnpackedBytes is the most that a workbook may unpack to.
	MaxUnpackedBytes = 1 << 30
	maxRowBytes      = 256 << 10
	// maxColumns bounds a row's memory. Blank cells past it do not count.
	maxColumns = 1024
)

var (
	errEmpty        = fault.Invalid("file", "error.file_empty")
	errFileTooLarge = tooLarge("error.file_too_large", MaxFileBytes>>20)
	errTooLong      = tooLarge("error.file_too_long", MaxRows)
	errUnpacked     = tooLarge("error.workbook_too_large", MaxUnpackedBytes>>20)
	errOldWorkbook  = fault.Invalid("file", "error.workbook_old")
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

// Delimited text has only the first three.
const (
	// AsText may be what a spreadsheet showed for a number.
	AsText Stored = iota
	// AsMarkedText is a workbook's text, or a field that tells Excel that it is text.
	AsMarkedText
	// AsNoValue is a formula's error, or a formula that was saved without its result.
	AsNoValue
	AsNumber
	// AsFormatted is a number that is shown otherwise, such as a date or 00123.
	AsFormatted
)

// Value is a cell that was read, less the space around it.
type Value struct {
	Text   string
	Stored Stored
}

func (v Value) blank() bool { return v.Text == "" }

// Row is a row with something in it.
type Row struct {
	// Line is where an editor or Excel shows its start.
	Line int
	// Cells end with the last that is filled. Width counts the blank fields after it too, and is 0 in a workbook.
	Cells []Value
	Width int
	// Hidden is set for a workbook's row that is hidden or filtered out.
	Hidden bool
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

func (r Row) blank() bool { return !r.Misquoted && len(r.Cells) == 0 }

// put fills a cell to the right of the row's others.
func (r *Row) put(column int, value Value) error {
	if column >= maxColumns {
		return tooLarge("error.too_many_columns", r.Line, maxColumns)
	}
	r.Cells = append(append(r.Cells, make([]Value, column-len(r.Cells))...), value)
	return nil
}

// ColumnName is a column's letters in Excel. Columns count from 0.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // No row reaches past Excel's last column.
	return name
}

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

// checkAllRows meets whatever would refuse the whole file, before any row is handed out.
func (t *Table) checkAllRows() error { return t.Each(func(Row) error { return nil }) }
