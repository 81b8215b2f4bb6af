package carrier

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

const maxMessageRunes = 300

// Hiding returns a client whose errors also hide these values, such as a token.
func (c Client) Hiding(secrets ...string) Client {
	c.secrets = slices.Clip(c.secrets)
	for _, secret := range secrets {
		if secret != "" {
			c.secrets = append(c.secrets, secret, url.QueryEscape(secret))
		}
	}
	return c
}

// Refused is the failure of a request that is known to have changed nothing.
func (c Client) Refused(remedy Remedy, format string, args ...any) error {
	return &Error{Remedy: remedy, Kind: KindRefused, Message: c.scrub(fmt.Sprintf(format, args...)), NoEffect: true}
}

// Unanswered is the failure of a request that may have been carried out.
func (c Client) Unanswered(remedy Remedy, format string, args ...any) error {
	return &Error{Remedy: remedy, Kind: KindUnavailable, Message: c.scrub(fmt.Sprintf(format, args...))}
}

// Unreadable is the failure of a request whose reply makes no sense.
func (c Client) Unreadable(format string, args ...any) error {
	return KindUnreadable.Of(c.Unanswered(Retry, "unreadable reply: %s", fmt.Sprintf(format, args...)))
}

// scrub makes a carrier's text fit to store and show: no secrets, one line of
// valid UTF-8, and short. It cuts last, or half a secret could remain.
func (c Client) scrub(text string) string {
	// Longest first, since one secret may begin with another.
	var pairs []string
	for _, secret := range slices.SortedFunc(slices.Values(c.secrets), longerFirst) {
		pairs = append(pairs, secret, "***")
	}
	runes := []rune(strings.NewReplacer(pairs...).Replace(text))
	if len(runes) > maxMessageRunes {
		runes = append(runes[:maxMessageRunes], '…')
	}
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return strings.TrimSpace(string(runes))
}

func longerFirst(a, b string) int { return cmp.Compare(len(b), len(a)) }
