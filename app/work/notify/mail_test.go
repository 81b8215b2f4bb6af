package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"net/textproto"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/alertchannel"
)

// mailServer is an SMTP server on loopback, whose one user is "ops" with the password "right".
type mailServer struct {
	via     *alertchannel.Mail
	tls     *tls.Config
	roots   *x509.CertPool
	letters chan letter
	// refusals are the replies to RCPT, by address.
	refusals sync.Map
}

// letter is what the server took, and for whom.
type letter struct {
	to   []string
	text []byte
}

func newMailServer(t *testing.T, security alertchannel.Security) *mailServer {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	s := &mailServer{tls: &tls.Config{Certificates: certified.TLS.Certificates}, roots: x509.NewCertPool(), letters: make(chan letter, 10)}
	s.roots.AddCert(certified.Certificate())

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	s.via = &alertchannel.Mail{
		Server: alertchannel.Server{Host: "127.0.0.1", Port: int64(listener.Addr().(*net.TCPAddr).Port), Security: security},
		From:   "simdesk@example.com", To: []string{"a@example.com", "b@example.com"},
	}
	if security != alertchannel.Unencrypted {
		s.via.User = "ops"
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			s.serve(conn, security)
		}
	}()
	return s
}

func (s *mailServer) serve(conn net.Conn, security alertchannel.Security) {
	defer func() { _ = conn.Close() }()
	if security == alertchannel.TLS {
		conn = tls.Server(conn, s.tls)
	}
	talk, signedIn := textproto.NewConn(conn), security == alertchannel.Unencrypted
	say := func(line string) { _ = talk.PrintfLine("%s", line) }
	var accepted []string
	say("220 ready")
	for line, err := talk.ReadLine(); err == nil; line, err = talk.ReadLine() {
		switch verb, rest, _ := strings.Cut(line, " "); {
		case verb == "EHLO" && security == alertchannel.StartTLS:
			say("250-hello\r\n250-STARTTLS\r\n250 AUTH LOGIN PLAIN")
		case verb == "EHLO":
			say("250-hello\r\n250 AUTH LOGIN PLAIN")
		case verb == "STARTTLS":
			say("220 go on")
			talk = textproto.NewConn(tls.Server(conn, s.tls))
		case verb == "AUTH" && rest == "PLAIN "+base64.StdEncoding.EncodeToString([]byte("\x00ops\x00right")):
			signedIn = true
			say("235 welcome")
		case verb == "QUIT":
			say("221 bye")
			return
		case !signedIn:
			say("535 who are you")
		case verb == "RCPT":
			to := strings.Trim(strings.TrimPrefix(rest, "TO:"), "<>")
			if refusal, refused := s.refusals.Load(to); refused {
				say(refusal.(string))
				break
			}
			accepted = append(accepted, to)
			say("250 fine")
		case verb == "DATA":
			say("354 go on")
			text, _ := talk.ReadDotBytes()
			s.letters <- letter{accepted, text}
			say("250 queued")
		default:
			say("250 fine")
		}
	}
}

const letterBody = "第一行\n.\nBcc: x@example.com"

func (s *mailServer) send(t *testing.T, reach Reach, password string) *alertchannel.Failure {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	word := func(string, alertchannel.Digest) (string, string) { return "SimDesk 测试", letterBody }
	_, failure := reach.sendMail(ctx, s.via, password, message{id: "msg_1", word: word}, &tls.Config{RootCAs: s.roots})
	return failure
}

func TestMailArrivesAsText(t *testing.T) {
	for _, security := range alertchannel.Securities {
		s := newMailServer(t, security)
		require.Nil(t, s.send(t, Loopback, "right"), security)

		letter, err := mail.ReadMessage(bytes.NewReader((<-s.letters).text))
		require.NoError(t, err)
		subject, err := new(mime.WordDecoder).DecodeHeader(letter.Header.Get("Subject"))
		require.NoError(t, err)
		body, err := io.ReadAll(quotedprintable.NewReader(letter.Body))
		require.NoError(t, err)
		assert.Equal(t, "SimDesk 测试", subject)
		assert.Equal(t, letterBody, strings.TrimSpace(string(body)))
		assert.Equal(t, "<a@example.com>, <b@example.com>", letter.Header.Get("To"))
		assert.Equal(t, "<msg_1@example.com>", letter.Header.Get("Message-ID"))
		assert.Contains(t, letter.Header.Get("Content-Type"), "text/plain")
		assert.Empty(t, letter.Header.Get("Bcc"))
	}
}

func TestMailFailures(t *testing.T) {
	s := newMailServer(t, alertchannel.TLS)
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.MailSignIn, Code: 535, Final: true}, s.send(t, Loopback, "wrong"))
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.OutOfReach, Final: true}, s.send(t, Public, "right"))
	s.via.To = []string{"full@example.com"}
	s.refusals.Store("full@example.com", "452 mailbox full")
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.RecipientRefused, Code: 452, Recipients: s.via.To}, s.send(t, Loopback, "right"))
	assert.Empty(t, s.letters)
	s.roots = x509.NewCertPool()
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.BadCertificate}, s.send(t, Loopback, "right"))

	s = newMailServer(t, alertchannel.Unencrypted)
	s.via.Security = alertchannel.StartTLS
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.MailSession}, s.send(t, Loopback, ""), "it never falls back to plain text")
}

func TestAMailServerThatBreaksOffTheHandshakeWasReached(t *testing.T) {
	s := newMailServer(t, alertchannel.StartTLS)
	s.tls.Certificates = nil
	assert.Equal(t, &alertchannel.Failure{Reason: alertchannel.MailSession}, s.send(t, Loopback, "right"))
}
