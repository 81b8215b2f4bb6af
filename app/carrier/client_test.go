package carrier_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

func get(ctx context.Context, config carrier.Config) error {
	_, err := carrier.NewClient(config).Call(ctx, carrier.Request{
		Method: http.MethodGet, Path: "/", Build: func() (http.Header, []byte) { return nil, nil },
	})
	return err
}

func TestHTTPStatusesAreSorted(t *testing.T) {
	for remedy, statuses := range map[carrier.Remedy][]int{
		carrier.Wait:  {302, 401, 403, 429, 502, 503},
		carrier.Retry: {400, 404, 500, 504},
	} {
		for _, status := range statuses {
			err := get(t.Context(), carriertest.Config(t, carriertest.Answer(status, "")))
			assert.Equal(t, status < 500, carriertest.Failure(t, remedy, err).NoEffect, status)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	var followed atomic.Bool
	target := carriertest.Config(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { followed.Store(true) }))
	err := get(t.Context(), carriertest.Config(t, http.RedirectHandler(target.BaseURL, http.StatusTemporaryRedirect)))
	carriertest.Failure(t, carrier.Wait, err)
	assert.False(t, followed.Load())
}

func TestAnOversizedReplyIsRefused(t *testing.T) {
	err := get(t.Context(), carriertest.Config(t, carriertest.OK(strings.Repeat(" ", 1<<20+1))))
	assert.Contains(t, carriertest.Failure(t, carrier.Retry, err).Message, "longer than")
}

func TestNoConnectionConcernsTheAccountAndChangesNothing(t *testing.T) {
	config := carriertest.Config(t, carriertest.OK(""))
	config.BaseURL = strings.Replace(config.BaseURL, "http:", "https:", 1) // The handshake fails.
	failure := carriertest.Failure(t, carrier.Wait, get(t.Context(), config))
	assert.True(t, failure.NoEffect)
	assert.NotContains(t, failure.Message, config.BaseURL)
}

func TestARequestCutShortMayHaveTakenEffect(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config := carriertest.Config(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))
	assert.False(t, carriertest.Failure(t, carrier.Retry, get(ctx, config)).NoEffect)
}

func TestTheWaitForTheBudgetIsOutsideTheTimeOut(t *testing.T) {
	config := carriertest.Config(t, carriertest.OK(""))
	config.Timeout = time.Minute
	config.Permit = func(ctx context.Context) error {
		_, bounded := ctx.Deadline()
		assert.False(t, bounded)
		return errors.New("no budget")
	}
	assert.True(t, carriertest.Failure(t, carrier.Retry, get(t.Context(), config)).NoEffect)
}

func TestConcurrentCallsKeepTheirConnections(t *testing.T) {
	const calls = 30
	var connections sync.Map
	var arrived sync.WaitGroup
	config := carriertest.Config(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		connections.Store(r.RemoteAddr, true)
		arrived.Done()
		arrived.Wait()
	}))
	for range 3 {
		arrived.Add(calls)
		var round sync.WaitGroup
		for range calls {
			round.Go(func() { assert.NoError(t, get(t.Context(), config)) })
		}
		round.Wait()
	}
	opened := 0
	for range connections.Range {
		opened++
	}
	assert.Equal(t, calls, opened)
}

func TestACarriersTextIsMadeSafe(t *testing.T) {
	client := carrier.NewClient(carrier.Config{Credentials: carrier.Credentials{AppID: "app1", Secret: "app1&p=ss"}}).Hiding("tok")
	for text, want := range map[string]string{
		"bad app1&p=ss for app1, tok":          "bad *** for ***, ***",
		"password=app1%26p%3Dss":               "password=***",
		"a\x00b\nc\xff":                        "a b c\uFFFD",
		strings.Repeat("错", 295) + "app1&p=ss": strings.Repeat("错", 295) + "***",
		strings.Repeat("错", 5000):              strings.Repeat("错", 300) + "…",
	} {
		got := client.Refused(carrier.Retry, "%s", text).Error()
		require.True(t, utf8.ValidString(got))
		assert.Equal(t, want, got)
	}
}
