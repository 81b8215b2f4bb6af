package sheet

import (
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// maxTokenBytes bounds what the XML decoder holds at once.
	maxTokenBytes = 1 << 20
	maxStrings    = 16 << 20
	maxMerges     = 10_000
)

// sheetScan is one pass over a worksheet.
type sheetScan struct {
	*Workbook
	textCollector
	visit func(Row) error
	row   Row
	// column, kind and style are the present cell's.
	column      int
	kind, style string
	// Shared strings let a sheet say more than its size, so what it says is counted too.
	rowBytes, sheetBytes int
}

func (w *Workbook) scan(part string, visit func(Row) error) error {
	w.Merges = nil
	w.lastRow = 0
	s := &sheetScan{Workbook: w, visit: visit}
	return w.walk(part, &s.textCollector, s.start, s.end)
}

func (s *sheetScan) start(element xml.StartElement) (err error) {
	switch element.Name.Local {
	case "dimension":
		_, last, _ := strings.Cut(attribute(element, "ref"), ":")
		_, s.lastRow, _ = excelize.CellNameToCoordinates(last) // It is only a hint.
	case "row":
		above := s.row.Line
		hidden, _ := strconv.ParseBool(attribute(element, "hidden")) // Most rows do not say.
		s.row = Row{Line: above + 1, Hidden: hidden}
		s.column = 0
		s.rowBytes = 0
		if number := attribute(element, "r"); number != "" {
			s.row.Line, err = strconv.Atoi(number)
		}
		if s.row.Line <= above {
			return errDamaged
		}
	case "c":
		s.take()
		s.column++
		s.kind = attribute(element, "t")
		s.style = attribute(element, "s")
		if name := attribute(element, "r"); name != "" {
			s.column, err = excelize.ColumnNameToNumber(strings.TrimRight(name, "0123456789"))
		}
	case "mergeCell":
		s.merge(attribute(element, "ref"))
	}
	if err != nil {
		return errDamaged
	}
	return nil
}

func (s *sheetScan) merge(name string) {
	first, last, _ := strings.Cut(name, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(last)
	if firstErr == nil && lastErr == nil && bottom > top && len(s.Merges) < maxMerges {
		s.Merges = append(s.Merges, Merge{Name: name, FirstColumn: left - 1, LastColumn: right - 1, LastLine: bottom})
	}
}

func (s *sheetScan) end(name string) error {
	switch name {
	case "c":
		value, err := s.value()
		if err != nil || value.Text == "" {
			return err
		}
		gap := s.column - 1 - len(s.row.Cells)
		if gap < 0 {
			return errDamaged
		}
		s.rowBytes += gap + len(value.Text)
		if s.rowBytes > maxRowBytes {
			return errRowTooLong(s.row.Line)
		}
		return s.row.put(s.column-1, value)
	case "row":
		s.sheetBytes += s.rowBytes
		if s.sheetBytes > MaxUnpackedBytes {
			return errUnpacked
		}
		return s.visit(s.row)
	}
	return nil
}

func (s *sheetScan) value() (v Value, err error) {
	formula := string(s.formula)
	v = Value{Text: s.take(), Stored: AsMarkedText}
	switch {
	case v.Text == "" && formula != "" && s.kind != "str":
		if v.Text = unmark("=" + formula); v.Text == "="+formula {
			v.Stored = AsNoValue
		}
	case v.Text == "":
	case s.kind == "s":
		v.Text, err = s.strings.at(v.Text)
	case s.kind == "e":
		v.Stored = AsNoValue
	case s.kind == "b" && v.Text == "0":
		v.Text = "FALSE"
	case s.kind == "b":
		v.Text = "TRUE"
	case s.kind == "" || s.kind == "n":
		v.Stored = AsNumber
		if style, _ := strconv.Atoi(s.style); style >= 0 && style < len(s.formatted) && s.formatted[style] {
			v.Stored = AsFormatted
		}
	}
	v.Text = Unescape(v.Text) // A workbook that was saved from our CSV has kept its apostrophes.
	return v, err
}
