// Package i18n puts the product's sentences into Chinese or English.
//
// They live in locales/AREA.zh.toml and locales/AREA.en.toml. {0}, {1} and so
// on stand for arguments. An English pair such as ["{0} card", "{0} cards"] is
// chosen from by the first argument.
package i18n

import (
	"context"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"simdesk/app/platform/fault"
)

// Language is one that the product speaks.
type Language string

// The languages.
const (
	Chinese Language = "zh"
	English Language = "en"
)

// Languages lists them, the default first.
var Languages = []Language{Chinese, English}

// Missing opens what stands in for an undefined key, so that tests can look for it.
const Missing = "⟦"

// Choose returns the first language that one of the wishes asks for, or else
// Chinese. A wish is a language's name or an Accept-Language header.
func Choose(wishes ...string) Language {
	for _, wish := range wishes {
		tags, _, _ := language.ParseAcceptLanguage(wish) // A malformed wish asks for nothing.
		for _, tag := range tags {
			if base, _, _ := tag.Raw(); catalogues()[Language(base.String())] != nil {
				return Language(base.String())
			}
		}
	}
	return Chinese
}

// Both languages group digits alike.
var printer = message.NewPrinter(language.English)

// T returns a sentence. Whole numbers among args get thousands separators, so
// pass an id as a string.
func (l Language) T(key string, args ...any) string {
	found := catalogues()[l][key]
	if found.text == "" {
		return Missing + key + "⟧"
	}
	if len(args) == 0 {
		return found.text
	}
	var replacements []string
	for i, arg := range args {
		replacements = append(replacements, "{"+strconv.Itoa(i)+"}", printer.Sprint(arg))
	}
	text := found.text
	if firstArg := replacements[1]; firstArg == "1" && found.singular != "" {
		text = found.singular
	}
	return strings.NewReplacer(replacements...).Replace(text)
}

// Fault returns a fault's sentence, to stand beside its field.
func (l Language) Fault(f *fault.Error) string {
	args := make([]any, len(f.Args))
	for i, arg := range f.Args {
		args[i] = arg
	}
	return l.T(f.Key, args...)
}

// FaultWithField is Fault led by the field's name, for where there is no form.
func (l Language) FaultWithField(f *fault.Error) string {
	if f.Field == "" {
		return l.Fault(f)
	}
	return l.T("ui.labelled", f.Field, l.Fault(f))
}

// Undefined returns the keys, each prefix and a name, that either language
// lacks. It is for testing a closed set, whose keys are no literals.
func Undefined[Name ~string](prefix string, names ...Name) []string {
	var keys []string
	for _, name := range names {
		key := prefix + string(name)
		if strings.HasPrefix(Chinese.T(key), Missing) || strings.HasPrefix(English.T(key), Missing) {
			keys = append(keys, key)
		}
	}
	return keys
}

type contextKey struct{}

// With returns a context that speaks l.
func With(ctx context.Context, l Language) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// From returns the context's language.
func From(ctx context.Context) Language {
	if l, ok := ctx.Value(contextKey{}).(Language); ok {
		return l
	}
	return Chinese
}
