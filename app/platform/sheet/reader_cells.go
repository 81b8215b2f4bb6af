package sheet

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"regexp"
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

// walker steps through a part's elements, and gathers the text of a cell or a shared string.
type walker struct {
	// text is that of the <t> and <v> elements since it was last taken, and formula that of <f>.
	text, formula []byte
	into          *[]byte
	phonetic      bool
}

func (w *Workbook) walk(part string, k *walker, start func(xml.StartElement) error, end func(name string) error) error {
	contents, err := w.open(part)
	if err != nil {
		return errDamaged
	}
	defer contents.Close()
	ration := &io.LimitedReader{R: contents}
	decoder := xml.NewDecoder(ration)
	for depth := 0; ; {
		ration.N = maxTokenBytes
		token, err := decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			k.enter(token.Name.Local)
			err = start(token)
		case xml.EndElement:
			depth--
			k.into, k.phonetic = nil, k.phonetic && token.Name.Local != "rPh"
			err = end(token.Name.Local)
		case xml.CharData:
			if k.into != nil && len(*k.into) <= maxRowBytes {
				*k.into = append(*k.into, token...)
			}
		case nil:
			if errors.Is(err, io.EOF) && depth == 0 {
				return nil
			}
			return errDamaged
		}
		if err != nil {
			return err
		}
	}
}

func (k *walker) enter(name string) {
	switch {
	case name == "rPh":
		k.phonetic = true
	case name == "f":
		k.into = &k.formula
	case name == "v", name == "t" && !k.phonetic:
		k.into = &k.text
	}
}

// Excel writes a character that XML cannot hold as _x000D_.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (k *walker) take() string {
	text := string(k.text)
	k.text, k.formula = k.text[:0], k.formula[:0]
	if strings.Contains(text, "_x") {
		text = escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16) // The pattern admits only these digits.
			return string(rune(code))
		})
	}
	return trim(text)
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// sharedStrings keeps a workbook's texts in a temporary file, and where each ends in memory.
type sharedStrings struct {
	file *os.File
	ends []uint32
}

func (w *Workbook) loadStrings(part string) (err error) {
	if !w.has(part) {
		return nil
	}
	s := &w.strings
	if s.file, err = os.CreateTemp("", "simdesk-strings-"); err != nil {
		return err
	}
	os.Remove(s.file.Name()) // Where an open file can be removed, not even a kill leaves it behind.
	out, k, size := bufio.NewWriterSize(s.file, 64<<10), new(walker), 0
	err = w.walk(part, k, func(xml.StartElement) error { return nil }, func(name string) error {
		if name != "si" {
			return nil
		}
		if len(s.ends) == maxStrings {
			return errUnpacked
		}
		n, err := out.WriteString(k.take())
		size += n
		s.ends = append(s.ends, uint32(size))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func (s *sharedStrings) at(index string) (string, error) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(s.ends) {
		return "", errDamaged
	}
	var start uint32
	if i > 0 {
		start = s.ends[i-1]
	}
	text := make([]byte, s.ends[i]-start)
	_, err = s.file.ReadAt(text, int64(start))
	return string(text), err
}

func (s *sharedStrings) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}

// sheetScan is one pass over a worksheet.
type sheetScan struct {
	*Workbook
	walker
	visit func(Row) error
	row   Row
	// column, kind and style are the present cell's.
	column      int
	kind, style string
	// Shared strings let a sheet say more than its size, so what it says is counted too.
	rowBytes, sheetBytes int
}

func (w *Workbook) scan(part string, visit func(Row) error) error {
	w.Merges, w.lastRow = nil, 0
	s := &sheetScan{Workbook: w, visit: visit}
	return w.walk(part, &s.walker, s.start, s.end)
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
		s.column, s.rowBytes = 0, 0
		if number := attribute(element, "r"); number != "" {
			s.row.Line, err = strconv.Atoi(number)
		}
		if s.row.Line <= above {
			return errDamaged
		}
	case "c":
		s.take()
		s.column, s.kind, s.style = s.column+1, attribute(element, "t"), attribute(element, "s")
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
		if s.rowBytes += gap + len(value.Text); s.rowBytes > maxRowBytes {
			return errRowTooLong(s.row.Line)
		}
		return s.row.put(s.column-1, value)
	case "row":
		if s.sheetBytes += s.rowBytes; s.sheetBytes > MaxUnpackedBytes {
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
	return v, err
}
