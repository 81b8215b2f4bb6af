// Package carriertest runs an adapter against replies that a test spells out,
// so that an adapter and the simulator cannot be wrong together unnoticed.
package carriertest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
)

// Login is the account that Config signs in to.
var Login = carrier.Credentials{AppID: "demo-user", Secret: "demo-key", Tenant: "demo-tenant"}

// Config starts a server on loopback, and returns an account on it.
func Config(t testing.TB, handler http.Handler) carrier.Config {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return carrier.Config{BaseURL: server.URL, Credentials: Login, Permit: context.Context.Err}
}

// Answer gives every request the same reply.
func Answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// OK gives every request the same body, with HTTP success.
func OK(body string) http.HandlerFunc { return Answer(http.StatusOK, body) }

// Failure requires err to be a carrier's failure with that remedy.
func Failure(t testing.TB, remedy carrier.Remedy, err error) carrier.Error {
	t.Helper()
	var failure *carrier.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, remedy, failure.Remedy, failure.Message)
	return *failure
}

// UsageOnly drops what a counter says beside the usage.
func UsageOnly(counter carrier.Counter) carrier.Counter {
	counter.Status = nil
	counter.RealName = nil
	return counter
}

// Replies tries a card's queries, each against a gateway that gets one given reply.
type Replies struct {
	Card carrier.Card
	Open func(t testing.TB, reply string) carrier.Gateway
}

// Counters checks the bytes that each reply stands for.
func (r Replies) Counters(t *testing.T, want map[string]int64) {
	t.Helper()
	for reply, used := range want {
		counters := r.counters(t, reply)
		require.Len(t, counters, 1)
		assert.Equal(t, carrier.Counter{Bytes: used}, UsageOnly(counters[0]), reply)
	}
}

// NoCounters checks that each reply is a failure worth a retry, and not a figure.
func (r Replies) NoCounters(t *testing.T, replies ...string) {
	t.Helper()
	for _, reply := range replies {
		err := r.counters(t, reply)[0].Err
		require.Error(t, err, reply)
		Failure(t, carrier.Retry, err)
	}
}

func (r Replies) counters(t *testing.T, reply string) []carrier.Counter {
	return r.Open(t, reply).Counters(t.Context(), []carrier.Card{r.Card})
}

// States checks the state that each code stands for. No state means a failure.
func (r Replies) States(t *testing.T, reply func(code string) string, want map[carrier.State][]string) {
	t.Helper()
	for state, codes := range want {
		for _, code := range codes {
			status, err := r.Open(t, reply(code)).Status(t.Context(), r.Card)
			assert.Equal(t, state, status.State, code)
			assert.Equal(t, state == "", err != nil, "%s: %v", code, err)
		}
	}
}

// RealNames checks whether each reply means registered, and that the unreadable ones fail.
func (r Replies) RealNames(t *testing.T, want map[string]bool, unreadable ...string) {
	t.Helper()
	for reply, registered := range want {
		got, err := r.Open(t, reply).RealName(t.Context(), r.Card)
		require.NoError(t, err, reply)
		assert.Equal(t, registered, got, reply)
	}
	for _, reply := range unreadable {
		_, err := r.Open(t, reply).RealName(t.Context(), r.Card)
		Failure(t, carrier.Retry, err)
	}
}
