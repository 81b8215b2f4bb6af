package fault

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line trims one line of typed text. It refuses control characters, and more
// than limit characters.
func Line(field, text string, limit int) (string, error) {
	return checked(field, text, limit, unicode.IsControl)
}

// RequiredLine is Line for text that may not be blank.
func RequiredLine(field, text string, limit int) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", Invalid(field, "error.required")
	}
	return Line(field, text, limit)
}

// Paragraph is Line for text that may hold line breaks and tabs.
func Paragraph(field, text string, limit int) (string, error) {
	return checked(field, strings.ReplaceAll(text, "\r\n", "\n"), limit, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	})
}

// Between refuses a number outside low to high, both included.
func Between(field string, value, low, high int64) error {
	if value < low || value > high {
		return Invalid(field, "error.out_of_range", strconv.FormatInt(low, 10), strconv.FormatInt(high, 10))
	}
	return nil
}

func checked(field, text string, limit int, forbidden func(rune) bool) (string, error) {
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, forbidden) {
		return "", Invalid(field, "error.control_characters")
	}
	if utf8.RuneCountInString(text) > limit {
		return "", Invalid(field, "error.too_long", strconv.Itoa(limit))
	}
	return text, nil
}
