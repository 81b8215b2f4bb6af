package ui

import (
	"bytes"
	"regexp"
)

var (
	// hyphenated finds a date, or a negative amount, which would read as a credit if its minus were left behind.
	hyphenated = regexp.MustCompile(`\b(19|20)\d\d-\d\d(-\d\d)?\b|-¥[\d,]+\.\d\d`)
	// plainTextTag starts the elements that can hold no markup, and the one that needs none.
	plainTextTag = regexp.MustCompile(`^<(textarea|option|title|text|time)\b`)
)

// KeepFiguresWhole marks up each date and negative amount in a rendered page's text, so that it does not wrap at a hyphen.
// No style can do that to a date inside a sentence, and a non-breaking hyphen would spoil copying and searching.
// It relies on templ having escaped every angle bracket that is not part of a tag.
func KeepFiguresWhole(page []byte) []byte {
	var marked []byte
	copied := 0
	for next := 0; ; {
		tagLength := bytes.IndexByte(page[next:], '>') + 1
		textLength := bytes.IndexByte(page[next+tagLength:], '<')
		if tagLength == 0 || textLength < 0 {
			return append(marked, page[copied:]...)
		}
		tag := page[next : next+tagLength]
		start := next + tagLength
		next = start + textLength
		text := page[start:next]
		if !bytes.ContainsRune(text, '-') || !hyphenated.Match(text) || plainTextTag.Match(tag) {
			continue
		}
		// The outer span keeps the sentence one item of a flex or grid parent.
		marked = append(marked, page[copied:start]...)
		marked = append(marked, "<span>"...)
		marked = append(marked, hyphenated.ReplaceAll(text, []byte(`<span class="text-nowrap">$0</span>`))...)
		marked = append(marked, "</span>"...)
		copied = next
	}
}
