package sheet

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// textCollector collects the text of a cell or a shared string, while walk steps through a part's elements.
type textCollector struct {
	// text is that of the <t> and <v> elements since it was last taken, and formula that of <f>.
	text, formula []byte
	into          *[]byte
	phonetic      bool
}

func (w *Workbook) walk(part string, collector *textCollector, start func(xml.StartElement) error, end func(name string) error) error {
	contents, err := w.open(part)
	if err != nil {
		return errDamaged
	}
	defer contents.Close()
	limited := &io.LimitedReader{R: contents}
	decoder := xml.NewDecoder(limited)
	for depth := 0; ; {
		limited.N = maxTokenBytes
		token, err := decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			collector.enter(token.Name.Local)
			err = start(token)
		case xml.EndElement:
			depth--
			collector.leave(token.Name.Local)
			err = end(token.Name.Local)
		case xml.CharData:
			if collector.into != nil && len(*collector.into) <= maxRowBytes {
				*collector.into = append(*collector.into, token...)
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

func (collector *textCollector) enter(name string) {
	switch {
	case name == "rPh":
		collector.phonetic = true
	case name == "f":
		collector.into = &collector.formula
	case name == "v", name == "t" && !collector.phonetic:
		collector.into = &collector.text
	}
}

func (collector *textCollector) leave(name string) {
	collector.into = nil
	if name == "rPh" {
		collector.phonetic = false
	}
}

// Excel writes a character that XML cannot hold as _x000D_.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (collector *textCollector) take() string {
	text := string(collector.text)
	collector.text = collector.text[:0]
	collector.formula = collector.formula[:0]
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
