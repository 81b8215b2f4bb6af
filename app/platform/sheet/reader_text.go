package sheet

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"simdesk/app/platform/fault"
)

// Encoding is how a text file's bytes stand for characters.
type Encoding string

// The encodings. GB18030 includes GBK and GB2312.
const (
	UTF8    Encoding = "utf-8"
	GB18030 Encoding = "gb18030"
)

// Encodings lists them, the default first.
var Encodings = []Encoding{UTF8, GB18030}

// ParseEncoding takes any usual name of the encodings.
func ParseEncoding(label string) (Encoding, error) {
	_, name := charset.Lookup(label)
	if name == "gbk" {
		return GB18030, nil
	}
	return Encoding(name), fault.OneOf("encoding", Encoding(name), Encodings...)
}

// Other returns the encoding to try when this one is refused.
func (e Encoding) Other() Encoding {
	if e == GB18030 {
		return UTF8
	}
	return GB18030
}

const undecodable = "error.file_undecodable"

// IsUndecodable reports whether a file was refused for its encoding.
func IsUndecodable(err error) bool {
	refusal := fault.As(err)
	return refusal != nil && refusal.Key == undecodable
}

const separators = ",\t;|，；"

// usualColumns is the capacity that a row is given at first.
const usualColumns = 16

func openText(file File, score HeaderScore) (*Table, error) {
	var best *Table
	var firstErr error
	for _, separator := range separators {
		t, err := findHeader(func(visit func(Row) error) error { return scanText(file, separator, visit) }, score)
		firstErr = cmp.Or(firstErr, err)
		if t != nil && t.hasBetterHeaderThan(best) {
			t.Separator = separator
			best = t
		}
	}
	if best == nil {
		return nil, cmp.Or(firstErr, ErrNoHeader)
	}
	if err := best.checkAllRows(); err != nil {
		return nil, err
	}
	return best, nil
}

// hasBetterHeaderThan goes by the columns that are known, and then by all of them. Any header is better than none.
func (t *Table) hasBetterHeaderThan(other *Table) bool {
	return other == nil || cmp.Or(t.score-other.score, t.Header.Width-other.Header.Width) > 0
}

func scanText(file File, separator rune, visit func(Row) error) error {
	text, err := charset.NewReader(io.NewSectionReader(file, 0, file.Size), "text/csv; charset="+string(file.Encoding))
	if err != nil {
		return err
	}
	lines := &lineReader{scanner: bufio.NewScanner(text)}
	lines.scanner.Buffer(nil, maxRowBytes)
	lines.scanner.Split(scanLines)
	records := newCSVReader(lines, separator)
	for {
		lines.record = lines.record[:0]
		fields, err := records.Read()
		row := Row{Line: lines.start}
		malformed, _ := errors.AsType[*csv.ParseError](err)
		switch {
		case lines.err != nil:
			return lines.err
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, csv.ErrQuote) && malformed.Line > malformed.StartLine:
			return lines.unclosed()
		case malformed != nil:
			// ="0123" and 5" are fine. Lazy quoting sees only this row, or an open quote would swallow the next ones.
			lazy := newCSVReader(bytes.NewReader(lines.record), separator)
			lazy.LazyQuotes = true
			if fields, err = lazy.Read(); err != nil {
				return err
			}
			row.Misquoted = errors.Is(malformed, csv.ErrQuote) || strings.HasSuffix(fields[len(fields)-1], "\n")
		}
		if err := row.putFields(fields); err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

func (r *Row) putFields(fields []string) error {
	r.Width = len(fields)
	r.Cells = make([]Value, 0, min(len(fields), usualColumns))
	for column, field := range fields {
		if value := fieldValue(field); !value.blank() {
			if err := r.put(column, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func fieldValue(field string) Value {
	trimmed := trim(field)
	if trimmed == "" {
		return Value{}
	}
	switch text := unmark(trimmed); {
	case text != trimmed || strings.HasSuffix(field, textMark):
		return Value{Text: text, Stored: AsMarkedText}
	case isErrorName(text):
		return Value{Text: text, Stored: AsNoValue}
	default:
		return Value{Text: text}
	}
}

var errorName = regexp.MustCompile(`^(#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|#{2,})|(Err|错误)[:：]\d{3})$`)

// isErrorName reports whether Excel or LibreOffice shows a failed cell as this text.
func isErrorName(text string) bool {
	return strings.ContainsAny(text, "#:：") && errorName.MatchString(text)
}

func newCSVReader(text io.Reader, separator rune) *csv.Reader {
	records := csv.NewReader(text)
	records.Comma = separator
	records.FieldsPerRecord = -1
	records.ReuseRecord = true
	records.TrimLeadingSpace = separator != '\t'
	return records
}

// trim also drops a byte-order mark and a fixed-width export's padding.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\uFEFF' || r == '\u200B' })
}

// unmark undoes the two ways in which a field tells Excel that it is text.
func unmark(field string) string {
	if quoted, ok := strings.CutPrefix(field, `="`); ok && strings.Index(quoted, `"`) == len(quoted)-1 {
		return trim(strings.TrimSuffix(quoted, `"`))
	}
	return Unescape(field)
}

// lineReader hands a csv.Reader one line at a time, and so knows the text of the
// record that is being read. It evens out the line ends.
type lineReader struct {
	scanner *bufio.Scanner
	// line counts those read, and start is the record's first.
	line, start    int
	record, unread []byte
	err            error
}

func (f *lineReader) Read(p []byte) (int, error) {
	for len(f.unread) == 0 {
		if err := f.next(); err != nil {
			if !errors.Is(err, io.EOF) {
				f.err = err
			}
			return 0, err
		}
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

func (f *lineReader) next() error {
	f.line++
	if !f.scanner.Scan() {
		if errors.Is(f.scanner.Err(), bufio.ErrTooLong) {
			return errRowTooLong(f.line)
		}
		return cmp.Or(f.scanner.Err(), io.EOF)
	}
	line := bytes.TrimPrefix(f.scanner.Bytes(), []byte("\uFEFF"))
	before := len(f.record)
	switch {
	case bytes.ContainsRune(line, utf8.RuneError):
		return fault.Invalid("encoding", undecodable, strconv.Itoa(f.line))
	case before+len(line) > maxRowBytes:
		return f.unclosed()
	case before == 0 && len(line) == 0:
		return nil
	case before == 0:
		f.start = f.line
	}
	f.record = append(append(f.record, line...), '\n')
	f.unread = f.record[before:]
	return nil
}

func (f *lineReader) unclosed() error {
	return fault.Invalid("file", "error.quote_unclosed", strconv.Itoa(f.start))
}

func errRowTooLong(line int) error { return tooLarge("error.row_too_long", line, maxRowBytes>>10) }

// scanLines is bufio.ScanLines for which a lone carriage return ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
