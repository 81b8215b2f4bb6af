package sheet

import (
	"archive/zip"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"simdesk/app/platform/fault"
)

// MaxXLSXRows is how many rows a worksheet holds under its header.
const MaxXLSXRows = excelize.TotalRows - 1

// ErrTooManyRows refuses a workbook of more than MaxXLSXRows rows.
var ErrTooManyRows = fault.New(fault.CodeTooLarge, "error.too_many_rows_for_xlsx", strconv.Itoa(MaxXLSXRows))

const (
	textFormat  = 49 // Excel's "@": the cell stays text when it is edited.
	timeFormat  = "yyyy-mm-dd hh:mm:ss"
	dayFormat   = "yyyy-mm-dd"
	columnWidth = 23 // Twenty digits or a time fit.
)

// xlsxWriter gathers its rows in a temporary file, and zips them in Finish.
type xlsxWriter struct {
	book                   *excelize.File
	stream                 *excelize.StreamWriter
	textStyle, numberStyle int
	timeStyle, dayStyle    int
	rows                   int
	values                 []any
}

func newXLSXWriter(out io.Writer, header []Cell) (Writer, error) {
	w := &xlsxWriter{book: excelize.NewFile()}
	// Left alone, excelize builds the whole archive in memory.
	w.book.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(out) })
	if err := w.start(header); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *xlsxWriter) start(header []Cell) (err error) {
	if w.textStyle, err = w.book.NewStyle(&excelize.Style{NumFmt: textFormat}); err != nil {
		return err
	}
	// A style of its own, or a number would take its column's.
	if w.numberStyle, err = w.book.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Horizontal: "right"}}); err != nil {
		return err
	}
	if w.timeStyle, err = w.book.NewStyle(&excelize.Style{CustomNumFmt: new(timeFormat)}); err != nil {
		return err
	}
	if w.dayStyle, err = w.book.NewStyle(&excelize.Style{CustomNumFmt: new(dayFormat)}); err != nil {
		return err
	}
	if w.stream, err = w.book.NewStreamWriter(w.book.GetSheetName(0)); err != nil {
		return err
	}
	return errors.Join(
		w.stream.SetColWidth(1, len(header), columnWidth),
		// What staff type into a template's empty cells must stay text too.
		w.stream.SetColStyle(1, len(header), w.textStyle),
		w.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		w.Write(header...),
	)
}

func (w *xlsxWriter) Write(row ...Cell) error {
	if w.rows > MaxXLSXRows {
		return ErrTooManyRows
	}
	w.rows++
	w.values = w.values[:0]
	for _, cell := range row {
		w.values = append(w.values, w.value(cell))
	}
	return w.stream.SetRow("A"+strconv.Itoa(w.rows), w.values)
}

func (w *xlsxWriter) value(cell Cell) any {
	switch cell.kind {
	case blankCell:
		return nil
	case numberCell:
		return excelize.Cell{StyleID: w.numberStyle, Value: cell.number}
	case timeCell:
		return excelize.Cell{StyleID: w.timeStyle, Value: cell.time}
	case dayCell:
		return excelize.Cell{StyleID: w.dayStyle, Value: cell.time}
	default:
		return excelize.Cell{StyleID: w.textStyle, Value: workbookText(cell.text)}
	}
}

// workbookText escapes only text that looks escaped. A typed cell is never a formula,
// but its text is unescaped when it is read, since the workbook may have been saved from CSV.
func workbookText(text string) string {
	if strings.HasPrefix(text, "'") {
		return Escape(text)
	}
	return text
}

func (w *xlsxWriter) Finish() error {
	if err := w.stream.Flush(); err != nil {
		return err
	}
	return w.book.Write(io.Discard) // The zip writer set at the start has the real destination.
}

func (w *xlsxWriter) Close() error { return w.book.Close() }
