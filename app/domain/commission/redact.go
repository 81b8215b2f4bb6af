package commission

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"simdesk/app/carrier"
)

const (
	// A value of up to longestCode bytes is a code or a flag, and identifies nobody.
	longestCode = 3
	// longestBody is how much of one request or reply is kept.
	longestBody = 16 << 10
)

// A field's value is replaced unless its name says that it is harmless, so a field that nobody foresaw is safe too.
var (
	secretName = regexp.MustCompile(`(?i)token|secret|passw|sign|key|id$|(account|cust|group|user|apn)_?(name|code)`)
	figureName = regexp.MustCompile(`(?i)amount|usage|volume|bytes|total|date|time|month|cycle`)
	wordsName  = regexp.MustCompile(`(?i)status|state|code|unit|type|reason|message|msg|desc|version|^accept$|^ttl$`)
)

var (
	jsonToken   = regexp.MustCompile(`"((?:[^"\\]|\\.)*)("\s*:|"|$)|-?[0-9][0-9.eE+-]*`)
	markupToken = regexp.MustCompile(`<!\[CDATA\[(?s:.*?)\]\]>|<[/?!]?([\w:]+)[^<>]*>|<?[^<]+`)
	namedValue  = regexp.MustCompile(`(\w+)=("[^"]*"|'[^']*'|[^&\s"'<>]+)`)
	fieldName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// identifier is an ICCID, or anything with a run of digits as long as a phone number's.
	identifier   = regexp.MustCompile(`\b89[0-9A-Za-z]{17,18}\b|[0-9A-Za-z]*[0-9]{10}[0-9A-Za-z]*|[\w.+-]+@[\w.-]+`)
	maybeAddress = regexp.MustCompile(`(?:[0-9]{1,3}\.){3}[0-9]{1,3}|[0-9A-Fa-f]*:[0-9A-Fa-f:]+`)
)

// Redact writes exchanges and failures as text for a bug report. Credentials, tokens, signatures, card numbers, names and
// addresses are replaced, the same value always by the same label. Figures, dates and codes stay. Private values are replaced too.
func Redact(exchanges []carrier.Exchange, findings []Finding, private ...string) string {
	r := &redactor{labels: map[string]string{}, known: strings.NewReplacer()}
	for _, exchange := range exchanges {
		private = slices.Concat(private, exchange.Secrets)
	}
	for _, value := range private {
		r.label(value)
	}
	// The first pass learns the values, since a message may quote one before the field that gives it away.
	r.write(exchanges, findings)
	var pairs []string
	for _, value := range slices.SortedFunc(maps.Keys(r.labels), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, value, r.labels[value])
	}
	r.known = strings.NewReplacer(pairs...)
	return strings.ToValidUTF8(strings.ReplaceAll(r.write(exchanges, findings), "\x00", ""), "?")
}

type redactor struct {
	labels map[string]string
	known  *strings.Replacer
}

func (r *redactor) write(exchanges []carrier.Exchange, findings []Finding) string {
	var lines []string
	for _, f := range findings {
		if f.Failed() {
			lines = append(lines, fmt.Sprintf("! %s: %s", f.Call, r.prose(f.Error)))
		}
	}
	for _, e := range exchanges {
		lines = append(lines, "", fmt.Sprintf("> %s %s", e.Method, r.text(e.Path)))
		for _, name := range slices.Sorted(maps.Keys(e.Header)) {
			lines = append(lines, fmt.Sprintf("> %s: %s", name, r.value(name, strings.Join(e.Header[name], ", "))))
		}
		if len(e.Body) > 0 {
			lines = append(lines, "> "+r.body(e.Body))
		}
		if e.Reply.Status == 0 {
			lines = append(lines, "< no reply")
		} else {
			lines = append(lines, fmt.Sprintf("< HTTP %d", e.Reply.Status), "< "+r.body(e.Reply.Body))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// body works on the text and not on a parsed value, since the replies that matter most are those that do not parse.
func (r *redactor) body(raw []byte) string {
	text := strings.TrimSpace(string(raw))
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		text = r.json(text)
	} else {
		text = r.markup(text)
	}
	if len(text) > longestBody {
		return text[:longestBody] + "…"
	}
	return text
}

// markup is for XML, an error page or plain text.
func (r *redactor) markup(text string) string {
	name := ""
	return markupToken.ReplaceAllStringFunc(text, func(token string) string {
		parts := markupToken.FindStringSubmatch(token)
		if name == "" || parts[1] != "" {
			name = parts[1]
			return r.text(token)
		}
		return r.value(name, strings.TrimSpace(token))
	})
}

func (r *redactor) json(text string) string {
	name := "" // The items of a list go by the list's name.
	return jsonToken.ReplaceAllStringFunc(text, func(token string) string {
		parts := jsonToken.FindStringSubmatch(token)
		switch {
		case !strings.HasPrefix(token, `"`):
			return r.value(name, token)
		case !strings.HasSuffix(token, ":"):
			return `"` + r.value(name, parts[1]) + parts[2]
		case fieldName.MatchString(parts[1]):
			name = parts[1]
			return identifier.ReplaceAllStringFunc(token, r.label)
		default: // A key that is itself data, such as a rate plan's name.
			name = ""
			return `"` + r.label(parts[1]) + parts[2]
		}
	})
}

// text is prose that may also hold name=value pairs, as a query does.
func (r *redactor) text(text string) string {
	return r.prose(namedValue.ReplaceAllStringFunc(text, func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		bare := strings.Trim(value, `"'`)
		return name + "=" + strings.Replace(value, bare, r.value(name, bare), 1)
	}))
}

func (r *redactor) value(name, value string) string {
	switch {
	case len(value) <= longestCode, value == "true", value == "false":
		return cmp.Or(r.labels[value], value)
	case secretName.MatchString(name):
		return r.label(value)
	case wordsName.MatchString(name):
		return r.prose(value)
	case figureName.MatchString(name):
		return cmp.Or(r.labels[value], value)
	default:
		return r.label(value)
	}
}

func (r *redactor) prose(text string) string {
	text = identifier.ReplaceAllStringFunc(r.known.Replace(text), r.label)
	return maybeAddress.ReplaceAllStringFunc(text, func(found string) string {
		if _, err := netip.ParseAddr(found); err != nil {
			return found
		}
		return r.label(found)
	})
}

func (r *redactor) label(value string) string {
	if value != "" && r.labels[value] == "" {
		r.labels[value] = fmt.Sprintf("HIDDEN_%d", len(r.labels)+1)
	}
	return r.labels[value]
}
