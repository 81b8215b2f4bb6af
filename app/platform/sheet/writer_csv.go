package sheet

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

type csvWriter struct {
	out    *csv.Writer
	fields []string
}

func newCSVWriter(out io.Writer, header []Cell) (Writer, error) {
	buffered := bufio.NewWriterSize(out, 64<<10)
	// Without a byte-order mark, Excel reads the file in the system's code page.
	if _, err := buffered.WriteString("\uFEFF"); err != nil {
		return nil, err
	}
	w := &csvWriter{out: csv.NewWriter(buffered)}
	return w, w.Write(header...)
}

func (w *csvWriter) Write(row ...Cell) error {
	w.fields = w.fields[:0]
	for _, cell := range row {
		w.fields = append(w.fields, csvField(cell))
	}
	return w.out.Write(w.fields)
}

func (w *csvWriter) Finish() error {
	w.out.Flush()
	return w.out.Error()
}

func (w *csvWriter) Close() error { return nil }

// textMark ends a field that Excel must keep as text. Excel does not draw it.
// Unlike ="…" it is no formula, and trimming the field removes it.
const textMark = "\t"

// couldBeValue matches the text that a spreadsheet may turn into a number, a date, a time or a truth value.
var couldBeValue = regexp.MustCompile(`(?i)^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -]\d[\d ,-]*|` +
	`[-+(.¥￥$€]*\p{Nd}([-+\p{Nd} .,/:%)e年月日时分秒]|[ap]m)*)$`)

func csvField(cell Cell) string {
	switch cell.kind {
	case identifierCell:
		return Escape(cell.text) + textMark
	case numberCell:
		return strconv.FormatFloat(cell.number, 'f', -1, 64)
	case timeCell:
		return cell.time.Format(time.DateTime)
	case dayCell:
		return cell.time.Format(time.DateOnly)
	default:
		if isErrorName(cell.text) || couldBeValue.MatchString(cell.text) {
			return Escape(cell.text) + textMark
		}
		return Escape(cell.text)
	}
}

// Escape puts an apostrophe before CSV text that could start a formula. Text
// that already looks escaped gets one more, so that Unescape is its exact
// inverse.
func Escape(text string) string {
	if formulaAfterApostrophes(text) {
		return "'" + text
	}
	return text
}

// Unescape returns the text that Escape was given.
func Unescape(field string) string {
	if formulaAfterApostrophes(field) {
		return strings.TrimPrefix(field, "'")
	}
	return field
}

// formulaAfterApostrophes counts full-width signs, which East Asian Excel
// accepts, and white space, behind which a sign may hide.
func formulaAfterApostrophes(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "'"))
	return strings.ContainsRune("=+-@＝＋－＠", first) || unicode.IsSpace(first)
}
