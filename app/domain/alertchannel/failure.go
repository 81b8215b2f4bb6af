package alertchannel

import (
	"net/http"
	"time"
)

// Reason is why an attempt failed.
type Reason string

// The reasons. The last four come with a Code.
const (
	OutOfReach       Reason = "out_of_reach"
	Unreachable      Reason = "unreachable"
	TimedOut         Reason = "timed_out"
	BadCertificate   Reason = "bad_certificate"
	BadReply         Reason = "bad_reply"
	MailSession      Reason = "mail_session"
	Unreadable       Reason = "unreadable"
	HTTPStatus       Reason = "http_status"
	ServiceCode      Reason = "service_code"
	MailCode         Reason = "mail_code"
	MailSignIn       Reason = "mail_sign_in"
	RecipientRefused Reason = "recipient_refused"
)

// Reasons lists every reason.
var Reasons = []Reason{
	OutOfReach, Unreachable, TimedOut, BadCertificate, BadReply, MailSession, Unreadable, HTTPStatus, ServiceCode, MailCode, MailSignIn,
	RecipientRefused,
}

// Failure is all that is kept of a failed attempt. It has no text: an error's
// would quote the URL, and a reply's would show what stands at that address.
type Failure struct {
	Reason Reason `json:"reason"`
	Code   int    `json:"code,omitempty"`
	// Recipients are those of the channel's own addresses that the mail server refused.
	Recipients []string `json:"recipients,omitempty"`
	// Final is set when trying again cannot help.
	Final bool `json:"-"`
	// Wait is how long the receiver asked to be left alone.
	Wait time.Duration `json:"-"`
}

// IsGone reports whether the receiver said that it wants no more messages.
func (f *Failure) IsGone() bool {
	return f != nil && f.Reason == HTTPStatus && f.Code == http.StatusGone
}
