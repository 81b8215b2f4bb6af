package onelink

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/carrier"
	"simdesk/app/carrier/carriertest"
)

// inTurn answers with each reply once, and with the last from then on.
func inTurn(calls *atomic.Int64, replies ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		carriertest.OK(replies[min(int(calls.Add(1)), len(replies))-1])(w, r)
	}
}

func TestADeadTokenIsReplacedOnce(t *testing.T) {
	var signIns, queries atomic.Int64
	gateway := open(t, routes{
		"/get/token": inTurn(&signIns, sampleToken),
		"/":          inTurn(&queries, sampleExpired, status("2"), sampleExpired),
	})
	_, err := gateway.Status(t.Context(), card)
	require.NoError(t, err)
	assert.EqualValues(t, 2, signIns.Load())

	_, err = gateway.Status(t.Context(), card)
	carriertest.Failure(t, carrier.Wait, err)
	assert.EqualValues(t, 4, queries.Load())
}

func TestTheTTLIsANumberOrAString(t *testing.T) {
	for ttl, want := range map[string]time.Duration{
		`3600`: time.Hour, `"120"`: 2 * time.Minute, `0`: 0, `999999`: time.Hour, `null`: assumedTokenLife,
	} {
		opened := open(t, routes{"/get/token": carriertest.OK(success(`"token":"t","ttl":` + ttl))})
		_, life, err := opened.(*gateway).signIn(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, life, ttl)
	}
}

func TestASignInWithoutATokenFails(t *testing.T) {
	carriertest.Failure(t, carrier.Wait, open(t, routes{"/get/token": carriertest.OK(success(""))}).Test(t.Context()))
}

// slowSignIn takes a second, and gives a token that lives for 100.
func slowSignIn(calls *atomic.Int64, err error) signInFunc {
	return func(ctx context.Context) (string, time.Duration, error) {
		calls.Add(1)
		select {
		case <-ctx.Done():
			return "", 0, ctx.Err()
		case <-time.After(time.Second):
			return "token", 100 * time.Second, err
		}
	}
}

func TestConcurrentCallsShareOneSignInAndItsFailure(t *testing.T) {
	for _, outcome := range []error{nil, errors.New("wrong password")} {
		synctest.Test(t, func(t *testing.T) {
			var cache tokenCache
			var signIns atomic.Int64
			var callers sync.WaitGroup
			for range 30 {
				callers.Go(func() {
					_, err := cache.get(t.Context(), slowSignIn(&signIns, outcome))
					assert.Equal(t, outcome, err)
				})
			}
			callers.Wait()
			assert.EqualValues(t, 1, signIns.Load())
		})
	}
}

func TestATokenIsRenewedShortlyBeforeItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache tokenCache
		var signIns atomic.Int64
		for _, step := range []struct {
			wait    time.Duration
			signIns int64
		}{{0, 1}, {90 * time.Second, 1}, {6 * time.Second, 2}} {
			time.Sleep(step.wait)
			_, err := cache.get(t.Context(), slowSignIn(&signIns, nil))
			require.NoError(t, err)
			assert.Equal(t, step.signIns, signIns.Load())
		}
	})
}

func TestACallerWhoGivesUpFailsNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache tokenCache
		signIn := slowSignIn(new(atomic.Int64), nil)
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		go func() {
			_, err := cache.get(impatient, signIn)
			assert.Error(t, err)
		}()
		synctest.Wait()
		token, err := cache.get(t.Context(), signIn)
		require.NoError(t, err)
		assert.Equal(t, "token", token)
	})
}
