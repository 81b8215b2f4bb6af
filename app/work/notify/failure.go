package notify

import (
	"crypto/tls"
	"errors"
	"net"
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
	RecipientRefused Reason = "recipient_refused"
)

// Reasons lists every reason.
var Reasons = []Reason{
	OutOfReach, Unreachable, TimedOut, BadCertificate, BadReply, MailSession, Unreadable, HTTPStatus, ServiceCode, MailCode, RecipientRefused,
}

// Failure is all that is kept of a failed attempt. It has no text: an error's
// would quote the URL, and a reply's would show what stands at that address.
type Failure struct {
	Reason Reason `json:"reason"`
	Code   int    `json:"code,omitempty"`
	// Recipients are those of the channel's own addresses that the mail server refused.
	Recipients []string `json:"recipients,omitempty"`
	// final is set when trying again cannot help.
	final bool
	// wait is how long the receiver asked to be left alone.
	wait time.Duration
}

// isGone reports whether the receiver said that it wants no more messages.
func (f *Failure) isGone() bool {
	return f != nil && f.Reason == HTTPStatus && f.Code == http.StatusGone
}

// failureOf sorts an error from the network, and gives any other the fallback reason.
func failureOf(err error, fallback Reason) *Failure {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, errOutOfReach):
		return &Failure{Reason: OutOfReach, final: true}
	case untrusted:
		return &Failure{Reason: BadCertificate}
	case isNetwork && network.Timeout():
		return &Failure{Reason: TimedOut}
	case isNetwork:
		return &Failure{Reason: Unreachable}
	default:
		return &Failure{Reason: fallback}
	}
}
