package notify

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	netmail "net/mail"
	"net/textproto"
	"slices"
	"strings"

	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"simdesk/app/domain/alertchannel"
)

// sendMail sends plain text to the recipients who do not have it yet, and returns those whom it
// reached, also with a failure. The server's certificate is held to trust, which is empty for the system's own.
func (r Reach) sendMail(ctx context.Context, via *alertchannel.Mail, password string, m message, trust *tls.Config) (reached []string, failure *alertchannel.Failure) {
	recipients := slices.DeleteFunc(slices.Clone(via.To), func(to string) bool { return slices.Contains(m.reached, to) })
	if len(recipients) == 0 {
		return nil, nil
	}
	subject, body := m.word(m.language, m.digest)
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	letter.Subject(subject)
	letter.SetMessageIDWithValue(m.id + via.From[strings.LastIndex(via.From, "@"):])
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(mail.TypeTextPlain, body)

	trust.ServerName = via.Host
	dial := r.dialer().DialContext
	policy := mail.NoTLS
	switch via.Security {
	case alertchannel.TLS: // The library leaves the handshake to a dialer that it is given.
		dial = (&tls.Dialer{NetDialer: r.dialer(), Config: trust}).DialContext
	case alertchannel.StartTLS:
		policy = mail.TLSMandatory
	case alertchannel.Unencrypted:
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
		return nil, &alertchannel.Failure{Reason: alertchannel.Unreadable, Final: true}
	}
	session, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return nil, mailFailure(ctx, err)
	}
	defer func() { _ = client.CloseWithSMTPClient(session) }() // The letter's fate is known by then.
	return submit(ctx, session, via.From, recipients, letter)
}

// submit gives a letter to the recipients that the server accepts. The library's own Send gives it to all or to none.
func submit(ctx context.Context, session *smtp.Client, from string, recipients []string, letter *mail.Msg) (accepted []string, refused *alertchannel.Failure) {
	if err := session.Mail(envelopePath(from)); err != nil {
		return nil, mailFailure(ctx, err)
	}
	for _, to := range recipients {
		err := session.Rcpt(envelopePath(to))
		if err == nil {
			accepted = append(accepted, to)
			continue
		}
		failure := mailFailure(ctx, err)
		if failure.Reason != alertchannel.MailCode {
			return nil, failure
		}
		if refused == nil {
			refused = &alertchannel.Failure{Reason: alertchannel.RecipientRefused, Code: failure.Code, Final: true}
		}
		refused.Recipients = append(refused.Recipients, to)
		refused.Final = refused.Final && failure.Final
	}
	if len(accepted) == 0 {
		return nil, refused
	}
	if err := writeLetter(session, letter); err != nil {
		return nil, mailFailure(ctx, err)
	}
	return accepted, refused
}

func envelopePath(address string) string { return (&netmail.Address{Address: address}).String() }

func writeLetter(session *smtp.Client, letter *mail.Msg) error {
	data, err := session.Data()
	if err != nil {
		return err
	}
	if _, err := letter.WriteTo(data); err != nil {
		return err
	}
	return data.Close()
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

// badCredentials is the reply to a wrong user name or password (RFC 4954).
const badCredentials = 535

func mailFailure(ctx context.Context, err error) *alertchannel.Failure {
	refusal, refused := errors.AsType[*textproto.Error](err)
	switch {
	case refused && refusal.Code == badCredentials:
		return &alertchannel.Failure{Reason: alertchannel.MailSignIn, Code: refusal.Code, Final: true}
	case refused:
		return &alertchannel.Failure{Reason: alertchannel.MailCode, Code: refusal.Code, Final: refusal.Code >= 500}
	case isTLSAlert(err):
		return &alertchannel.Failure{Reason: alertchannel.MailSession}
	default:
		return failureOf(errors.Join(ctx.Err(), err), alertchannel.MailSession)
	}
}

// isTLSAlert reports whether the server broke off the handshake, which package tls words as a fault of the network.
func isTLSAlert(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "remote error"
}
