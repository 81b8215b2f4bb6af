package notify

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/textproto"
	"strings"

	"github.com/wneessen/go-mail"
)

// Security is how the connection to a mail server is protected.
type Security string

// The choices.
const (
	TLS         Security = "tls"
	StartTLS    Security = "starttls"
	Unencrypted Security = "none"
)

// Securities lists every choice.
var Securities = []Security{TLS, StartTLS, Unencrypted}

// Server is a mail server, and whom we sign in to it as.
type Server struct {
	Host     string   `json:"host"`
	Port     int64    `json:"port"`
	Security Security `json:"security"`
	// User is blank for a server that needs no sign-in.
	User string `json:"user"`
}

// Mail is how an e-mail channel sends, all but the password.
type Mail struct {
	Server
	From string   `json:"from"`
	To   []string `json:"to"`
}

// sendMail sends plain text. The server's certificate is held to trust, which is empty for the system's own.
func (r Reach) sendMail(ctx context.Context, via *Mail, password string, m message, trust *tls.Config) *Failure {
	subject, body := m.word(m.language, m.digest)
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	letter.Subject(subject)
	letter.SetMessageIDWithValue(m.id + via.From[strings.LastIndex(via.From, "@"):])
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(mail.TypeTextPlain, body)

	trust.ServerName = via.Host
	dial, policy := r.dialer().DialContext, mail.NoTLS
	switch via.Security {
	case TLS: // The library leaves the handshake to a dialer that it is given.
		dial = (&tls.Dialer{NetDialer: r.dialer(), Config: trust}).DialContext
	case StartTLS:
		policy = mail.TLSMandatory
	case Unencrypted:
	}
	options := []mail.Option{
		mail.WithPort(int(via.Port)), mail.WithTimeout(sendTimeout),
		mail.WithDialContextFunc(closingWith(ctx, dial)), mail.WithTLSPolicy(policy), mail.WithTLSConfig(trust),
	}
	if via.User != "" {
		options = append(options, mail.WithUsername(via.User), mail.WithPassword(password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
	}
	client, err := mail.NewClient(via.Host, options...)
	if errors.Join(err, letter.From(via.From), letter.To(via.To...)) != nil {
		return &Failure{Reason: Unreadable, final: true}
	}
	if err := client.DialAndSendWithContext(ctx, letter); err != nil && !letter.IsDelivered() {
		return mailFailure(errors.Join(ctx.Err(), err))
	}
	return nil
}

// closingWith ends a connection with ctx. The library's own deadline starts afresh with each command.
func closingWith(ctx context.Context, dial mail.DialContextFunc) mail.DialContextFunc {
	return func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(dialing, network, address)
		if err == nil {
			context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
}

func mailFailure(err error) *Failure {
	var code int
	if refusal, ok := errors.AsType[*textproto.Error](err); ok {
		code = refusal.Code
	} else if refusal, ok := errors.AsType[*mail.SendError](err); ok {
		code = refusal.ErrorCode()
	}
	if code == 0 {
		return failureOf(err, MailSession)
	}
	return &Failure{Reason: MailCode, Code: code, final: code >= 500}
}
