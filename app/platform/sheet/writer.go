// Package sheet reads and writes spreadsheets a row at a time.
package sheet

import (
	"io"
	"time"

	"simdesk/app/platform/fault"
)

// Format is a kind of file, by its extension.
type Format string

// The formats that can be written.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// ParseFormat refuses a format that cannot be written.
func ParseFormat(name string) (Format, error) {
	return Format(name), fault.OneOf("format", Format(name), CSV, XLSX)
}

// ContentType is the format's media type.
func (f Format) ContentType() string {
	if f == XLSX {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// Writer writes one table. Its memory does not grow with the rows.
type Writer interface {
	// Write adds a row.
	Write(row ...Cell) error
	// Finish completes the file. XLSX sends nothing before it, so its errors
	// can still be shown. CSV sends rows as they come: after an error the
	// caller must break the transfer, or the part would pass for the whole.
	Finish() error
	// Close frees temporary files, whether or not the file was finished.
	Close() error
}

// NewWriter starts a file whose first row is the header.
func NewWriter(out io.Writer, format Format, header ...string) (Writer, error) {
	titles := make([]Cell, len(header))
	for i, title := range header {
		titles[i] = Text(title)
	}
	if format == XLSX {
		return newXLSXWriter(out, titles)
	}
	return newCSVWriter(out, titles)
}

// Cell is a value to write. The zero Cell is blank.
type Cell struct {
	kind   cellKind
	text   string
	number float64
	time   time.Time
}

type cellKind int

const (
	blankCell cellKind = iota
	textCell
	identifierCell
	numberCell
	timeCell
	dayCell
)

// Text is words, which never become a formula, a number or a date.
func Text(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{kind: textCell, text: text}
}

// Identifier is text that Excel must not take for a number, such as a serial number of 20 digits.
func Identifier(id string) Cell {
	if id == "" {
		return Cell{}
	}
	return Cell{kind: identifierCell, text: id}
}

// Number is a quantity, exact to 15 digits.
func Number[N ~int | ~int16 | ~int32 | ~int64 | ~float64](n N) Cell {
	return Cell{kind: numberCell, number: float64(n)}
}

// Time is a moment to the second, as the clocks of t's zone show it. The zero
// time is blank.
func Time(t time.Time) Cell {
	if t.IsZero() {
		return Cell{}
	}
	return Cell{kind: timeCell, time: t.Truncate(time.Second)}
}

// Day is the date that the calendars of t's zone show.
func Day(t time.Time) Cell {
	return Cell{kind: dayCell, time: time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)}
}
