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

// maxIdentifier is the length of the longest identifier.
const maxIdentifier = 64

// Identifier checks a name that stands in URLs and files: letters, digits and
// "-_.:", beginning with a letter or digit.
func Identifier(field, text string) (string, error) {
	text, err := RequiredLine(field, text, maxIdentifier)
	for i, r := range text {
		alphanumeric := unicode.IsLetter(r) || unicode.IsDigit(r)
		innerPunctuation := i > 0 && strings.ContainsRune("-_.:", r)
		if !alphanumeric && !innerPunctuation {
			return "", Invalid(field, "error.bad_identifier")
		}
	}
	return text, err
}

// OneOf refuses a value that is not among the choices.
func OneOf[T ~string](field string, value T, choices ...T) error {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if value == choice {
			return nil
		}
		names[i] = string(choice)
	}
	return Invalid(field, "error.one_of", strings.Join(names, ", "))
}

// TakenInAnyCase refuses a new name that differs from an existing one only in upper and lower case.
func TakenInAnyCase(field, name string) *Error {
	return Conflict("error.taken_in_any_case", name).On(field)
}
