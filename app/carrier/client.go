package carrier

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

const (
	defaultTimeout = 20 * time.Second
	maxReplyBytes  = 1 << 20
	// MaxConnections is how many calls of one kind a process makes at once.
	// A thousand take 100 MB, so more than this are for further workers.
	MaxConnections = 250
)

// httpClient is shared, so that reopening a gateway leaks no connections.
var httpClient = newHTTPClient()

func newHTTPClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns = 0
	transport.MaxIdleConnsPerHost = MaxConnections
	return &http.Client{
		Transport: transport,
		// A redirect would hand the credentials to another address.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// Client makes an adapter's HTTP calls and words its failures.
type Client struct {
	config  Config
	secrets []string
}

// NewClient returns a client whose errors hide the account's credentials.
func NewClient(config Config) Client {
	login := config.Credentials
	return Client{config: config}.Hiding(login.AppID, login.Secret, login.Tenant)
}

// Request is one call to a carrier.
type Request struct {
	Method string
	// Path follows the account's base URL, and may carry a query.
	Path string
	// Build returns the headers and the JSON body. It runs after the wait for
	// the call budget, so that a signature's timestamp is fresh.
	Build func() (http.Header, []byte)
	// Changes marks a GET that changes a card, which must not be sent twice.
	Changes bool
}

// Reply is what a carrier answered.
type Reply struct {
	Status int
	Body   []byte
}

// Call sends a request and returns the body of a successful HTTP reply.
func (c Client) Call(ctx context.Context, request Request) ([]byte, error) {
	reply, err := c.Send(ctx, request)
	if err != nil {
		return nil, err
	}
	return reply.Body, reply.Err()
}

// Send waits for the call budget, and returns the reply whatever its status.
func (c Client) Send(ctx context.Context, request Request) (Reply, error) {
	if err := c.config.Permit(ctx); err != nil {
		return Reply{}, KindOther.Of(c.Refused(Retry, "not sent: %v", err))
	}

	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	timed, cancel := context.WithTimeout(httptrace.WithClientTrace(ctx, trace), cmp.Or(c.config.Timeout, defaultTimeout))
	defer cancel()

	reply, err := c.exchange(timed, request)
	if quoted, ok := errors.AsType[*url.Error](err); ok {
		err = quoted.Err
	}
	switch {
	case err == nil:
		return reply, nil
	case connected.Load():
		return Reply{}, KindNoReply.Of(c.Unanswered(Retry, "no usable reply from the carrier: %v", err))
	case ctx.Err() != nil:
		return Reply{}, KindOther.Of(c.Refused(Retry, "not sent: %v", err))
	default:
		return Reply{}, KindUnreachable.Of(c.Refused(Wait, "cannot reach the carrier: %v", err))
	}
}

func (c Client) exchange(ctx context.Context, request Request) (reply Reply, err error) {
	header, body := request.Build()
	defer func() {
		transcribe(ctx, Exchange{Method: request.Method, Path: request.Path, Header: header, Body: body, Reply: reply, Secrets: c.secrets})
	}()
	address := strings.TrimRight(c.config.BaseURL, "/") + request.Path
	sent, err := http.NewRequestWithContext(ctx, request.Method, address, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	maps.Copy(sent.Header, header)
	if body != nil {
		sent.Header.Set("Content-Type", "application/json")
	}
	if request.Changes {
		// net/http repeats a GET whose connection broke, unless it cannot rewind the body.
		sent.Body = io.NopCloser(bytes.NewReader(body))
		sent.GetBody = nil
	}

	response, err := httpClient.Do(sent)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReplyBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = fmt.Errorf("it is longer than %d bytes", maxReplyBytes)
	}
	return Reply{Status: response.StatusCode, Body: answer}, err
}

// Err sorts the reply by its HTTP status alone, and is nil for a success.
func (r Reply) Err() error {
	if r.Status/100 == 2 {
		return nil
	}
	failure := &Error{
		Kind:     r.failureKind(),
		Message:  strings.TrimSpace(fmt.Sprintf("the carrier answered HTTP %d %s", r.Status, http.StatusText(r.Status))),
		NoEffect: r.Status < http.StatusInternalServerError,
	}
	switch r.Status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests,
		http.StatusBadGateway, http.StatusServiceUnavailable:
		failure.Remedy = Wait
	}
	if r.Status/100 == 3 {
		failure.Remedy = Wait
	}
	return failure
}

func (r Reply) failureKind() Kind {
	switch {
	case r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden:
		return KindCredentials
	case r.Status == http.StatusTooManyRequests:
		return KindThrottled
	case r.Status >= http.StatusInternalServerError:
		return KindUnavailable
	default:
		return KindRefused
	}
}
